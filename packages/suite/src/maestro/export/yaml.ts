// Writes a flow so that every text in it is read back as that text.
import { Document, Scalar, visit } from 'yaml';

/** A command as it stands in a flow: a bare name, or a name with its value. */
export type Written = string | Record<string, unknown>;

/** The commands for one call. */
export interface Wording {
  commands: Written[];
  /** Maestro's nearest way to say the same, which is taken if it makes the whole flow plain Maestro. */
  plain?: Written[];
}

/** Characters that YAML 1.1 takes for a line break or refuses, and those that a reviewer cannot see. */
const UNSEEN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFEFF\uFFFE\uFFFF\u200B\u202A-\u202E\u2066-\u2069]/gu;

/** The text, with a backslash before each `${…}` that a run would evaluate. */
export const literal = (text: string): string => text.replace(/\$\{[^$]*\}/g, '\\$&');

/** `literal` for every text in plain data. */
export function allLiteral<T>(value: T): T {
  const escaped = JSON.stringify(value, (_key, each: unknown) =>
    typeof each === 'string' ? literal(each) : each,
  );
  return JSON.parse(escaped) as T;
}

/** A command, in its short form if it has no key but `shorthand`. */
export function command(name: string, given: object = {}, shorthand?: string): Written {
  const args = Object.entries(given).filter(([, value]) => value !== undefined);
  const [first, second] = args;
  if (!first) return name;
  return { [name]: !second && first[0] === shorthand ? first[1] : Object.fromEntries(args) };
}

export function flowText(comments: string[], header: object, commands: Written[]): string {
  return `${comments.map((line) => `# ${line}\n`).join('')}${yamlOf(header)}---\n${yamlOf(commands)}`;
}

function yamlOf(value: unknown): string {
  // Maestro reads YAML 1.1, where `no` and `010` are no texts.
  const document = new Document(value, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value !== 'string') return;
      // Parsers differ on what is a number, and on spaces that are not ASCII.
      const isRisky = /^[-+.]?[\d_]|^\s|\s$/.test(node.value) || node.value.search(UNSEEN) >= 0;
      if (isRisky) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  const escape = (char: string): string =>
    char === '\n' ? char : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).replace(UNSEEN, escape);
}
