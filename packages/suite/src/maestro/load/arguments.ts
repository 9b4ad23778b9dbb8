// Checks a command's arguments against its schema, and says in plain words what is wrong.
// No value is quoted, since any of them may be a secret.
import { didYouMean, findIntended, isRecord, quote } from '@thumbwright/core';
import type * as z from 'zod';
import { expressionsIn } from '../script/syntax.ts';
import type { CommandType } from '../types.ts';
import { keysAt } from './schema-keys.ts';
import { isSelectorAt } from './values.ts';

type Path = PropertyKey[];
type Issue = z.core.$ZodIssue;

export interface Mistake {
  path: Path;
  cause: string;
  hint: string;
}

export interface Checked {
  mistakes: Mistake[];
  /** Keys that Maestro takes here but does nothing with. They are removed from the arguments. */
  ignored: Path[];
}

/** Maestro has one class for all selectors, so it takes the keys of a tap in each of them. */
const IN_ANY_SELECTOR = [
  'label',
  'optional',
  'point',
  'start',
  'end',
  'repeat',
  'delay',
  'retryTapIfNoChange',
  'waitUntilVisible',
  'waitToSettleTimeoutMs',
];
/** Maestro reads these by hand, as it does a swipe without `from`, and passes over other keys. */
const TAKE_ANY_KEY = [
  'inputText',
  'assertTrue',
  'evalScript',
  'setOrientation',
  'setAirplaneMode',
  'setDarkMode',
];
const KINDS: Record<string, string> = {
  string: 'a text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'keys with values',
  record: 'keys with values',
};
/** Keys that people often expect of a command, and what does their job. */
const INSTEAD = new Map([
  ['assertVisible timeout', 'Use extendedWaitUntil, with visible and timeout.'],
  ['assertNotVisible timeout', 'Use extendedWaitUntil, with notVisible and timeout.'],
  ['tapOn timeout', 'Put an extendedWaitUntil, with visible and timeout, before it.'],
  ['scroll direction', 'Use swipe or scrollUntilVisible.'],
]);

/** These commands take a text that is often a password, which YAML may have read as a key. */
export const takesSecret = (command: string): boolean => /^(inputText|setClipboard)$/.test(command);

export function checkArguments(type: CommandType, written: Record<string, unknown>): Checked {
  const issuesNow = (): Issue[] => flatten(type.args.safeParse(written).error?.issues ?? [], []);
  const ignored: Path[] = [];
  // In Maestro, the points of a swipe outrank its element.
  if (type.name === 'swipe' && 'start' in written && 'end' in written && 'from' in written) {
    delete written.from;
    ignored.push(['from']);
  }
  let issues = issuesNow();
  for (const issue of issues) {
    if (issue.code !== 'unrecognized_keys') continue;
    const { path, keys } = issue;
    const holder = valueAt(written, path);
    for (const key of keys.filter((each) => isIgnored(type, written, path, each))) {
      if (isRecord(holder)) delete holder[key];
      ignored.push([...path, key]);
    }
  }
  if (ignored.length > 0) issues = issuesNow();
  // A rule about several keys cannot be judged while one of them has no valid value.
  const unsettled = new Set(
    issues.filter(({ path }) => path.length > 0).map(({ path }) => path.slice(0, -1).join()),
  );
  const mistakes = issues
    .filter(({ code, path }) => code !== 'custom' || !unsettled.has(path.join()))
    .filter((issue) => !isKnownLater(valueAt(written, issue.path), issue))
    .flatMap((issue) => explain(issue, type, written));
  // A misspelt key is also a missing one, which needs no line of its own.
  const unknown = new Set(
    issues.filter(({ code }) => code === 'unrecognized_keys').map(({ path }) => path.join()),
  );
  const follows = ({ path }: Mistake): boolean => {
    const value = valueAt(written, path);
    const holder = value === undefined ? path.slice(0, -1) : path;
    return unknown.has(holder.join());
  };
  return { mistakes: mistakes.filter((each) => !follows(each)), ignored };
}

function isIgnored(
  { name, args, shorthand }: CommandType,
  written: Record<string, unknown>,
  path: Path,
  key: string,
): boolean {
  if (isSelectorAt(name, path)) return IN_ANY_SELECTOR.includes(key);
  if (/^(when|while)$/.test(path.join())) return key === 'label' || key === 'optional';
  const takesAnyKey =
    name === 'swipe'
      ? !('from' in written)
      : TAKE_ANY_KEY.includes(name) && (shorthand ?? '') in written;
  return takesAnyKey && !findIntended(key, [...keysAt(args, path), 'label', 'optional']);
}

export function valueAt(value: unknown, path: Path): unknown {
  const step = (holder: unknown, key: PropertyKey): unknown =>
    // A plain value in place of a selector stands for its `text`.
    typeof holder === 'object' && holder !== null
      ? (holder as Record<PropertyKey, unknown>)[key]
      : holder;
  return path.reduce(step, value);
}

const isKnownLater = (value: unknown, issue: Issue): boolean =>
  typeof value === 'string' &&
  expressionsIn(value).length > 0 &&
  !(issue.code === 'invalid_type' && /^(array|tuple|object|record)$/.test(issue.expected));

/** Of the forms that a value may have, one that it has in outline tells best what is wrong. */
function flatten(issues: readonly Issue[], prefix: Path): Issue[] {
  return issues.flatMap((issue) => {
    const path = [...prefix, ...issue.path];
    const fits = (form: Issue[]): boolean =>
      form.every((each) => each.path.length > 0 || !/^invalid_(type|union)$/.test(each.code));
    const forms = issue.code === 'invalid_union' ? issue.errors.filter(fits) : [];
    const [best] = forms.toSorted((a, b) => a.length - b.length);
    return best ? flatten(best, path) : [{ ...issue, path }];
  });
}

function explain(issue: Issue, type: CommandType, written: Record<string, unknown>): Mistake[] {
  const { path } = issue;
  const subject = [...path.filter((key) => typeof key === 'string').toReversed(), type.name].join(
    ' of ',
  );
  const one = (cause: string, hint: string): Mistake[] => [{ path, cause, hint }];
  const value = valueAt(written, path);
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => unknownKey(key, path, subject, type));
  if (issue.code === 'custom' || issue.code === 'invalid_format') {
    const isOurs = !issue.message.startsWith('Invalid');
    const hint = isOurs ? asSentence(issue.message) : 'Correct its form.';
    return one(`${subject} is not valid as written`, hint);
  }
  if (value === undefined) return one(`${subject} is missing`, 'Add it.');
  if (value === null) return one(`${subject} has an empty item`, 'Fill it in, or remove it.');
  if (issue.code === 'invalid_value') {
    const words = issue.values.map(String);
    if (words.includes('true')) return one(`${subject} is not true or false`, 'Write one of them.');
    const suggestion = typeof value === 'string' ? didYouMean(value, words) : '';
    return one(`${subject} is not one that is known`, `${suggestion}Write ${words.join(', ')}.`);
  }
  if (issue.code === 'too_small' || issue.code === 'too_big') {
    const isSmall = issue.code === 'too_small';
    const limit = isSmall ? issue.minimum : issue.maximum;
    if (value === '' || (Array.isArray(value) && value.length === 0))
      return one(`${subject} is empty`, 'Fill it in.');
    const bound = issue.inclusive === false ? ['under', 'over'] : ['at most', 'at least'];
    const cause = `${subject} is too ${isSmall ? 'small' : 'large'}`;
    return one(cause, `Give ${bound[Number(isSmall)]} ${limit}.`);
  }
  const [kind = 'what it takes'] = kindsOf(issue);
  const isCollection = typeof value === 'object' && kind === KINDS.string;
  const hint = isCollection
    ? 'Quote a text that starts with [ or {, or holds ": ".'
    : `Give ${kind}.`;
  return one(`${subject} is not ${kind}`, hint);
}

function kindsOf(issue: Issue): string[] {
  if (issue.code === 'invalid_union') return issue.errors.flat().flatMap(kindsOf);
  const kind = issue.code === 'invalid_type' ? KINDS[issue.expected] : undefined;
  return kind ? [kind] : [];
}

function unknownKey(key: string, path: Path, subject: string, type: CommandType): Mistake {
  const known = [...keysAt(type.args, path), ...(path.length === 0 ? ['label', 'optional'] : [])];
  const mistake = (cause: string, hint: string): Mistake => ({ path: [...path, key], cause, hint });
  const intended = findIntended(key, known);
  if (!intended && takesSecret(type.name))
    return mistake(`${subject} has a key that it does not take`, 'Quote a text that holds ": ".');
  const otherwise = INSTEAD.get(`${subject} ${key}`) ?? `It takes ${known.join(', ')}.`;
  const hint = intended ? `Did you mean ${intended}?` : otherwise;
  return mistake(`${subject} has no key ${quote(key, 40)}`, hint);
}

const asSentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/[^.?]$/, '$&.')}`;
