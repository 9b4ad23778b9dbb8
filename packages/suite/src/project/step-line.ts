// A step that is written as one line of YAML: `Enter Text ${name} "Ann Lee"`.
import { findKeyword } from '../keywords/index.ts';
import { bad } from '../problems.ts';
import { isTyped, paramsOf } from '../step/params.ts';
import type { Step } from './types.ts';

const LONGEST_KEYWORD = 5;
/** What may stand before the opening quote of a cell. */
const PREFIX = String.raw`(?:\w+=)?(?:@:|text_only:|target:|id:)?`;
const WORD = new RegExp(
  String.raw`${PREFIX}'[^']*'(?!\S)|literal:"(?:[^"\\]|\\.)*"(?!\S)|(?:\$\{[^}]*\}|"[^"]*"|\S)+`,
  'g',
);
const QUOTED = new RegExp(String.raw`^(${PREFIX})(["'])((?:(?!\2).)*)\2$`, 's');
const OPENS_QUOTE = new RegExp(`^${PREFIX}["']`);

const wordsOf = (line: string): string[] => line.match(WORD) ?? [];
const hasUnclosedQuote = (word: string): boolean => OPENS_QUOTE.test(word) && !QUOTED.test(word);
/** In an expression, single quotes mark text and have to stay. */
const takesExpressions = (line: string): boolean => /^(evaluate|condition)\s/i.test(line);

/** The longest keyword that the line starts with, then its cells. */
export function splitStep(line: string): Step {
  const words = wordsOf(line);
  const firstVariable = words.findIndex((word) => word.includes('${'));
  const name = firstVariable < 0 ? words : words.slice(0, firstVariable);
  const isKeyword = (start: string[]): boolean =>
    start.every((word) => /^[a-z_]+$/i.test(word)) && Boolean(findKeyword(start.join(' ')));
  let length = Math.min(name.length, LONGEST_KEYWORD);
  while (length > 0 && !isKeyword(words.slice(0, length))) length--;
  const cells = words.slice(length || name.length);
  const unquote = (word: string): string =>
    takesExpressions(line) && !word.endsWith('"') ? word : word.replace(QUOTED, '$1$3');
  return {
    keyword: words.slice(0, length || name.length).join(' '),
    params: cells.map(unquote),
    line: { quoted: cells.map((word) => QUOTED.test(word)), beforeHash: false },
  };
}

/**
 * `comment` is the rest of the line after a plain scalar. YAML starts a comment at any ` #`, also
 * between the quotes of a cell, which it knows nothing of.
 */
export function readStepLine(scalar: string, comment: string): Step {
  let [line, rest] = [scalar, comment];
  const opened = (): boolean =>
    wordsOf(line).some(hasUnclosedQuote) ||
    line.split('"').length % 2 === 0 ||
    /\[[^\]]*$/.test(line);
  if (comment !== '' && opened()) {
    const whole = scalar + comment;
    const hash = [...whole.matchAll(WORD)].find(([word]) => word.startsWith('#'))?.index;
    [line, rest] = [whole.slice(0, hash).trim(), hash === undefined ? '' : whole.slice(hash)];
  }
  const step = splitStep(line);
  if (
    !takesExpressions(line) &&
    findKeyword(step.keyword) &&
    wordsOf(line).some(hasUnclosedQuote)
  ) {
    const hint = 'Put the whole cell in the other kind of quotes, or write the step as a list.';
    throw bad('a quote does not close at the end of its cell', hint);
  }
  if (step.line) step.line.beforeHash = /^\s*#\S/.test(rest);
  return step;
}

/** A name as an error may quote it. It could be a step in the wrong place, which types a password. */
export function withoutTyped(name: string): string {
  const { keyword, params } = splitStep(name);
  const takes = paramsOf(findKeyword(keyword)?.signature ?? '');
  const types = takes.some((param) => isTyped(param.name) || param.name === 'json');
  return types && params.length > 0 ? `${keyword} …` : name.replace(/@:.*/s, '…');
}
