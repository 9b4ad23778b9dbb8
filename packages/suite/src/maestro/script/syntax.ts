import { Script } from 'node:vm';
import { messageOf } from '@thumbwright/core';

/** As in Maestro, an expression holds no `$`, and reaches to the last `}` before the next one. */
const EXPRESSION = /(?<!\\)\$\{([^$]*)\}/g;
const ESCAPED = /\\(\$\{[^$]*\})/g;

/** The source of each `${…}` in a text. */
export function expressionsIn(text: string): string[] {
  return [...text.matchAll(EXPRESSION)]
    .map(([, source = '']) => source)
    .filter((source) => source.trim() !== '');
}

/** Replaces each `${…}` in turn, and then each `\${…}` with `${…}`. */
export async function replaceExpressions(
  text: string,
  valueOf: (source: string) => Promise<string>,
): Promise<string> {
  let replaced = '';
  for (const [index, part] of text.split(EXPRESSION).entries()) {
    if (index % 2 === 0) replaced += part;
    else if (part.trim() !== '') replaced += await valueOf(part);
  }
  return replaced.replace(ESCAPED, '$1');
}

/** Whether a text has a `${` that is taken as plain text, because a `$` follows or no `}` does. */
export const hasBrokenExpression = (text: string): boolean =>
  /(?<!\\)\$\{/.test(text.replace(EXPRESSION, ''));

/** Node compiles the source and never runs it, so checking a flow starts no engine. */
export function checkSyntax(
  source: string,
): Promise<{ line: number; message: string } | undefined> {
  try {
    new Script(`'use strict';${withoutHashbang(source)}`, { filename: 'script' });
    return Promise.resolve(undefined);
  } catch (error) {
    const line = /^script:(\d+)/.exec(error instanceof Error ? (error.stack ?? '') : '')?.[1];
    return Promise.resolve({ line: Number(line ?? 1), message: messageOf(error) });
  }
}

/** `#!` is allowed only at the very start, where other code is put. */
export const withoutHashbang = (source: string): string => source.replace(/^\uFEFF?#!/, '//');
