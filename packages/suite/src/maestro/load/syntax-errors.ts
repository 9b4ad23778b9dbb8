import type { YAMLError } from 'yaml';

type Explanation = [cause: string, hint: string];

const because = (reason: string, hint: string): Explanation => [
  `this is not valid YAML (${reason})`,
  hint,
];

/** The parser's own message may quote the line, and a secret with it. */
export function explainSyntax(
  { code, message }: YAMLError,
  lines: string[],
  number: number,
): Explanation {
  const line = lines[number - 1] ?? '';
  const before = lines.slice(0, number - 1);
  if (code === 'RESOURCE_EXHAUSTION') return because('it is nested too deeply', 'Flatten it.');
  if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line))
    return because('a tab indents it', 'Indent with spaces.');
  if (/^[ -]*\u00a0/.test(line))
    return because('a no-break space indents it', 'Type the spaces again.');
  if (/^[ -]*\w+:\u00a0/.test(line))
    return because('a no-break space follows the colon', 'Type the space again.');
  if (code === 'BAD_DQ_ESCAPE')
    return because('a backslash in double quotes', 'Use single quotes, or double the backslash.');
  if (/closing .quote/.test(message))
    return because('a quote is not closed', 'Close it with a straight " or \'.');
  if (/^[ -]*\w+:[^\s/]/.test(line)) return because('no space follows the colon', 'Add one.');
  if (/^ *-[a-z]/i.test(line)) return because('no space follows the dash', 'Add one.');
  if (/^(--|-{4,}|[–—]-?)\s*$/.test(line))
    return because('this is not three dashes', 'Write --- between the header and the commands.');
  const header = before.findIndex((each) => /^\w+:/.test(each));
  if (
    line.startsWith('- ') &&
    header >= 0 &&
    !before.slice(header).some((each) => each.startsWith('---'))
  )
    return ['nothing parts the header from the commands', 'Put a line of --- between them.'];
  if (/^[ -]*\w+: +[^"'\s].*: /.test(line))
    return because('a value holds ": "', 'Put the whole value in straight quotes.');
  if (/^[ -]*(\w+: +)?[@`%,]/.test(line))
    return because('a value starts with a sign that YAML reserves', 'Put it in quotes.');
  if (code === 'BLOCK_AS_IMPLICIT_KEY' || code === 'MULTILINE_IMPLICIT_KEY') {
    const hint =
      'End a command that has keys with a colon, and put its value under it too, as in "text: Save".';
    return because('keys follow something that is not "name:" alone', hint);
  }
  return because(
    'the indentation, quotes or brackets do not fit',
    'Check this line and the one above it.',
  );
}
