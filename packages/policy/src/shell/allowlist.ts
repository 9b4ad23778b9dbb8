import { messageOf, quote, ThumbwrightError } from '@thumbwright/core';
import { denied } from '../denied.ts';
import { checkNeverOffered } from './never.ts';
import { isReadOnly, READ_ONLY_PROGRAMS } from './read-only.ts';
import { splitCommand } from './split.ts';

export interface ShellCommand {
  /** The words to quote and send. Never send the line that they came from. */
  argv: string[];
  standing: 'read_only' | 'listed' | 'needs_approval';
}

/** These commands need approval even under a wide entry such as `am start`, as their tools do. */
const IRREVERSIBLE = [
  /^(am|cmd activity) .*(CALL|SENDTO|RESPOND_VIA_MESSAGE|SMS|\b(tel|sip|voicemail|(sms|mms)(to)?):)/i,
  /^(service call|(cmd )?(telecom|phone|isms))\b/,
  /^(pm|cmd package) (.* )?(uninstall|clear|remove-user)/,
];

export class ShellAllowlist {
  readonly #builtIn: boolean;
  readonly #entries: RegExp[][];
  readonly #allowUnlisted: boolean;

  /**
   * An entry gives the first words of the commands that it allows, with `*` for any part of a word.
   * `default` stands for the built-in commands, which only read.
   */
  constructor(entries: readonly string[] = ['default'], { allowUnlisted = false } = {}) {
    this.#builtIn = entries.includes('default');
    this.#entries = entries.filter((entry) => entry !== 'default').map(patternsOf);
    this.#allowUnlisted = allowUnlisted;
  }

  /** Throws POLICY_DENIED for a command that may not run. */
  judge(command: string): ShellCommand {
    const argv = splitCommand(command);
    checkNeverOffered(argv);
    const listed = this.#entries.some((words) =>
      words.every((word, at) => at < argv.length && word.test(argv[at] ?? '')),
    );
    if ((listed || this.#builtIn) && isReadOnly(argv)) return { argv, standing: 'read_only' };
    if (listed && !IRREVERSIBLE.some((form) => form.test(argv.join(' ')))) {
      return { argv, standing: 'listed' };
    }
    if (listed || this.#allowUnlisted) return { argv, standing: 'needs_approval' };
    const builtInHint = `It takes the forms of these that only read (files only under /sdcard and /data/local/tmp, logcat with -d): ${READ_ONLY_PROGRAMS.join(' ')}. `;
    throw denied(
      `${quote(command, 120)} is not on the shell allowlist`,
      `${this.#builtIn ? builtInHint : ''}Use another tool, or ask the operator for --shell-allowlist or --allow-unlisted-shell.`,
    );
  }
}

function patternsOf(entry: string): RegExp[] {
  try {
    return splitCommand(entry).map((word) => {
      const source = word.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replace(/\*+/g, '.*');
      return new RegExp(`^${source}$`);
    });
  } catch (error) {
    throw new ThumbwrightError(
      'BAD_CONFIG',
      `the shell allowlist cannot hold ${quote(entry, 80)}: ${messageOf(error)}`,
      'Give the first words of a command, such as "input keyevent".',
    );
  }
}
