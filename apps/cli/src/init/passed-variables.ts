// Asks a client that withholds variables to pass ours on. Only names are written, never values.
import { isTable, Unmergeable, type Table } from './merge.ts';

/**
 * Gemini CLI drops a variable with one of these words in its name (environmentSanitization.ts), and
 * one whose value is a URL with a password, as that of a proxy or a mirror can be.
 */
const DROPPED_BY_GEMINI =
  /TOKEN|SECRET|PASSW(OR)?D|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT|^HTTPS?_PROXY$|^HF_ENDPOINT$/i;

/** Entries for `env` that the old entry lacks. Gemini CLI fills them in, with nothing if unset. */
export function geminiReferences(names: string[] = [], { env }: Table): Record<string, string> {
  // A proxy has two spellings, and ours must not outrank the one that the user wrote.
  const own = new Set(Object.keys(isTable(env) ? env : {}).map((name) => name.toUpperCase()));
  const needed = names.filter(
    (name) => DROPPED_BY_GEMINI.test(name) && !own.has(name.toUpperCase()),
  );
  return Object.fromEntries(needed.map((name) => [name, `\${${name}}`]));
}

/** Codex passes on a dozen variables, and those in `env_vars` (its create_env_for_mcp_server). */
export function codexNames(names: string[] = [], { env_vars: old = [] }: Table): Table {
  if (!Array.isArray(old)) throw new Unmergeable('has an env_vars that is not a list');
  const items: unknown[] = old;
  // An item is a name, or a table with one.
  const listed = new Set(items.map((item) => (isTable(item) ? item.name : item)));
  const missing = names.filter((name) => !listed.has(name));
  return missing.length > 0 ? { env_vars: [...items, ...missing] } : {};
}
