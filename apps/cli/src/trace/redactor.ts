// A trace stays on its machine, and a page is passed on. So a page also loses what only looks secret.
import { homedir } from 'node:os';
import {
  MASK,
  maskCredentials,
  namedCredentialsIn,
  namesSecret,
  Secrets,
  SHORTEST_SECRET,
} from '@thumbwright/policy';
import { isNamedSecret, type StoredStep } from '@thumbwright/runtime';

/** Each is searched for in every text. Past this many, the rest are masked only where they are named. */
const MAX_SECRETS = 200;
const MAX_TEXT = 4000;

const PATH = /(?<=^|[\s"'(=]|file:\/\/)(?<!xpath=\(?)(?:[A-Z]:\\|~[\\/]|\/(?!\/))[^\s"'():,]+/g;
const ON_DEVICE = /^\/(sdcard|storage|data|system|system_ext|vendor|product|apex|proc|sys|dev)\b/;

const fileNameOf = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? '';

/** Takes secrets and this machine's paths out of the texts of one session. */
export class Redactor {
  readonly #secrets = new Secrets();
  readonly #learned = new Set<string>();
  readonly #folders: string[];

  /** A secret in any step's arguments is masked in all steps. */
  constructor(steps: readonly StoredStep[], home: string) {
    this.#folders = [home, process.cwd(), homedir()]
      .filter((folder) => /\s/.test(folder))
      .sort((a, b) => b.length - a.length);
    for (const step of steps) {
      if (typedIntoSecretField(step)) this.#learn(String(step.args.text));
      mapTexts(step.args, '', (text, name) => {
        if (namesSecret(name)) this.#learn(text);
        for (const value of namedCredentialsIn(text.slice(0, MAX_TEXT))) this.#learn(value);
        return text;
      });
    }
  }

  text(given: string): string {
    const text = given.length > MAX_TEXT ? `${given.slice(0, MAX_TEXT)}…` : given;
    return this.code(maskCredentials(this.#secrets.mask(text)));
  }

  /** For a line of a stack, whose names only look like secrets. */
  code(text: string): string {
    // A space would end the match of a path early, and leave the rest of its folders.
    const joined = this.#folders.reduce((rest, folder) => rest.replaceAll(folder, '/home'), text);
    return this.#secrets
      .mask(joined)
      .replace(PATH, (path) =>
        ON_DEVICE.test(path) || !/[\\/]./.test(path.slice(1)) ? path : `…/${fileNameOf(path)}`,
      );
  }

  args({ args }: StoredStep): StoredStep['args'] {
    return mapTexts(args, '', (text, name) => {
      if (namesSecret(name) && text !== '…') return MASK;
      const isPath = /^([A-Z]:\\|\/[^/])/.test(text) && /path|file|out|apk/.test(name);
      return this.text(isPath && !ON_DEVICE.test(text) ? `…/${fileNameOf(text)}` : text);
    }) as StoredStep['args'];
  }

  #learn(value: string): void {
    if (value.length < SHORTEST_SECRET || this.#learned.has(value)) return;
    if (this.#learned.size >= MAX_SECRETS) return;
    this.#learned.add(value);
    this.#secrets.add(value);
  }
}

/** Such as a password that its field shows, a one-time code or an API key. */
function typedIntoSecretField({ args, element }: StoredStep): boolean {
  return typeof args.text === 'string' && element?.role === 'field' && isNamedSecret(element);
}

/** Masks such a text in its own step, also one that is too short to be searched for in others. */
export function withoutTypedSecret(step: StoredStep): StoredStep {
  if (!typedIntoSecretField(step) || step.args.text === '') return step;
  const { args, summary, error } = step;
  const text = String(args.text);
  const secrets = new Secrets();
  secrets.add(text);
  return {
    ...step,
    args: { ...args, text: MASK },
    summary: summary?.replace(/^typed "(?:[^"\\]|\\.)*"/, `typed "${MASK}"`),
    error: error && { ...error, message: secrets.maskError(error, args) },
  };
}

/** A copy of plain data in which `change` has replaced each text. It also gets the name that holds the text. */
function mapTexts(
  value: unknown,
  name: string,
  change: (text: string, name: string) => string,
): unknown {
  if (typeof value === 'string') return change(value, name);
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, name, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, mapTexts(each, key, change)]),
  );
}
