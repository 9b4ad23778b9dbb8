import { badArgument } from '@thumbwright/core';

const PLAIN = /^[\w@%+=:,./-]+$/;
// The shell would read these as an assignment or a keyword, were one the first word.
const NOT_A_COMMAND =
  /=|^(case|do|done|elif|else|esac|fi|for|function|if|in|select|then|time|until|while)$/;

/** A command line that the device's shell splits back into exactly these words. */
export function quoteArgs(argv: readonly string[]): string {
  return argv
    .map((word, index) => {
      if (word.includes('\0')) {
        const cause = 'a command argument holds a NUL character';
        throw badArgument(cause, 'Remove it.', { delivery: 'not_sent' });
      }
      const bare = PLAIN.test(word) && !(index === 0 && NOT_A_COMMAND.test(word));
      return bare ? word : `'${word.replaceAll("'", "'\\''")}'`;
    })
    .join(' ');
}
