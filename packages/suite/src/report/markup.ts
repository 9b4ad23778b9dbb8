import type { SourceNode } from '../device.ts';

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

export function pageSourceXml(roots: SourceNode[]): string {
  const linesOf = (node: SourceNode, indent: string): string[] => {
    const legal = Object.entries(node.attributes).filter(([name]) => /^[a-z][\w-]*$/i.test(name));
    const tag = `${indent}<node${attributes(Object.fromEntries(legal))}`;
    const inner = node.children.flatMap((child) => linesOf(child, `${indent}  `));
    return inner.length > 0 ? [`${tag}>`, ...inner, `${indent}</node>`] : [`${tag}/>`];
  };
  const nodes = roots.flatMap((root) => linesOf(root, '  '));
  return ['<?xml version="1.0" encoding="UTF-8"?>', '<hierarchy>', ...nodes, '</hierarchy>'].join(
    '\n',
  );
}
