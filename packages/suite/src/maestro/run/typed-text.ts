// Any text that a command types may be a password, so reports show it only once it has gone into a
// field that is known to be an ordinary one.
import { isRecord } from '@thumbwright/core';
import { MASK } from '@thumbwright/policy';
import type { Command } from '../types.ts';
import { definitionsIn, variablesBehind, type Contents } from './walk.ts';

type Keys = Record<string, unknown>;

/** By command, the path to what it types. What setClipboard keeps, pasteText types. */
const TYPED_AT: Record<string, string[]> = {
  inputText: ['text'],
  setClipboard: ['text'],
  setValue: ['value'],
  callTool: ['args', 'text'],
};

export function typedTextOf({
  type,
  written,
}: Pick<Command, 'type' | 'written'>): string | undefined {
  const path = TYPED_AT[type.name];
  const value = path?.reduce<unknown>(
    (inner, key) => (isRecord(inner) ? inner[key] : undefined),
    written,
  );
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** The variables whose values flows may type. */
export function typedVariables(contents: Contents): Set<string> {
  const texts = contents.commands.flatMap((command) => typedTextOf(command) ?? []);
  return variablesBehind(texts, definitionsIn(contents));
}

const onlyNames = (text: string): boolean => /^(\$\{[\w.\s]+\})*$/.test(text);

function maskedAt(keys: Keys, [key = '', ...rest]: string[]): Keys {
  const inner = keys[key];
  return { ...keys, [key]: isRecord(inner) ? maskedAt(inner, rest) : MASK };
}

/** The command's arguments, with what it types masked, and the values in its `env` that others type. */
export function withoutTypedText(command: Command, typed: Set<string>): Keys {
  let { written } = command;
  if (!onlyNames(typedTextOf(command) ?? ''))
    written = maskedAt(written, TYPED_AT[command.type.name] ?? []);
  for (const [name, value] of Object.entries(isRecord(written.env) ? written.env : {}))
    if (typed.has(name) && !onlyNames(String(value))) written = maskedAt(written, ['env', name]);
  return written;
}
