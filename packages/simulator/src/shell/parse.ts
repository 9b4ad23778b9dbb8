/** A piece of a word. Quoted pieces are neither split nor matched against file names. */
export type Part = { quoted: boolean } & (
  | { kind: 'text'; text: string }
  | { kind: 'variable'; name: string }
  | { kind: 'output'; script: Script }
);

export type Word = Part[];

export interface Redirect {
  descriptor: number;
  operator: string;
  target: Word;
}

export interface Stage {
  words: Word[];
  redirects: Redirect[];
  subshell?: Script;
}

export interface Pipeline {
  /** The operator before it: `;`, `&&` or `||`. */
  after: string;
  stages: Stage[];
  background: boolean;
}

export type Script = Pipeline[];

export class ShellSyntaxError extends Error {}

const literal = (text: string, quoted: boolean): Part => ({ kind: 'text', text, quoted });

class Parser {
  private readonly source: string;
  private at = 0;

  constructor(source: string) {
    this.source = source;
  }

  /** Consumes what a sticky pattern matches here. */
  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const [match] = pattern.exec(this.source) ?? [];
    this.at += match?.length ?? 0;
    return match;
  }

  private skipBlanks(): void {
    this.take(/(?:[ \t]|\\\n)*(?:#[^\n]*)?/y);
  }

  private skipLines(): void {
    do this.skipBlanks();
    while (this.take(/\n/y));
  }

  private unexpected(): ShellSyntaxError {
    const token = this.take(/&&|\|\||./sy);
    return new ShellSyntaxError(`syntax error: unexpected ${token ? `'${token}'` : 'EOF'}`);
  }

  script(inParentheses: boolean): Script {
    const script: Script = [];
    let after = ';';
    for (;;) {
      this.skipLines();
      if (after === ';' && this.take(inParentheses ? /\)/y : /$/y) !== undefined) return script;
      const stages = [this.stage()];
      while (this.take(/\|(?!\|)/y)) {
        this.skipLines();
        stages.push(this.stage());
      }
      const operator = this.take(/&&|\|\||[;&\n]|(?=\))|$/y);
      if (operator === undefined) throw this.unexpected();
      script.push({ after, stages, background: operator === '&' });
      after = operator.length === 2 ? operator : ';';
    }
  }

  private stage(): Stage {
    const subshell = this.take(/\(/y) ? this.script(true) : undefined;
    const stage: Stage = { words: [], redirects: [], subshell };
    for (;;) {
      this.skipBlanks();
      const redirect = this.take(/\d?(?:>>|>&|>|<)/y);
      if (redirect) this.skipBlanks();
      const word = redirect || !subshell ? this.word() : [];
      if (word.length === 0) {
        const isBlank = !subshell && stage.words.length + stage.redirects.length === 0;
        if (redirect || isBlank) throw this.unexpected();
        return stage;
      }
      if (!redirect) stage.words.push(word);
      else {
        const operator = redirect.replace(/\d/, '');
        const usual = operator === '<' ? 0 : 1;
        const descriptor = operator === redirect ? usual : Number(redirect[0]);
        stage.redirects.push({ descriptor, operator, target: word });
      }
    }
  }

  private word(): Word {
    const parts: Word = [];
    if (this.take(/~(?=[/ \t\n;&|<>()]|$)/y)) {
      parts.push({ kind: 'variable', name: 'HOME', quoted: true });
    }
    for (;;) {
      const plain = this.take(/[^ \t\n;&|<>()'"\\$`]+/y);
      if (plain) parts.push(literal(plain, false));
      else if (this.take(/'/y)) parts.push(literal(this.upTo(/[^']*'/y), true));
      else if (this.take(/"/y)) parts.push(...this.doubleQuoted());
      else if (this.take(/\\\n/y)) continue;
      else if (this.take(/\\/y)) parts.push(literal(this.take(/./suy) ?? '\\', true));
      else {
        const expansion = this.expansion(false);
        if (!expansion) return parts;
        parts.push(expansion);
      }
    }
  }

  /** The text before a closing quote, with which the pattern ends. */
  private upTo(pattern: RegExp): string {
    const text = this.take(pattern);
    if (text === undefined) throw new ShellSyntaxError('no closing quote');
    return text.slice(0, -1);
  }

  private doubleQuoted(): Word {
    const parts = [literal('', true)];
    while (!this.take(/"/y)) {
      if (this.take(/\\\n/y)) continue;
      const text = this.take(/\\["\\$`]/y)?.slice(1) ?? this.take(/\\|[^"\\$`]+/y);
      const part = text === undefined ? this.expansion(true) : literal(text, true);
      if (!part) throw new ShellSyntaxError('no closing quote');
      parts.push(part);
    }
    return parts;
  }

  private expansion(quoted: boolean): Part | undefined {
    if (this.take(/`/y)) return { kind: 'output', script: parse(this.upTo(/[^`]*`/y)), quoted };
    if (this.take(/\$\(/y)) return { kind: 'output', script: this.script(true), quoted };
    if (!this.take(/\$/y)) return undefined;
    const name = this.take(/\{/y) ? this.upTo(/[^}]*\}/y) : this.take(/[A-Za-z_]\w*|[\d?$#@*!-]/y);
    return name === undefined ? literal('$', true) : { kind: 'variable', name, quoted };
  }
}

export function parse(source: string): Script {
  return new Parser(source).script(false);
}
