// Finds the method of `faker` that a script or an expression names.
import { messageOf, quote } from '@thumbwright/core';
import { DIRECT, PROVIDERS } from './faker-providers.ts';

/** `#{name.firstName}`, or `#{number.numberBetween '1','10'}`. A quote within an argument is doubled. */
const DIRECTIVE = /#\{\s*([\w.]+)((?:[\s,]*'(?:[^']|'')*'(?!'))*)\s*\}/g;
const ARGUMENT = /'((?:[^']|'')*)'/g;

/** Expressions may write `firstName` as `first_name`, and `name` as `Name`. */
const simple = (name: string): string => name.replaceAll('_', '').toLowerCase();
const find = <T>(table: Record<string, T>, name: string): T | undefined =>
  Object.entries(table).find(([key]) => simple(key) === simple(name))?.[1];

/** Whether `faker.NAME()` gives a value, and not a provider. */
export const isFakerMethod = (name: string): boolean =>
  name === 'expression' || find(DIRECT, name) !== undefined;

/** `path` is a method, such as `numerify`, or a provider's, such as `name.firstName`. */
export function callFaker(path: string, args: unknown[]): unknown {
  if (path === 'expression') return expand(String(args[0]));
  const [first = '', ...rest] = path.split('.');
  const provider = rest.length === 0 ? DIRECT : find(PROVIDERS, first);
  if (!provider) {
    const known = Object.keys(PROVIDERS).join(', ');
    throw new Error(`faker has no provider ${quote(first, 40)} here, only ${known}`);
  }
  const method = find(provider, rest.join('.') || first);
  if (!method) {
    const known = Object.keys(provider).join(', ');
    throw new Error(`faker has no ${quote(path, 60)} here; beside it there are ${known}`);
  }
  try {
    return method(...args);
  } catch (error) {
    throw new Error(`faker's ${path} failed: ${messageOf(error)}`, { cause: error });
  }
}

function expand(expression: string): string {
  if (expression.replace(DIRECTIVE, '').includes('#{')) {
    const example = "#{number.numberBetween '1','10'}";
    throw new Error(`faker cannot read ${quote(expression, 80)}; write it as in ${example}`);
  }
  return expression.replace(DIRECTIVE, (_, path: string, list: string) => {
    const args = [...list.matchAll(ARGUMENT)].map(([, each = '']) => each.replaceAll("''", "'"));
    const value = callFaker(path, args.map(expand));
    return String(Array.isArray(value) ? value[0] : value);
  });
}
