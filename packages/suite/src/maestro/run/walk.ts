// Reads a flow without running it.
import { isRecord } from '@thumbwright/core';
import type { Command, Flow } from '../types.ts';

/** Everything that flows may run, each once. */
export interface Contents {
  flows: Set<Flow>;
  commands: Command[];
}

export function contentsOf(flows: Flow[]): Contents {
  const all = new Set(flows);
  const commands: Command[] = [];
  const add = (list: Command[]): void => {
    for (const command of list) {
      commands.push(command);
      if (command.flow) all.add(command.flow);
      add(command.commands ?? []);
    }
  };
  for (const flow of all) add([...flow.onStart, ...flow.commands, ...flow.onComplete]);
  return { flows: all, commands };
}

/** The variables that headers and commands define, as written. */
export function definitionsIn({ flows, commands }: Contents): [name: string, value: string][] {
  const maps = [...[...flows].map(({ env }) => env), ...commands.map(({ written }) => written.env)];
  return maps
    .filter(isRecord)
    .flatMap((env) =>
      Object.entries(env).map(([name, value]): [string, string] => [name, String(value)]),
    );
}

export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isRecord(value) ? Object.entries(value).flat().flatMap(textsIn) : [];
}

/** Every text in which JavaScript may stand. */
export function sourcesIn({ flows, commands }: Contents): string[] {
  return textsIn([
    [...flows].map(({ appId, env }) => [appId, Object.values(env)]),
    commands.map(({ written, label, script }) => [written, label, script?.source]),
  ]);
}

const EXPRESSION = /\$\{([^$]*)\}/g;

/** The text around its expressions at the even places, and the expressions at the odd ones. */
export const partsOf = (text: string): string[] => text.split(EXPRESSION);

/** The words in an expression that may name variables. */
export const namesIn = (expression: string): string[] =>
  expression.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];

/** The quoted texts in an expression. */
export const literalsIn = (expression: string): string[] =>
  [...expression.matchAll(/(["'`])((?:(?!\1).)*)\1/g)].map((match) => match[2] ?? '');

/** The variables that the texts may read, directly or through other variables. */
export function variablesBehind(texts: string[], definitions: [string, string][]): Set<string> {
  const readBy = (text: string): string[] =>
    partsOf(text).flatMap((part, at) => (at % 2 ? namesIn(part) : []));
  const names = new Set(texts.flatMap(readBy));
  for (const name of names) {
    for (const [defined, value] of definitions)
      if (defined === name) for (const inner of readBy(value)) names.add(inner);
  }
  return names;
}
