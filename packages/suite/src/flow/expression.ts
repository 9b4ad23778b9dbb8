// A subset of Python's expression syntax. Variables are tokens, so no value is ever read as code.
import { quote } from '@thumbwright/core';
import { bad } from '../problems.ts';
import { Cell, COMPARISONS, isTrue, lengthOf, numberOf, power, PRODUCTS, SUMS } from './values.ts';

export interface Scope {
  variable(name: string): string;
  /** A bare word: a column in a filter, or `$` in an API assertion. */
  word?(name: string): unknown;
}

export type Expression = (scope: Scope) => unknown;

const VARIABLE = /\$\{([^{}]+)\}/g;
const TOKEN =
  /\$\{[^{}]+\}|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]+`|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|not\s+in\b|is\s+not\b|[\p{L}_][\p{L}\p{N}_.]*|\*\*|\/\/|[<>=!]=|\S/gu;
const CONSTANTS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['none', null],
  ['null', null],
]);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t' };
/** The limit keeps the parser's recursion shallow. */
const MAX_TOKENS = 500;

export const variablesIn = (text: string): string[] =>
  [...text.matchAll(VARIABLE)].map(([, name = '']) => name.trim());

export const interpolate = (text: string, scope: Scope): string =>
  text.replace(VARIABLE, (_, name: string) => scope.variable(name.trim()));

/** `words` says which bare words have a meaning here. */
export function parseExpression(
  text: string,
  words: (word: string) => boolean = () => false,
): Expression {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const refuse = (fault: string, hint = 'Use Python operators, and quote text.'): never => {
    throw bad(`the expression ${quote(text, 120)} ${fault}`, hint);
  };
  const take = (...wanted: string[]): boolean =>
    wanted.includes(tokens[0] ?? '') && Boolean(tokens.shift());
  const need = (wanted: string): boolean => take(wanted) || refuse(`lacks ${quote(wanted)}`);
  const operator = <T>(table: Map<string, T>): T | undefined => {
    const found = table.get(tokens[0]?.replace(/\s+/, ' ') ?? '');
    if (found) tokens.shift();
    return found;
  };

  function conditional(): Expression {
    const then = either();
    if (!take('if')) return then;
    const test = either();
    need('else');
    const otherwise = conditional();
    return (scope) => (isTrue(test(scope)) ? then(scope) : otherwise(scope));
  }
  function logical(side: () => Expression, names: string[], stopsAt: boolean): Expression {
    const left = side();
    if (!take(...names)) return left;
    const right = logical(side, names, stopsAt);
    return (scope) => {
      const value = left(scope);
      return isTrue(value) === stopsAt ? value : right(scope);
    };
  }
  // pandas spells these |, & and ~.
  const either = (): Expression => logical(both, ['or', '|'], true);
  const both = (): Expression => logical(negation, ['and', '&'], false);
  function negation(): Expression {
    if (!take('not', '~')) return comparison(sum());
    const inner = negation();
    return (scope) => !isTrue(inner(scope));
  }
  /** `1 < x < 5` holds when both of its comparisons do. */
  function comparison(left: Expression): Expression {
    const compare = operator(COMPARISONS);
    if (!compare) return left;
    const right = sum();
    const rest = comparison(right);
    return (scope) => compare(left(scope), right(scope)) && (rest === right || rest(scope));
  }
  function chain(table: typeof SUMS, side: () => Expression, left = side()): Expression {
    const apply = operator(table);
    if (!apply) return left;
    const right = side();
    return chain(table, side, (scope) => apply(left(scope), right(scope)));
  }
  const sum = (): Expression => chain(SUMS, () => chain(PRODUCTS, signed));
  function signed(): Expression {
    const sign = take('-') ? -1 : take('+') ? 1 : 0;
    const base = sign ? signed() : atom();
    if (sign) return (scope) => sign * numberOf(base(scope));
    if (!take('**')) return base;
    const exponent = signed();
    return (scope) => power(base(scope), exponent(scope));
  }
  function list(close: string): Expression[] {
    const items: Expression[] = [];
    while (!take(close)) {
      items.push(conditional());
      if (!take(',') && tokens[0] !== close) need(close);
    }
    return items;
  }
  function atom(): Expression {
    const token = tokens.shift() ?? refuse('ends too soon');
    if (token === '(' || token === '[') {
      const items = list(token === '(' ? ')' : ']');
      const [only] = items;
      if (token === '(' && only && items.length === 1) return only;
      return (scope) => items.map((item) => item(scope));
    }
    if (token.startsWith('${')) return (scope) => new Cell(interpolate(token, scope));
    if (/^['"]./s.test(token)) {
      const inner = token.slice(1, -1).replace(/\\(.)/g, (_, c: string) => ESCAPES[c] ?? c);
      return (scope) => interpolate(inner, scope);
    }
    if (/^\.?\d/.test(token)) return () => Number(token);
    if (CONSTANTS.has(token.toLowerCase())) return () => CONSTANTS.get(token.toLowerCase());
    if (/^[\p{L}_]/u.test(token) && take('(')) {
      if (token !== 'len') refuse(`calls ${quote(token, 40)}`, 'The only function is len().');
      const inner = conditional();
      need(')');
      return (scope) => lengthOf(inner(scope));
    }
    const word = token.replace(/^`(.+)`$/, '$1');
    if (!words(word)) refuse(`has ${quote(token, 40)} where a value belongs`);
    return (scope) => scope.word?.(word);
  }

  if (tokens.length > MAX_TOKENS) refuse('is too long', 'Work it out in several steps.');
  const whole = conditional();
  const [extra] = tokens;
  if (extra === '=') refuse('has a single =', 'Compare with ==.');
  return extra === undefined ? whole : refuse(`has a stray ${quote(extra, 40)}`);
}
