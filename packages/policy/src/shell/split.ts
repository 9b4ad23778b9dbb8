import { badArgument, quote } from '@thumbwright/core';
import { denied } from '../denied.ts';

const SYNTAX: [RegExp, string][] = [
  [/[;&|()]/, 'chains commands'],
  [/[$`]/, 'is a substitution'],
  [/[<>]/, 'is a redirect'],
];
const PIECE = /([ \t]+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^'"\\])/suy;

/** The words of one simple command. Quotes and backslashes work as in sh, and nothing expands. */
export function splitCommand(command: string): string[] {
  if (/[\p{Cc}\u2028\u2029]/u.test(command.replaceAll('\t', ' '))) {
    throw denied('the command holds a newline or a control character', 'Give one command a call.');
  }
  const words: string[] = [];
  let word: string | undefined;
  for (let at = 0; at < command.length; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const match = PIECE.exec(command);
    if (!match) {
      const cause = 'the command has an open quote or ends in a backslash';
      throw badArgument(cause, 'Close it.');
    }
    const [, space, single, double, escaped, bare = ''] = match;
    if (space === undefined) {
      refuseSyntax(bare);
      word = (word ?? '') + (single ?? escaped ?? (double === undefined ? bare : unescape(double)));
    } else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (word !== undefined) words.push(word);
  if (words.length > 0) return words;
  throw badArgument('the command is empty', 'Name a program.');
}

function unescape(quoted: string): string {
  return quoted.replace(/\\([$`"\\])|[$`]/g, (found, escaped: string | undefined) => {
    if (escaped === undefined) refuseSyntax(found);
    return escaped ?? found;
  });
}

function refuseSyntax(character: string): void {
  const meaning = SYNTAX.find(([pattern]) => pattern.test(character))?.[1];
  if (meaning === undefined) return;
  throw denied(
    `${quote(character)} ${meaning}, and shell runs one plain command`,
    'Make a call for each command, use filter in place of a pipe, and put literal text in single quotes.',
  );
}
