// Rewrites a regular expression in Java's syntax, which Android and Maestro use, for JavaScript. See
// https://docs.oracle.com/en/java/javase/17/docs/api/java.base/java/util/regex/Pattern.html
import {
  ANY,
  escapedClass,
  literalClass,
  propertyClass,
  rangeClass,
  type CaseRule,
} from './regex-classes.ts';

const BREAK = String.raw`[\n\r\x85\u2028\u2029]`;
const WORD = String.raw`[\p{L}\p{Nd}\p{Mn}_]`;
const NOT_IN_CRLF = String.raw`(?!(?<=\r)\n)`;
const LAST_LINE_END = String.raw`(?=(?:\r\n|${BREAK})?$)`;
const ANCHORS_AND_RUNS: Record<string, string> = {
  A: '^',
  G: '^',
  z: '$',
  Z: LAST_LINE_END,
  b: `(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD})`,
  B: `(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD})`,
  R: String.raw`\r\n|[\v\f]|${BREAK}`,
  X: String.raw`\r\n|\P{M}\p{M}*`,
};
const CONTROLS: Record<string, number> = { t: 9, n: 10, f: 12, r: 13, a: 7, e: 27 };
const MAX_DEPTH = 100;

/**
 * An expression that tests a whole text, in which the dot matches a line break, and `^` and `$` match
 * at each line. Throws a SyntaxError for a pattern that Java refuses.
 */
export function compileJavaRegex(pattern: string, { ignoreCase = true } = {}): RegExp {
  const unquoted = pattern.replace(
    /\\Q(.*?)(?:\\E|$)|\\./gs,
    (escape, quoted: string | undefined) =>
      quoted === undefined ? escape : quoteJavaRegex(quoted),
  );
  // Node 20 cannot ignore case in only a part of an expression, so such parts list both cases.
  const byFlag = ignoreCase && !/\(\?[a-zA-Z]*-[a-zA-Z]*i/.test(unquoted);
  const source = new Translator(unquoted, ignoreCase, byFlag).translate();
  return new RegExp(`^(?:${source})$`, byFlag ? 'iu' : 'u');
}

/** A pattern that matches just this text. */
export function quoteJavaRegex(text: string): string {
  return text.replace(/[^a-z]/giu, (char) => `\\x{${codeOf(char).toString(16)}}`);
}

const codeOf = (char: string): number => char.codePointAt(0) ?? 0;

class Translator {
  #rest: string;
  /** Java's inline flags that are on. */
  #flags: string;
  readonly #caseByFlag: boolean;
  /** Every group gets a name, since the groups that stand in for atomic ones would shift the numbers. */
  #groups = 0;
  #atomics = 0;
  #depth = 0;
  readonly #names = new Map<string, number>();

  constructor(pattern: string, ignoreCase: boolean, caseByFlag: boolean) {
    this.#rest = pattern;
    this.#flags = ignoreCase ? 'ism' : 'sm';
    this.#caseByFlag = caseByFlag;
  }

  translate(): string {
    const source = this.#alternatives();
    if (this.#rest) throw new SyntaxError('a ) has no (');
    return source;
  }

  /** Consumes what the expression matches at the start of the rest. */
  #take(expression: RegExp): RegExpExecArray | null {
    const match = expression.exec(this.#rest);
    if (match) this.#rest = this.#rest.slice(match[0].length);
    return match;
  }

  #skipComments(): void {
    if (this.#flags.includes('x')) this.#take(/^(?:[ \t-\r]|#.*)*/);
  }

  get #caseRule(): CaseRule {
    if (!this.#flags.includes('i')) return 'exact';
    return this.#caseByFlag ? 'flag' : 'list';
  }

  #alternatives(): string {
    let source = '';
    for (this.#skipComments(); /^[^)]/.test(this.#rest); this.#skipComments()) {
      const flags = this.#take(/^\(\?([idmsuxUc]*)(?:-([idmsuxUc]*))?\)/);
      if (flags) this.#setFlags(flags);
      else source += this.#take(/^\|/) ? '|' : this.#repeated(this.#atom());
    }
    return source;
  }

  #setFlags([, on = '', off = '']: RegExpExecArray): void {
    this.#flags = Array.from(this.#flags + on)
      .filter((flag) => !off.includes(flag))
      .join('');
  }

  #repeated(atom: string): string {
    this.#skipComments();
    const [, count, least, most, mode] = this.#take(/^([*+?]|\{(\d+)(?:,(\d*))?\})([?+]?)/) ?? [];
    if (!count) {
      if (this.#rest.startsWith('{')) throw new SyntaxError('a { starts no count');
      return atom;
    }
    if (most && Number(most) < Number(least)) throw new SyntaxError(`${count} counts backwards`);
    const repeated = `(?:${atom})${count}`;
    return mode === '+' ? this.#atomic(repeated) : repeated + mode;
  }

  /** A lookahead never gives back what it took. */
  #atomic(source: string): string {
    const name = `a${++this.#atomics}`;
    return `(?:(?=(?<${name}>${source}))\\k<${name}>)`;
  }

  #atom(): string {
    // Java lets a count repeat nothing.
    if (this.#rest.startsWith('{')) return '';
    const [char = ''] = this.#take(/^./su) ?? [];
    const byLine = this.#flags.includes('m');
    if ('*+?'.includes(char)) throw new SyntaxError(`a ${char} has nothing to repeat`);
    if (char === '(') return this.#nested(() => this.#group());
    if (char === '[') return this.#nested(() => this.#class());
    if (char === '.') return this.#flags.includes('s') ? ANY : `[^${BREAK.slice(1)}`;
    if (char === '^') return byLine ? `(?:^|(?<=${BREAK}))${NOT_IN_CRLF}(?!$)` : '^';
    if (char === '$') return NOT_IN_CRLF + (byLine ? `(?=${BREAK}|$)` : LAST_LINE_END);
    if (char !== '\\') return literalClass(codeOf(char), this.#caseRule);
    const [anchor] = this.#take(/^[AGzZbBRX]/) ?? [];
    if (anchor) return `(?:${ANCHORS_AND_RUNS[anchor]})`;
    const escape = this.#backReference() ?? this.#escape();
    return typeof escape === 'string' ? escape : literalClass(escape, this.#caseRule);
  }

  #nested(read: () => string): string {
    if (++this.#depth > MAX_DEPTH) throw new SyntaxError('it is nested too deeply');
    const source = read();
    this.#depth--;
    return source;
  }

  #group(): string {
    const outer = this.#flags;
    const flags = this.#take(/^\?([idmsuxUc]*)(?:-([idmsuxUc]*))?:/);
    if (flags) this.#setFlags(flags);
    let [opening] = flags ? ['?:'] : (this.#take(/^\?(?:<?[=!]|>)/) ?? []);
    if (!opening) {
      const [, name] = this.#take(/^\?<([a-z][a-z\d]*)>/i) ?? [];
      if (name && this.#names.has(name)) throw new SyntaxError(`two groups are named ${name}`);
      opening = `?<g${++this.#groups}>`;
      if (name) this.#names.set(name, this.#groups);
    }
    const inner = this.#alternatives();
    if (!this.#take(/^\)/)) throw new SyntaxError('a ( is not closed');
    this.#flags = outer;
    return opening === '?>' ? this.#atomic(inner) : `(${opening}${inner})`;
  }

  #backReference(): string | undefined {
    const [, name] = this.#take(/^k<([a-z][a-z\d]*)>/i) ?? [];
    if (name && !this.#names.has(name)) throw new SyntaxError(`no group is named ${name}`);
    const digits = Number(this.#rest.slice(0, 2)) <= this.#groups ? /^[1-9]\d?/ : /^[1-9]/;
    const group = name ? this.#names.get(name) : this.#take(digits)?.[0];
    if (group === undefined) return undefined;
    return Number(group) <= this.#groups ? `\\k<g${group}>` : '[]';
  }

  /** What follows a backslash: the code of one character, or the source of a class. */
  #escape(): number | string {
    const [, sign, long, short] = this.#take(/^([pP])(?:\{([^}]*)\}|([A-Z]))/) ?? [];
    if (sign) return propertyClass(long ?? short ?? '', sign === 'P', this.#flags);
    const [, high, low] = this.#take(/^u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)/) ?? [];
    if (high && low) return codeOf(String.fromCharCode(parseInt(high, 16), parseInt(low, 16)));
    const [hex] = this.#take(/^(?:x[\da-fA-F]{2}|x\{[\da-fA-F]+\}|u[\da-fA-F]{4})/) ?? [];
    if (hex) return parseInt(hex.replace(/[xu{}]/g, ''), 16);
    const [octal] = this.#take(/^0(?:[0-3][0-7]{2}|[0-7]{1,2})/) ?? [];
    if (octal) return parseInt(octal, 8);
    const [, control] = this.#take(/^c(.)/su) ?? [];
    if (control) return codeOf(control) ^ 64;
    const [char] = this.#take(/^./su) ?? [];
    if (!char) throw new SyntaxError('it ends in a backslash');
    if (!/[a-zA-Z\d]/.test(char)) return codeOf(char);
    const known = CONTROLS[char] ?? escapedClass(char, this.#flags);
    if (known === undefined) throw new SyntaxError(`\\${char} is no escape`);
    return known;
  }

  /** Unions and intersections become lookaheads, since a class in JavaScript cannot hold another. */
  #class(): string {
    const negated = this.#take(/^\^/);
    const unions: string[][] = [];
    let members: string[] = [];
    for (let first = true; first || !this.#take(/^\]/); first = false) {
      this.#skipComments();
      if (this.#take(/^&&/)) {
        unions.push(members);
        members = [];
      } else members.push(this.#take(/^\[/) ? this.#nested(() => this.#class()) : this.#range());
      this.#skipComments();
    }
    const tests = [...unions, members].filter((union) => union.length > 0);
    const all = tests.map((union) => `(?=${union.join('|')})`).join('');
    return `(?:${negated ? `(?!${all})` : all}${ANY})`;
  }

  #range(): string {
    const from = this.#member();
    if (typeof from === 'string') return from;
    if (!this.#take(/^-(?![[\]])/)) return literalClass(from, this.#caseRule);
    const to = this.#member();
    if (typeof to === 'string' || to < from) throw new SyntaxError('a range is out of order');
    return rangeClass(from, to, this.#caseRule);
  }

  #member(): number | string {
    const [char] = this.#take(/^./su) ?? [];
    if (!char) throw new SyntaxError('a [ is not closed');
    return char === '\\' ? this.#escape() : codeOf(char);
  }
}
