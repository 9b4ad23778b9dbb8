import { MASK } from './secrets.ts';

/** These match whole words, so that `authToken` counts and `author` does not. */
const SECRET_NAME =
  / (\w*pass(word|wd|code|phrase)\w*|\w*(secret|secretkey|token|apikey)s?|pass|pwd?|pin|otp|totp|jwt|auth|authorization|bearer|cookies?|credentials?|cvv|cvc|ssn|mnemonic|session ?(id|key)|(api|access|private|signing|encryption|licen[cs]e|client) ?key|card number) /;
/** A key or a token: a long run of letters and digits, or a URL with a password in it. */
const RANDOM_TEXT = /[A-Za-z\d+_=-]{20,}/g;
const URL_PASSWORD = /:\/\/[^\s/:@]{1,200}:[^\s/@]{1,200}@/;

/** A name's words, in lower case and with spaces between them. */
export const wordsOfName = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .trim()
    .toLowerCase();

/** Whether a name or a label has a word such as "password", "PIN" or "token". */
export const namesSecret = (text: string): boolean => SECRET_NAME.test(` ${wordsOfName(text)} `);

/** Whether a value may be a credential, going by its name, the names within it, or its form. */
export function looksSecret(name: string, value: string): boolean {
  if (/^(true|false|)$/.test(value)) return false;
  if (namesSecret(name) || URL_PASSWORD.test(value)) return true;
  // JSON, SQL and queries name their own parts.
  if (/[=:(]/.test(value) && namesSecret(value)) return true;
  return (value.match(RANDOM_TEXT) ?? []).some(
    (run) => /\d[a-z]/i.test(run) && /[a-z]\d/i.test(run),
  );
}

/** An intent's extra, `key=text` or `key:type=value`, as what is before the sign and what is after. */
export function splitExtra(extra: string): [name: string, value: string] {
  const at = extra.indexOf('=');
  return at < 0 ? [extra, ''] : [extra.slice(0, at), extra.slice(at + 1)];
}

/** The extra, with its value masked if that looks secret. */
export function maskExtra(extra: string): string {
  const [name, value] = splitExtra(extra);
  return looksSecret(name, value) ? `${name}=${MASK}` : extra;
}
