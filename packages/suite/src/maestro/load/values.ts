// Turns a command's nodes into its arguments. Maestro reads most values as they are written, but
// parses some as numbers or booleans first, so the meaning of `007` depends on where it stands.
import { quote } from '@thumbwright/core';
import type { Findings } from './findings.ts';
import { reprinted, typedValue } from './scalars.ts';
import { entriesOf, type Mapping, type Node, type Scalar } from './yaml.ts';

type Reading = 'written' | 'reprinted' | 'selector' | 'typed' | 'variables';

/** The commands whose own keys are a selector's. */
const SELECTOR_COMMANDS = [
  'tapOn',
  'doubleTapOn',
  'longPressOn',
  'assertVisible',
  'assertNotVisible',
  'copyTextFrom',
];
const REPRINTED_COMMANDS = ['inputText', 'assertTrue', 'evalScript'];
const READING_OF_KEY = new Map<string, Reading>([
  ['visible', 'selector'],
  ['notVisible', 'selector'],
  ['element', 'selector'],
  ['from', 'selector'],
  ['cropOn', 'selector'],
  ['arguments', 'typed'],
  ['env', 'variables'],
  ['permissions', 'variables'],
  ['charactersToErase', 'reprinted'],
  ['length', 'reprinted'],
  ['label', 'written'],
  ['drawnText', 'written'],
  ['template', 'written'],
  ['target', 'written'],
]);

export const takesSelector = (command: string): boolean => SELECTOR_COMMANDS.includes(command);

/** Whether the map that this path leads to, within a command's arguments, is a selector. */
export const isSelectorAt = (command: string, path: readonly PropertyKey[]): boolean =>
  takesSelector(command) || path.some((key) => READING_OF_KEY.get(String(key)) === 'selector');

/** `shorthand` is the key that a plain value or a list stands for. */
export function argumentsOf(
  command: string,
  node: Node,
  shorthand: string,
  findings: Findings,
): Record<string, unknown> {
  const reading = takesSelector(command) ? 'selector' : 'written';
  if (node.kind === 'map') return recordOf(node, reading, findings);
  const own = REPRINTED_COMMANDS.includes(command) ? 'reprinted' : READING_OF_KEY.get(shorthand);
  return { [shorthand]: valueOf(node, own ?? reading, findings) };
}

function valueOf(node: Node, reading: Reading, findings: Findings): unknown {
  if (node.kind === 'empty') return null;
  if (node.kind === 'list') return node.items.map((item) => valueOf(item, reading, findings));
  if (node.kind === 'map') return recordOf(node, reading, findings);
  if (!node.plain) return node.text;
  noteIfCut(node, findings);
  if (reading === 'typed') return typed(node);
  if (reading === 'variables') return node.text;
  if (reading === 'selector' && /^[“‘„].*[”’“]$/s.test(node.text))
    findings.notice(node.at, "curly quotes are part of the text to find; YAML's are \" and '");
  const text = reading === 'written' ? node.text : reprinted(node.text);
  if (text !== node.text && !isFlag(node, text)) {
    // It is not quoted, since what is typed or looked for may be a PIN.
    const kind = typeof typedValue(node.text) === 'boolean' ? 'true or false' : 'a number';
    const change = `this value as ${kind} and changes it`;
    findings.notice(node.at, `YAML reads ${change}, as in Maestro; quote it to keep it as written`);
  }
  if (text === 'true' || text === 'false') return text === 'true';
  return String(Number(text)) === text && Number.isFinite(Number(text)) ? Number(text) : text;
}

const isFlag = ({ text }: Scalar, read: string): boolean => text.toLowerCase() === read;

function typed({ text }: Scalar): unknown {
  const value = typedValue(text);
  // A JavaScript number would lose the type of 4.0, and the digits of a large long.
  if (Number.isInteger(value)) return { '!!float': reprinted(text) };
  if (typeof value !== 'bigint') return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : { '!!int': String(value) };
}

function recordOf(map: Mapping, reading: Reading, findings: Findings): Record<string, unknown> {
  const hasOwnNames = reading === 'variables' || reading === 'typed';
  const pairs = entriesOf(map, findings).flatMap(([key, { at, value }]): [string, unknown][] => {
    if (value.kind !== 'empty') {
      const inner = hasOwnNames ? reading : (READING_OF_KEY.get(key) ?? inSelector(key, reading));
      return [[key, valueOf(value, inner, findings)]];
    }
    const cause = `${quote(key, 40)} has no value`;
    if (hasOwnNames) findings.refuse(at, cause, NO_VALUE);
    else findings.notice(at, `${cause}, so it is not read`);
    return [];
  });
  return Object.fromEntries(pairs);
}

/** A selector's flags take `yes` and `no` anyway, so reading them needs no notice. */
const inSelector = (key: string, reading: Reading): Reading =>
  /^(enabled|checked|focused|selected|optional|retryTapIfNoChange|waitUntilVisible)$/.test(key)
    ? 'written'
    : reading;

export function noteIfCut({ isCut, at }: Scalar, findings: Findings): void {
  if (isCut)
    findings.notice(at, 'YAML takes what follows # for a comment; quote the value to keep it');
}

export const NO_VALUE = 'Write "" for an empty text, and quote one that starts with #.';
