export const isFakerMethod = (name: string): boolean => name === 'expression';

export function callFaker(name: string, _args: unknown[]): unknown {
  throw new Error(`faker has no ${name} here`);
}
