// Runs the small part of Kotlin that Maestro's tests describe a screen and its events in.
// Whatever lies outside that part throws `NotComparable`, so that nothing is passed over.

export class NotComparable extends Error {}

export type Members = Record<string, unknown>;
/** A trailing lambda is the last argument. */
export type Callable = (...args: unknown[]) => unknown;
/** `receiver` is the `this` of a builder such as `element { … }`. */
export type Lambda = (argument?: unknown, receiver?: Members) => unknown;

export interface Scope {
  names: Members;
  receiver?: Members;
  outer?: Scope;
}

interface Code {
  run: (scope: Scope) => unknown;
  /** Set for what can be assigned to: the object that holds it, and its key there. */
  place?: (scope: Scope) => [Members, string];
}

interface Token {
  text: string;
  startsLine: boolean;
}

const TOKEN = /\s+|\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|\d+\.\d+|\w+|\?\.|->|\+\+|[+=]=|\S/g;
const KEYWORDS = /^(as|for|is|object|return|throw|try|when|while)$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };
const LITERALS: Members = { true: true, false: false, null: null };

/** From the loosest binding to the tightest. Maestro's tests divide only whole numbers. */
const OPERATORS: Record<string, (a: number, b: number) => unknown>[] = [
  { '==': (a, b) => a === b },
  { to: (a, b) => [a, b] },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b) },
];

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let startsLine = true;
  for (const [text] of source.matchAll(TOKEN)) {
    if (/^(\s|\/[/*])/.test(text)) startsLine ||= text.includes('\n');
    else {
      tokens.push({ text, startsLine });
      startsLine = false;
    }
  }
  return tokens;
}

/** A local name hides a member of a receiver, however far out it was declared. */
function holderOf(name: string, scope: Scope): Members {
  const chain: Scope[] = [];
  for (let each: Scope | undefined = scope; each; each = each.outer) chain.push(each);
  const holders = [...chain.map(({ names }) => names), ...chain.map(({ receiver }) => receiver)];
  const holder = holders.find((each) => each && Object.hasOwn(each, name));
  if (!holder) throw new NotComparable(`its Kotlin uses ${name}`);
  return holder;
}

function withMember(value: unknown, name: string): Members {
  if (name === 'toString') return { toString: () => String(value) };
  if (name === 'not' && typeof value === 'boolean') return { not: () => !value };
  if (Object.hasOwn(Object(value) as object, name)) return value as Members;
  throw new NotComparable(`its Kotlin uses .${name}`);
}

function placed(place: NonNullable<Code['place']>): Code {
  const run = (scope: Scope): unknown => {
    const [holder, key] = place(scope);
    return holder[key];
  };
  return { place, run };
}

function template(quoted: string): Code {
  const pieces = Array.from(quoted.slice(1, -1).matchAll(/\\(.)|\$\{(.*?)\}|\$([a-z]\w*)|[^]/gi));
  const parts = pieces.map(([all, escaped, expression, name]) => {
    const code = expression ?? name;
    if (code !== undefined) return compile(tokensOf(code));
    return () => (escaped === undefined ? all : (ESCAPES[escaped] ?? escaped));
  });
  return { run: (scope) => parts.map((part) => String(part(scope))).join('') };
}

class Parser {
  private readonly tokens: Token[];

  constructor(tokens: Token[]) {
    this.tokens = [...tokens];
  }

  /** Up to a closing brace or the end. Their value is that of the last. */
  statements(): Code {
    const all: Code[] = [];
    while (this.tokens.length > 0 && !this.take('}')) all.push(this.statement());
    return { run: (scope) => all.map((each) => each.run(scope)).at(-1) };
  }

  private next(): string {
    return this.tokens.shift()?.text ?? '';
  }

  private take(text: string, { sameLine = false } = {}): boolean {
    const [first] = this.tokens;
    if (first?.text !== text || (sameLine && first.startsLine)) return false;
    return this.tokens.shift() !== undefined;
  }

  private need(text: string): void {
    if (!this.take(text)) throw new NotComparable(`its Kotlin has an unknown "${this.next()}"`);
  }

  private statement(): Code {
    if (this.take('val') || this.take('var')) {
      const name = this.next();
      this.need('=');
      const value = this.expression();
      return { run: (scope) => (scope.names[name] = value.run(scope)) };
    }
    const target = this.expression();
    const { place } = target;
    const adds = this.take('+=');
    if (!adds && !this.take('=')) return target;
    if (!place) throw new NotComparable('its Kotlin assigns to an expression');
    const value = this.expression();
    return {
      run(scope) {
        const [holder, key] = place(scope);
        const given = value.run(scope) as string;
        holder[key] = adds ? (holder[key] as string) + given : given;
      },
    };
  }

  private expression(level = 0): Code {
    const operators = OPERATORS[level];
    if (!operators) return this.postfix(this.primary());
    let code = this.expression(level + 1);
    for (;;) {
      const found = Object.entries(operators).find(([sign]) => this.take(sign, { sameLine: true }));
      if (!found) return code;
      const [left, right] = [code, this.expression(level + 1)];
      code = { run: (scope) => found[1](left.run(scope) as number, right.run(scope) as number) };
    }
  }

  private postfix(code: Code): Code {
    const { place } = code;
    if (this.take('.') || this.take('?.')) {
      const name = this.next();
      return this.postfix(placed((scope) => [withMember(code.run(scope), name), name]));
    }
    if (place && this.take('++')) {
      return {
        run(scope) {
          const [holder, key] = place(scope);
          const before = holder[key] as number;
          holder[key] = before + 1;
          return before;
        },
      };
    }
    const hasList = this.take('(', { sameLine: true });
    const args: { name?: string; value: Code }[] = [];
    while (hasList && !this.take(')')) {
      const name = this.tokens[1]?.text === '=' ? this.tokens.splice(0, 2)[0]?.text : undefined;
      args.push({ name, value: this.expression() });
      if (this.tokens[0]?.text !== ')') this.need(',');
    }
    if (this.take('{', { sameLine: true })) args.push({ value: this.lambda() });
    else if (!hasList) return code;
    return this.postfix({
      run(scope) {
        const called = code.run(scope) as Callable & { parameters?: string[] };
        const values: unknown[] = [];
        for (const [at, { name, value }] of args.entries()) {
          const index = name === undefined ? at : (called.parameters?.indexOf(name) ?? -1);
          if (index < 0) throw new NotComparable(`its Kotlin passes ${name}`);
          values[index] = value.run(scope);
        }
        return called(...values);
      },
    });
  }

  private lambda(): Code {
    const parameter = this.tokens[1]?.text === '->' ? this.tokens.splice(0, 2)[0]?.text : 'it';
    const body = this.statements();
    return {
      run:
        (outer): Lambda =>
        (argument, receiver) =>
          body.run({ names: { [parameter ?? 'it']: argument }, receiver, outer }),
    };
  }

  private branch(): Code {
    return this.take('{') ? this.statements() : this.expression();
  }

  private primary(): Code {
    const text = this.next();
    if (text === '{') return this.lambda();
    if (text.startsWith('"')) return template(text);
    if (/^\d/.test(text)) return { run: () => parseFloat(text) };
    if (Object.hasOwn(LITERALS, text)) return { run: () => LITERALS[text] };
    if (text === '-') {
      const operand = this.postfix(this.primary());
      return { run: (scope) => -(operand.run(scope) as number) };
    }
    if (text === '(') {
      const inner = this.expression();
      this.need(')');
      return inner;
    }
    if (text === 'if') {
      const [condition, then] = [this.primary(), this.branch()];
      const otherwise = this.take('else') ? this.branch() : undefined;
      return { run: (scope) => (condition.run(scope) ? then : otherwise)?.run(scope) };
    }
    if (!/^\w/.test(text) || KEYWORDS.test(text))
      throw new NotComparable(`its Kotlin has an unknown "${text}"`);
    return placed((scope) => [holderOf(text, scope), text]);
  }
}

export function compile(tokens: Token[]): (scope: Scope) => unknown {
  return new Parser(tokens).statements().run;
}

/** Lets a call name its arguments. `parameters` has their names, with spaces between them. */
export function named<Args extends unknown[]>(
  parameters: string,
  call: (...args: Args) => unknown,
): Callable {
  return Object.assign(call as Callable, { parameters: parameters.split(' ') });
}
