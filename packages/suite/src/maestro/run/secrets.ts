// Finds what a flow's reports must not show.
import { isRecord } from '@thumbwright/core';
import { MASK, type Secrets } from '@thumbwright/policy';
import { learnSecret } from '../../run/masking.ts';
import { learnNamedSecrets } from '../script/secret-names.ts';
import type { Command } from '../types.ts';
import { appIdsIn } from './apps.ts';
import {
  definitionsIn,
  literalsIn,
  partsOf,
  sourcesIn,
  textsIn,
  variablesBehind,
  type Contents,
} from './walk.ts';

/** What scripts give for nothing, and switches, tell nobody anything. */
const COMMON_WORD = /^(true|false|null|undefined)$/i;
/** As in `output.password = 'x'` or `{ token: "x" }`. */
const ASSIGNMENT = /(\w{1,64})["']?\s{0,4}[=:]\s{0,4}(["'`])((?:(?!\2).){1,2000})\2/g;

/** What a text says outright: all of it, or else the quoted texts in its expressions. */
function spelledOut(text: string): string[] {
  const parts = partsOf(text);
  return parts.length === 1 ? parts : parts.flatMap((part, at) => (at % 2 ? literalsIn(part) : []));
}

/** Learns the secrets that are given to the run or written in its flows, before anything can quote one. */
export function learnFlowSecrets(
  contents: Contents,
  given: Map<string, string>,
  secrets: Secrets,
): void {
  const definitions = definitionsIn(contents);
  const appIds = appIdsIn(contents);
  const ofApps = variablesBehind(appIds, definitions);
  for (const [name, value] of given) {
    if (ofApps.has(name) || appIds.includes(value)) learnNamedSecrets({ [name]: value }, secrets);
    else if (!COMMON_WORD.test(value)) learnSecret(value, secrets);
  }
  // The `arguments` of launchApp often sign a user in.
  const extras = contents.commands.map(({ written }) => written.arguments).filter(isRecord);
  for (const [name, value] of [...definitions, ...extras.flatMap((each) => Object.entries(each))])
    for (const text of spelledOut(String(value))) learnNamedSecrets({ [name]: text }, secrets);
  for (const source of sourcesIn(contents)) {
    for (const [, name = '', , value = ''] of source.matchAll(ASSIGNMENT))
      learnNamedSecrets({ [name]: value }, secrets);
  }
}

/** What the command types, or keeps for pasteText to type. */
export function typedTextOf({
  type,
  written,
}: Pick<Command, 'type' | 'written'>): string | undefined {
  if (!/^(inputText|setClipboard|setValue)$/.test(type.name)) return undefined;
  const text = written[type.shorthand ?? 'text'];
  return typeof text === 'number' ? String(text) : textsIn(text)[0];
}

/** The variables whose values flows may type. */
export function typedVariables(contents: Contents): Set<string> {
  const texts = contents.commands.flatMap((command) => typedTextOf(command) ?? []);
  return variablesBehind(texts, definitionsIn(contents));
}

const onlyNames = (text: string): boolean => /^(\$\{[\w.\s]+\})*$/.test(text);

/** Any typed text may be a password, so it is masked: in the command that types it, and in an `env` that holds it. */
export function withoutTypedText(command: Command, typed: Set<string>): Record<string, unknown> {
  const written = { ...command.written };
  if (!onlyNames(typedTextOf(command) ?? '')) written[command.type.shorthand ?? 'text'] = MASK;
  if (isRecord(written.env)) {
    const hide = ([name, value]: [string, unknown]): [string, unknown] => [
      name,
      typed.has(name) && !onlyNames(String(value)) ? MASK : value,
    ];
    written.env = Object.fromEntries(Object.entries(written.env).map(hide));
  }
  return written;
}
