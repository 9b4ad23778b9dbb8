import { quoteArgs } from './quote.ts';

/** Shell code, for commands that share a round trip or a pipe. `sh` makes one. */
export class Script {
  readonly code: string;

  constructor(code: string) {
    this.code = code;
  }

  /** What to give `shell`. The last word names the script, in the shell's errors and in logs. */
  get argv(): string[] {
    return ['sh', '-c', this.code, 'thumbwright'];
  }
}

/**
 * A template tag. A word or a list of words that is put in is quoted, so only the template is code.
 * The debug log shows a script whole, so it must hold nothing that a user typed.
 */
export function sh(
  template: TemplateStringsArray,
  ...values: (string | readonly string[] | Script)[]
): Script {
  const quoted = values.map((value) =>
    value instanceof Script ? value.code : quoteArgs([value].flat()),
  );
  return new Script(String.raw({ raw: template }, ...quoted));
}
