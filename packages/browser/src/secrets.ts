import { parseJson } from '@thumbwright/core';
import { Secrets } from '@thumbwright/policy';
import type { Capabilities } from './open-options.ts';

const SECRET_NAME = /key|token|secret|passw|credential|auth|user(name)?$/i;
/** Masking anything shorter would make the message unreadable. */
const SHORTEST = 3;
/** Some hubs take their key as a step of the path. */
const KEY_IN_PATH = /[^/]{16,}/g;

/** What in a hub's address and capabilities may be a credential. */
function credentialsIn(url: URL | undefined, capabilities: Capabilities = {}): string[] {
  const written = url
    ? [url.username, url.password, url.search.slice(1), ...(url.pathname.match(KEY_IN_PATH) ?? [])]
    : [];
  const query = [...(url?.searchParams.values() ?? [])];
  return [
    ...written.flatMap((text) => [text, decoded(text)]),
    (url && basicAuth(url)) ?? '',
    // Clouds for Playwright take their capabilities as JSON in the query.
    ...query.flatMap((value) => [value, ...secretsIn(parseJson(value))]),
    ...secretsIn(capabilities),
  ].filter((secret) => secret.length >= SHORTEST);
}

/** Gives a function that takes a hub's credentials out of a message, since hubs echo requests. */
export function createMasker(
  url: URL | undefined,
  capabilities?: Capabilities,
): (text: string) => string {
  const secrets = new Secrets();
  for (const secret of credentialsIn(url, capabilities)) secrets.add(secret);
  return (text) => secrets.mask(text);
}

/** The address without its user and password, and the header that carries them instead. */
export function withoutLogin(url: URL): { url: URL; headers: Record<string, string> } {
  const bare = new URL(url);
  bare.username = bare.password = '';
  const login = basicAuth(url);
  return { url: bare, headers: login ? { authorization: `Basic ${login}` } : {} };
}

function basicAuth({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return Buffer.from(`${decoded(username)}:${decoded(password)}`).toString('base64');
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function secretsIn(value: unknown, secret = false): string[] {
  if (typeof value === 'string' || typeof value === 'number') {
    const password = /\/\/[^/:]*:([^/@]+)@/.exec(String(value))?.[1];
    return secret ? [String(value)] : password ? [password] : [];
  }
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    secretsIn(inner, secret || SECRET_NAME.test(name)),
  );
}
