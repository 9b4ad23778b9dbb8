// Finds credentials that nobody has declared in free text, such as a log line or a shell command.
import { looksSecret, namesSecret } from './looks-secret.ts';
import { MASK } from './secrets.ts';

/** What a secret follows: a URL's user, a header's scheme, or a shell command that types. */
const AFTER_WORDS =
  /(?<=:\/\/[^\s/:@]{0,200}:)[^\s/]+(?=@)|(?<=\b(?:[Bb]earer|Basic) )[\w.~+/=-]{8,}|(?<=\binput (?:\w+ )?text ).+/g;
/** `name=`, `"name": `, `<name>`, `--name ` or an intent's `--es name `. */
const NAME =
  /(?<![\w.-])(?:--e[a-z]* ([\w.-]+) |--([\w-]+) |(?<=<)([\w.-]+)>|([\w.-]+)(?::\w+)?\\*["']?(?: ?=>? ?| : |: *))/g;
/** In quotes, in the escaped quotes of JSON within a string, or bare. */
const VALUE =
  /\[?(?:"((?:[^"\\]|\\.)*)|\\+"((?:(?!\\+").)*)|'([^']*)|(?:(?:Bearer|Basic) )?((?:(?!<\/)[^\s&;,"'\\)}\]])*))/dy;
/** These headers have a scheme or several parts, so their value runs on past a space. */
const HEADER = /(authorization|cookie)$/i;
const HEADER_VALUE = /\[?(?:(?:Bearer|Basic) )?([^"'\\[](?:="[^"]*"|[^"'\\\]}\n])*)/dy;
/** In a URL these are credentials too, though elsewhere they are not. */
const QUERY_NAME = /^(code|key|sig|signature|state)$/i;
const CODE_NAME = /(Exception|Error|Activity|\.kt|\.java|\.dart|\.[jt]sx?)$/;
const NO_VALUE = /^(true|false|null|\**)$/;
const JWT = /eyJ[\w-]{8,}(\.[\w-]*){1,4}/g;
const LONG_RUN = /[\w+-]{20,}={0,2}/g;

type Span = [start: number, end: number];

function valueAt(text: string, at: number, pattern: RegExp): Span | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.indices?.slice(1).find(Boolean);
}

function namedSpans(text: string): Span[] {
  const spans = [...text.matchAll(AFTER_WORDS)].map(({ 0: value, index }): Span => [
    index,
    index + value.length,
  ]);
  for (const match of text.matchAll(NAME)) {
    const name = match.slice(1).find(Boolean) ?? '';
    const inQuery = /[?&#]/.test(text[match.index - 1] ?? '') && QUERY_NAME.test(name);
    if (!inQuery && (CODE_NAME.test(name) || !namesSecret(name))) continue;
    const at = match.index + match[0].length;
    const whole = HEADER.test(name) ? valueAt(text, at, HEADER_VALUE) : undefined;
    const span = whole ?? valueAt(text, at, VALUE);
    if (span) spans.push(span);
  }
  return spans.filter((span) => !NO_VALUE.test(text.slice(...span)));
}

/** The values in a text that its own words give away as secret. */
export const namedCredentialsIn = (text: string): string[] =>
  namedSpans(text).map((span) => text.slice(...span));

/** Masks those values, JWTs, and long random words. Mask known secrets first, as this may cut one in two. */
export function maskCredentials(text: string): string {
  let [masked, from] = ['', 0];
  for (const [start, end] of namedSpans(text).sort(([a], [b]) => a - b)) {
    if (start >= from) masked += text.slice(from, start) + MASK;
    from = Math.max(from, end);
  }
  return (masked + text.slice(from))
    .replace(JWT, MASK)
    .replace(LONG_RUN, (run) => (looksSecret('', run) && !CODE_NAME.test(run) ? MASK : run));
}
