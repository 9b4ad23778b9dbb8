// Decides which values of `-e` and the shell are masked. Any may be a secret, whatever its name. But a
// masked value is also painted over in screenshots and left out of file names, so plain settings are spared.
import { wordsOfName, type Secrets } from '@thumbwright/policy';
import { isSecretName, learnNamedSecrets } from '../script/secret-names.ts';

/** A shorter value, such as `test` or `5000`, is part of too many other texts to be masked in them. */
const SHORTEST_VALUE = 6;
/** For a value whose name suggests a secret. A card's security code has three digits. */
const SHORTEST_SECRET = 3;
const MAY_BE_SECRET = /\b(code|key)$/;

const SETTING =
  /\b(lang|language|locale|country|region|currency|time ?zone|tz|env|environment|stage|mode|theme|platform|orientation|device|flavou?r|variant|branch|build|version|timeout|delay|count|dir|folder)( (code|name|number|ms))?$/;
const SETTING_VALUE = /^[\p{L}\p{M}\p{N} ()_./+-]{1,60}$/u;
const SERVER = /\b(host|hostname|domain|server|origin|url|endpoint)$/;
/** With no user, path or query, any of which may hold a key. */
const SERVER_VALUE = /^(https?:\/\/)?[\w.-]+(:\d+)?\/?$/;

function isSetting(name: string, value: string): boolean {
  const words = wordsOfName(name);
  return (
    (SETTING.test(words) && SETTING_VALUE.test(value)) ||
    (SERVER.test(words) && SERVER_VALUE.test(value))
  );
}

/** What apps and scripts commonly make of a text. */
function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  return [
    value.toUpperCase(),
    value.toLowerCase(),
    bytes.toString('base64').replace(/=+$/, ''),
    bytes.toString('base64url'),
    new URLSearchParams({ v: value }).toString().slice('v='.length),
    value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
  ];
}

/** Gives a notice if the value is a secret that cannot be masked. */
export function learnGiven(name: string, value: string, secrets: Secrets): string | undefined {
  learnNamedSecrets({ [name]: value }, secrets);
  if (/^(true|false|)$/i.test(value)) return undefined;
  if (isSecretName(name)) {
    if (value.length < SHORTEST_SECRET) return `${name} is too short to be masked in reports`;
    for (const text of [value, ...spellingsOf(value)]) secrets.add(text);
  } else if (!isSetting(name, value)) {
    const shortest = MAY_BE_SECRET.test(wordsOfName(name)) ? SHORTEST_SECRET : SHORTEST_VALUE;
    if (value.length >= shortest) secrets.add(value);
  }
  return undefined;
}
