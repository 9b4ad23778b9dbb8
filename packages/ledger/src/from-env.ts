import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { quote, ThumbwrightError } from '@thumbwright/core';
import { Ledger } from './ledger.ts';

type Env = Readonly<Record<string, string | undefined>>;

const DOLLARS = { form: /^\$?(\d+\.?\d*|\.\d+)$/, hint: 'Set it to dollars, such as 2 or 0.50.' };
const COUNT = { form: /^(\d+)$/, hint: 'Set it to a whole number, such as 500.' };

/** The ledger that the VISION_* variables describe, kept in the folder `home` by default. */
export function ledgerFromEnv(env: Env, home: string): Ledger {
  // No shell expands the values in an MCP client's configuration.
  const path = env.VISION_LOG_PATH?.trim().replace(/^~(?=[\\/])/, homedir);
  return new Ledger({
    // A relative path starts from `home`, or each project folder would get its own cap.
    path: resolve(home, path || 'ledger.jsonl'),
    capUsd: numberFrom(env, 'VISION_SESSION_CAP_USD', DOLLARS),
    alertUsd: numberFrom(env, 'VISION_ALERT_USD', DOLLARS),
    maxCalls: numberFrom(env, 'VISION_MAX_CALLS', COUNT),
  });
}

function numberFrom(env: Env, name: string, { form, hint }: typeof DOLLARS): number | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const digits = form.exec(text)?.[1];
  if (digits === undefined) {
    throw new ThumbwrightError('BAD_CONFIG', `${name} is ${quote(text, 40)}`, hint);
  }
  return Number(digits);
}
