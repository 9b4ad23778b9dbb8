// Any text that a step types may be a password, so reports show it only once it has gone into a
// field that is known to be an ordinary one.
import { MASK, type Secrets } from '@thumbwright/policy';
import { findKeyword } from '../keywords/index.ts';
import { foldName } from '../project/text.ts';
import type { Step } from '../project/types.ts';
import type { Arguments } from '../step/arguments.ts';
import { bind } from '../step/binding.ts';
import { environmentIn, variableIn } from '../step/cells.ts';
import { isTyped, paramsOf } from '../step/params.ts';
import { learnIfPassword } from './masking.ts';

const TEXT_IN_JSON = /(\\?"text\\?"\s*:\s*)(?:"(?:[^"\\]|\\.)*"|\\".*\\"|[\d.]+)/gs;

/** An id's package names the app, as in `com.token.wallet:id/amount`, and says nothing of the field. */
const fieldOf = (args: Arguments): string =>
  args.cell('element').replace(/\b[\w.]{1,200}:id\//g, '');

/** Makes a step's typed text a secret if its field or its variable is named like a password. */
export function learnPassword(args: Arguments, secrets: Secrets): void {
  const name = args.names.find(isTyped);
  if (name === undefined) return;
  const names = `${fieldOf(args)} ${variableIn(args.cell(name)) ?? ''}`;
  learnIfPassword(names, [args.text(name)], secrets);
}

/** Finds the passwords among the texts that steps give to variables, whether or not a run types them. */
export class PasswordVariables {
  readonly #texts = new Map<string, string[]>();
  readonly #fields = new Map<string, string>();
  readonly #secrets: Secrets;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  holds(variable: string, texts: string[]): void {
    const name = foldName(variable);
    this.#texts.set(name, [...(this.#texts.get(name) ?? []), ...texts]);
    this.#learn(name);
  }

  /** If the step types a variable, notes the field that it goes into. */
  typedBy(args: Arguments): void {
    const variable = variableIn(args.cell(args.names.find(isTyped) ?? ''));
    if (variable === undefined) return;
    const name = foldName(variable);
    this.#fields.set(name, `${this.#fields.get(name) ?? ''} ${fieldOf(args)}`);
    this.#learn(name);
  }

  #learn(name: string): void {
    const names = `${name} ${this.#fields.get(name) ?? ''}`;
    learnIfPassword(names, this.#texts.get(name) ?? [], this.#secrets);
  }
}

/** The step's cells, with what it types masked. */
export function maskTypedText(step: Step): string[] {
  const { params } = step;
  const keyword = findKeyword(step.keyword);
  if (keyword?.name === 'Call Tool')
    return params.map((cell) => cell.replace(TEXT_IN_JSON, `$1"${MASK}"`));
  if (!keyword || !paramsOf(keyword.signature).some(({ name }) => isTyped(name))) return params;
  try {
    const { value = '', at } = bind(keyword, step).find(({ name }) => isTyped(name)) ?? {};
    const onlyNames = variableIn(value) ?? environmentIn(value) ?? /^<\w+>$/.exec(value);
    if (onlyNames) return params;
    return params.map((cell, index) =>
      index === at ? cell.slice(0, cell.length - value.length) + MASK : cell,
    );
  } catch {
    // There is no telling which of the cells was meant as the text.
    return params.map(() => MASK);
  }
}
