import { wordsOfName, type Secrets } from '@thumbwright/policy';
import { learnSecret, namesCredential } from '../../run/masking.ts';

/** Names such as `passwordField` and `token_type` say something about a secret, and hold none. */
const ABOUT_ONE =
  /\b(field|input|box|label|button|btn|link|hint|title|error|message|screen|selector|type|name|mode|symbol|host|url|uri|endpoint|count|length|at|in|expiry)$/;
/** Everything within an object of this name is a secret. */
const HOLDS_SECRETS = /(tokens?|secrets?|passwords)$/i;
const MAX_DEPTH = 20;
/** Masking takes longer with each secret, and an answer may list thousands of users. */
const MOST_AT_ONCE = 200;

export function isSecretName(name: string): boolean {
  const words = wordsOfName(name.slice(-100));
  return namesCredential(words) && !ABOUT_ONE.test(words);
}

/** Learns each value in plain data that goes by the name of a secret. */
export function learnNamedSecrets(data: unknown, secrets: Secrets): void {
  const found = new Set<string>();
  const visit = (value: unknown, name: string, depth: number): void => {
    if (found.size >= MOST_AT_ONCE || depth > MAX_DEPTH) return;
    if (typeof value === 'object' && value !== null) {
      const inherits = Array.isArray(value) || HOLDS_SECRETS.test(name);
      for (const [key, each] of Object.entries(value)) {
        visit(each, Array.isArray(value) ? name : inherits ? `${name} ${key}` : key, depth + 1);
      }
    } else if (/^(string|number)$/.test(typeof value) && isSecretName(name)) {
      for (const text of partsOf(name, String(value))) found.add(text);
    }
  };
  visit(data, '', 0);
  for (const text of found) {
    if (!/^(true|false|null|undefined)$/.test(text)) learnSecret(text, secrets);
  }
}

/** A script may show a header's credentials without the words around them. */
function partsOf(name: string, value: string): string[] {
  if (/cookie/i.test(name)) {
    const cookies = value.matchAll(/(?:^|[;,] ?)([\w.-]+)=([^;,]{8,})/g);
    const values = [...cookies].filter(
      ([, key = '']) => !/^(domain|path|expires|max-age)$/i.test(key),
    );
    return [value, ...values.map(([, , text = '']) => text)];
  }
  return [value.replace(/^(bearer|basic|token) +/i, '')];
}
