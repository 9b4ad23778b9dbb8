// The character classes of Java's regular expressions, as JavaScript source for the `u` flag.

export const ANY = '[^]';

/** Each class in ASCII, as Java has it by default, and in Unicode, as after `(?U)` or `Is`. */
const POSIX: Record<string, [ascii: string, unicode: string]> = {
  Lower: ['a-z', String.raw`\p{Lowercase}`],
  Upper: ['A-Z', String.raw`\p{Uppercase}`],
  Alpha: ['a-zA-Z', String.raw`\p{Alphabetic}`],
  Digit: ['0-9', String.raw`\p{Nd}`],
  Alnum: ['a-zA-Z0-9', String.raw`\p{Alphabetic}\p{Nd}`],
  Punct: [String.raw`!-\/:-@\[-\x60\{-~`, String.raw`\p{P}`],
  Graph: ['!-~', String.raw`\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co}`],
  Print: [' -~', String.raw`\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co}\p{Zs}`],
  Blank: [String.raw` \t`, String.raw`\p{Zs}\t`],
  Cntrl: [String.raw`\x00-\x1f\x7f`, String.raw`\p{Cc}`],
  XDigit: ['0-9a-fA-F', String.raw`\p{Hex_Digit}\p{Nd}`],
  Space: [String.raw` \t-\r`, String.raw`\p{White_Space}`],
};
const ESCAPES: Record<string, [ascii: string, unicode?: string] | undefined> = {
  d: POSIX.Digit,
  s: POSIX.Space,
  w: ['a-zA-Z0-9_', String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`],
  h: [String.raw`\p{Zs}\t\u180e`],
  v: [String.raw`\n-\r\x85\u2028\u2029`],
};
const JAVA_NAMES: Record<string, string> = {
  javaLowerCase: String.raw`\p{Lowercase}`,
  javaUpperCase: String.raw`\p{Uppercase}`,
  javaLetter: String.raw`\p{L}`,
  javaDigit: String.raw`\p{Nd}`,
  javaLetterOrDigit: String.raw`\p{L}\p{Nd}`,
  javaWhitespace: String.raw`\p{White_Space}`,
};
/** Java compares letters through their capitals, so the Turkish i's are equal to the Latin ones. */
const LETTERS_I = 'iIıİ';
/** Past this length a range holds both cases of its letters already. */
const MAX_CASED_RANGE = 500;

const codeSource = (code: number): string => `\\u{${code.toString(16)}}`;

function otherCases(code: number): string {
  const char = String.fromCodePoint(code);
  const others = [char.toLowerCase(), char.toUpperCase()];
  return others.filter((other) => other !== char && Array.from(other).length === 1).join('');
}

/** Whether case counts, or is ignored by the expression's `i` flag, or has to be by listing both. */
export type CaseRule = 'exact' | 'flag' | 'list';

export function literalClass(code: number, rule: CaseRule): string {
  if (code > 0x10ffff) throw new SyntaxError('a character code is too large');
  return rangeClass(code, code, rule);
}

export function rangeClass(from: number, to: number, rule: CaseRule): string {
  let source = `${codeSource(from)}-${codeSource(to)}`;
  const hasI = Array.from(LETTERS_I).some((i) => i.charCodeAt(0) >= from && i.charCodeAt(0) <= to);
  if (hasI && rule !== 'exact') source += LETTERS_I;
  if (rule === 'list' && to - from < MAX_CASED_RANGE) {
    for (let code = from; code <= to; code++) source += otherCases(code);
  }
  return `[${source}]`;
}

/** The class of an escape such as `\d` or `\W`. */
export function escapedClass(letter: string, flags: string): string | undefined {
  const [ascii, unicode = ascii] = ESCAPES[letter.toLowerCase()] ?? [];
  if (!ascii) return undefined;
  return `[${letter in ESCAPES ? '' : '^'}${flags.includes('U') ? unicode : ascii}]`;
}

/** The class of `\p{name}`. A block, as in `InGreek`, is taken for the script of that name. */
export function propertyClass(name: string, negated: boolean, flags: string): string {
  const bare = name.replace(/^(Is|In(?=[A-Z])|(gc|general_category|sc|script|blk|block)=)/, '');
  const posix = Object.hasOwn(POSIX, bare) ? POSIX[bare] : undefined;
  const titled = bare.toLowerCase().replace(/(?<=^|_)./g, (letter) => letter.toUpperCase());
  const members =
    posix?.[bare !== name || flags.includes('U') ? 1 : 0] ??
    (Object.hasOwn(JAVA_NAMES, name) ? JAVA_NAMES[name] : undefined) ??
    [bare, titled, `sc=${titled}`].map((each) => `\\p{${each}}`).find(isKnown);
  if (!members) throw new SyntaxError(`there is no class ${name}`);
  return `[${negated ? '^' : ''}${members}]`;
}

function isKnown(property: string): boolean {
  try {
    return Boolean(new RegExp(property, 'u'));
  } catch {
    return false;
  }
}
