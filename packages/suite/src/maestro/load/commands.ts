// Reads a list of commands.
import { findIntended, findSimilar, isRecord, quote } from '@thumbwright/core';
import type { SourceLocation } from '../../project/types.ts';
import { COMMANDS } from '../commands/index.ts';
import { flag, text } from '../fields.ts';
import type { Script } from '../script/scripts.ts';
import { expressionsIn } from '../script/syntax.ts';
import type { Command, CommandType, Flow } from '../types.ts';
import { checkArguments, takesSecret, valueAt } from './arguments.ts';
import { checkExpressions } from './expressions.ts';
import type { Findings } from './findings.ts';
import { keysAt } from './schema-keys.ts';
import { argumentsOf, takesSelector } from './values.ts';
import { locationOf, type Mapping, type Node } from './yaml.ts';

/** The file that commands stand in. A method whose file is faulty reports that, and gives nothing. */
export interface Scope {
  folder: string;
  appId?: string;
  findings: Findings;
  flow(file: string, at: SourceLocation): Promise<Flow | undefined>;
  script(file: string, at: SourceLocation): Promise<Script | undefined>;
  checkFile(file: string, at: SourceLocation): Promise<void>;
}

/** A report shows far fewer, and each one takes time to explain. */
const MOST_PROBLEMS = 200;
const ACTIONS = ['back', 'hideKeyboard', 'scroll', 'clearKeychain', 'pasteText'];
const RUNS_FLOW = ['runFlow', 'retry'];
const HOLDS_COMMANDS = [...RUNS_FLOW, 'repeat'];
/** An `optional` in the selector under this key makes the whole command optional. */
const MAIN_SELECTORS = ['element', 'from', 'visible', 'notVisible'];

const typeNamed = (name: string): CommandType | undefined =>
  COMMANDS.find((type) => type.name === (name === 'hide keyboard' ? 'hideKeyboard' : name));

export const isCommandName = (name: string): boolean => typeNamed(name) !== undefined;

/** `what` names the list in a message. */
export async function readCommands(list: Node, what: string, scope: Scope): Promise<Command[]> {
  if (list.kind !== 'list') {
    const hint = 'Start each command with a dash and a space.';
    scope.findings.refuse(list.at, `${what} must be a list of commands`, hint);
    return [];
  }
  const commands: Command[] = [];
  for (const [index, item] of list.items.entries()) {
    if (scope.findings.count >= MOST_PROBLEMS) {
      scope.findings.notice(undefined, `the check of commands ends at ${MOST_PROBLEMS} problems`);
      break;
    }
    // This is the text that the command before it lacks, which an error would quote.
    if (item.kind === 'scalar' && lacksSecret(list.items[index - 1])) continue;
    const named = nameOf(item, scope.findings);
    if (named) commands.push(await readCommand(named.type, named.value, item.at, scope));
  }
  return commands;
}

const lacksSecret = (item: Node | undefined): boolean =>
  item?.kind === 'map' &&
  [...item.entries].some(([name, { value }]) => takesSecret(name) && value.kind === 'empty');

function nameOf(item: Node, findings: Findings): { type: CommandType; value?: Node } | undefined {
  if (item.kind === 'scalar') {
    const type = typeNamed(item.text);
    return type ? { type } : refuseName(item.text, item.at, findings);
  }
  const entries = item.kind === 'map' ? [...item.entries] : [];
  const first = entries.find(([key]) => isCommandName(key)) ?? entries[0];
  if (!first) {
    const hint = 'Write one such as "- tapOn: Save", or remove the item.';
    return findings.refuse(item.at, 'this item is not a command', hint);
  }
  const [name, { at, value, replaces }] = first;
  const siblings = entries.filter(([key]) => key !== name);
  if (replaces) siblings.push(first);
  if (name !== 'action' && !isCommandName(name)) return refuseName(name, at, findings);
  for (const [key, entry] of siblings) {
    const isOwn = keysAt(typeNamed(name)?.args ?? flag, []).includes(key);
    const hint =
      isCommandName(key) && !isOwn
        ? 'Start each command with a dash.'
        : `Indent it further than ${name}, with the command's other keys.`;
    const isKnown = isOwn || isCommandName(key) || key === 'label' || key === 'optional';
    const what = isKnown || !takesSecret(name) ? quote(key, 40) : 'a key';
    findings.refuse(entry.at, `${what} stands beside ${name}`, hint);
  }
  const action = value.kind === 'scalar' && ACTIONS.includes(value.text) ? value.text : '';
  const type = typeNamed(name === 'action' ? action : name);
  if (!type) return findings.refuse(at, 'this action is not known', `Write ${ACTIONS.join(', ')}.`);
  if (name === 'action') return { type };
  if (value.kind !== 'empty') return { type, value };
  if (siblings.length > 0) return undefined;
  const hint = standsAlone(type)
    ? 'Remove the colon, or indent its keys under it.'
    : 'Give it one, and quote a text that starts with # or is ~ or null.';
  return findings.refuse(at, `${name} has no value`, hint);
}

/** Only the first word is quoted, as the rest may be a secret. */
function refuseName(given: string, at: SourceLocation, findings: Findings): undefined {
  const [word = ''] = /^[\p{L}\p{N}_-]*/u.exec(given) ?? [];
  const names = COMMANDS.map(({ name }) => name);
  const intended = /^[a-z]+( [a-z]+)+$/i.test(given) ? findIntended(given, names) : undefined;
  if (isCommandName(word) && !intended) {
    const cause = `${word} is not followed by a colon and a plain space`;
    return findings.refuse(at, cause, `Write "${word}: …", and a dash before each command.`);
  }
  const [similar] = findSimilar(word.toLowerCase(), names, (name) => [name.toLowerCase()], 1);
  const suggestion = /^(wait|sleep|delay|pause)$/.test(word)
    ? 'extendedWaitUntil or waitForAnimationToEnd'
    : (intended ?? findIntended(word, names) ?? similar);
  if (!suggestion) findings.notice(undefined, `the commands are ${names.toSorted().join(', ')}`);
  const hint = suggestion
    ? `Did you mean ${suggestion}?`
    : 'Write one such as launchApp, tapOn, inputText or assertVisible.';
  return findings.refuse(at, `${word ? quote(word, 40) : 'this'} is not a command`, hint);
}

const standsAlone = ({ name, args }: CommandType): boolean =>
  !takesSelector(name) && !HOLDS_COMMANDS.includes(name) && args.safeParse({}).success;

async function readCommand(
  type: CommandType,
  value: Node | undefined,
  at: SourceLocation,
  scope: Scope,
): Promise<Command> {
  const { findings, folder, appId } = scope;
  const { name, shorthand, optionalByDefault: optional = false } = type;
  const command: Command = { type, written: {}, optional, at, folder, appId };
  if (!value || (value.kind !== 'map' && !shorthand)) {
    const keys = keysAt(type.args, []).slice(0, 3).join(', ');
    const example = shorthand
      ? `Write "${name}: …".`
      : `Indent keys under "${name}:", such as ${keys}.`;
    if (value) findings.refuse(at, `${name} takes no plain value`, keys ? example : 'Remove it.');
    else if (!standsAlone(type)) findings.refuse(at, `${name} needs more`, example);
    return command;
  }

  const locate = (path: PropertyKey[]): SourceLocation => locationOf(value, path, at);
  const holdsCommands = value.kind === 'map' && HOLDS_COMMANDS.includes(name);
  const nested = holdsCommands ? value.entries.get('commands')?.value : undefined;
  const own = holdsCommands ? without(value, 'commands') : value;
  const { label, optional: given, ...written } = argumentsOf(name, own, shorthand ?? '', findings);
  command.written = written;
  command.label = text.safeParse(label).data;
  if (typeof label === 'object')
    findings.refuse(locate(['label']), 'label is not a text', 'Quote it.');
  const flagAt = (path: string[], found: unknown): boolean | undefined =>
    flag.optional().safeParse(found).success
      ? flag.optional().parse(found)
      : findings.refuse(locate(path), 'optional is not true or false', 'Write one of them.');
  command.optional = flagAt(['optional'], given) ?? optional;
  for (const key of MAIN_SELECTORS) {
    const selector = written[key];
    if (!isRecord(selector)) continue;
    if (flagAt([key, 'optional'], selector.optional)) command.optional = true;
    delete selector.optional;
  }

  const { mistakes, ignored } = checkArguments(type, written);
  for (const { path, cause, hint } of mistakes) findings.refuse(locate(path), cause, hint);
  for (const path of ignored.filter((each) => each.at(-1) !== 'label'))
    findings.notice(
      locate(path),
      `${quote(String(path.at(-1)), 40)} does nothing here, as in Maestro`,
    );
  await checkExpressions(own, findings, takesSecret(name));

  const inner = isForOtherPlatform(written) ? withoutScripts(scope) : scope;
  if (nested) command.commands = await readCommands(nested, `commands of ${name}`, inner);
  if (mistakes.length === 0) checkBody(command, findings);
  await readFiles(command, locate(['file']), inner, mistakes.length === 0);
  return command;
}

const isForOtherPlatform = (written: Command['written']): boolean =>
  /^(ios|web)$/i.test(String(valueAt(written, ['when', 'platform'])));

/** Another platform's runner may take another dialect, so a script for it only has to exist. */
const withoutScripts = (scope: Scope): Scope => ({
  ...scope,
  script: (file, at) => scope.checkFile(file, at).then(() => undefined),
});

function without(map: Mapping, key: string): Mapping {
  return { ...map, entries: new Map([...map.entries].filter(([each]) => each !== key)) };
}

function checkBody({ type: { name }, written, commands, at }: Command, findings: Findings): void {
  if (!HOLDS_COMMANDS.includes(name)) return;
  const hasFile = written.file !== undefined;
  if (hasFile && commands) findings.refuse(at, `${name} has both file and commands`, 'Keep one.');
  const hint = `Give it ${RUNS_FLOW.includes(name) ? 'file or ' : ''}commands.`;
  if (!hasFile && !commands) findings.refuse(at, `${name} has nothing to run`, hint);
}

async function readFiles(
  command: Command,
  at: SourceLocation,
  scope: Scope,
  isValid: boolean,
): Promise<void> {
  const { type, written } = command;
  const given = valueAt(written, ['file']);
  const file = typeof given === 'string' || typeof given === 'number' ? String(given) : undefined;
  if (file !== undefined && RUNS_FLOW.includes(type.name))
    command.flow = await scope.flow(file, at);
  else if (file !== undefined && type.name === 'runScript')
    command.script = await scope.script(file, at);
  if (!isValid) return;
  for (const each of new Set([...(type.files?.(written) ?? []), ...templatesIn(written)]))
    if (expressionsIn(each).length === 0) await scope.checkFile(each, command.at);
}

/** The images of selectors, wherever they stand. */
function templatesIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]: [string, unknown]) => {
    if (key === 'env' || key === 'arguments') return [];
    return key === 'template' && typeof inner === 'string' ? inner : templatesIn(inner);
  });
}
