// The extras of an intent, as launch_app and send_broadcast take them.
import { maskExtra, SHORTEST_SECRET, splitExtra } from '@thumbwright/policy';
import type { Context } from '@thumbwright/runtime';
import * as z from 'zod';

export const extras = z
  .array(z.string().max(8000))
  .max(50)
  .optional()
  .describe('Each is key=text, or key:int=7 with int, long, float or bool');

/** The arguments, as a trace or a request for approval may hold them. */
export function withMaskedExtras<A extends { extras?: string[] }>(args: A): A {
  return args.extras ? { ...args, extras: args.extras.map(maskExtra) } : args;
}

/** The app may show or log a secret that it was given, and a later step would then record it. */
export function learnSecretExtras(given: string[] | undefined, { session }: Context): void {
  for (const extra of given ?? []) {
    const [, value] = splitExtra(extra);
    if (maskExtra(extra) !== extra && value.length >= SHORTEST_SECRET) session.secrets.add(value);
  }
}
