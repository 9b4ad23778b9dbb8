import { notSetUp } from './errors.ts';
import type { Env } from './types.ts';

// No error here repeats a value: a key pasted into the wrong variable is still a key.

/** A blank variable counts as unset, as in a copied `.env` template. */
export function optional(env: Env, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

export function required(env: Env, name: string): string {
  const value = optional(env, name);
  if (value !== undefined) return value;
  throw notSetUp(`${name} is not set`, "Set it in the server's environment, then restart it.");
}

export function keyFrom(env: Env, name: string): string {
  const key = required(env, name);
  if (/^[!-~]+$/.test(key)) return key;
  throw notSetUp(`${name} holds a space or a character that no key has`, 'Copy the key again.');
}

export function numberFrom(env: Env, name: string): number | undefined {
  const text = optional(env, name);
  if (text === undefined) return undefined;
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw notSetUp(`${name} is not a number`, 'Write it in plain digits, with a point for decimals.');
}

/** The variable is required unless there is a `fallback`. */
export function baseUrlFrom(env: Env, name: string, fallback?: string): URL {
  const text = optional(env, name) ?? fallback ?? required(env, name);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    const hint = 'Start it with http:// or https://, and leave out any user name and password.';
    throw notSetUp(`${name} is not a usable URL`, hint);
  }
  return url;
}

/** Adds `path` unless the base already ends in it, and keeps any query. */
export function appendPath(base: URL, path: string): URL {
  const url = new URL(base);
  const start = url.pathname.replace(/\/+$/, '');
  url.pathname = start.endsWith(path) ? start : start + path;
  return url;
}
