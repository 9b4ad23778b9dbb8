/** What XML 1.0 cannot hold at all, even as a reference. */
const ILLEGAL = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Text that stays text in XML and HTML, in content and in attributes. */
export const escapeMarkup = (text: string): string =>
  text
    .replace(ILLEGAL, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export function attributes(values: Record<string, string | number | undefined>): string {
  const inLine = (value: string): string =>
    escapeMarkup(value).replace(/[\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
  return Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : ` ${name}="${inLine(String(value))}"`))
    .join('');
}
