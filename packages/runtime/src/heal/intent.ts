import {
  iconOf,
  parseTarget,
  TARGET_ARGUMENT,
  type Element,
  type Selector,
} from '@thumbwright/core';
import { namesIn, nodeSelectorOf } from './node-selector.ts';
import type { FailedAction } from './types.ts';
import { contradicts } from './wording.ts';

/** The element that a failed action was looking for. */
export interface Intent {
  argument: string;
  /** The targets as they were written, best first. */
  targets: string[];
  /**
   * The labels and ids in them. Empty when they name a scope or a share, which another target
   * would lose.
   */
  names: Selector[];
  /** Typing needs a field, and typing a secret needs a password field. */
  needs?: 'field' | 'password';
  /** Of several matches the first is meant, as in a flow. */
  takesFirst: boolean;
}

/** Undefined for a failure that must not be healed. */
export function intentOf({
  tool,
  args,
  error,
  fallbacks = [],
  secrets,
}: FailedAction): Intent | undefined {
  const argument = TARGET_ARGUMENT[tool];
  const written = argument === undefined ? undefined : args[argument];
  if (argument === undefined || typeof written !== 'string') return undefined;
  // Input that may have gone out is never sent again, and an ambiguous target is for the caller to settle.
  if (error.delivery !== 'not_sent' || !['NOT_FOUND', 'COVERED'].includes(error.code))
    return undefined;
  const selector = nodeSelectorOf(written);
  const takesFirst = selector !== undefined && args.nth === 1;
  // After a scroll, the second match is another row.
  if ((args.nth !== undefined && !takesFirst) || selector?.index !== undefined) return undefined;
  const queries = [...new Set([written, ...fallbacks])]
    .map(parseTarget)
    .flatMap((target) => (target.kind === 'element' ? [target] : []))
    // A ref is one element on one screen, and each search for a description costs money.
    .filter(({ path }) => path.every(({ kind }) => kind !== 'ref' && kind !== 'describe'));
  if (queries[0]?.text !== written) return undefined;
  const plain = queries.every(({ path, at }) => path.length === 1 && !at);
  const names = (plain ? queries : [])
    .flatMap(({ text, path }) => namesIn(nodeSelectorOf(text)) ?? path)
    .filter(({ kind }) => kind === 'text' || kind === 'contains' || kind === 'id')
    .map(({ kind, value }) => ({ kind, value: kind === 'id' ? shortId(value) : value }));
  const secret =
    secrets.within(args.text) ||
    queries.some(({ text }) => /pass(word|code|phrase)|\bpin\b|secret/i.test(text));
  const needs = tool === 'type_text' ? (secret ? 'password' : 'field') : undefined;
  return { argument, targets: queries.map(({ text }) => text), names, needs, takesFirst };
}

export const shortId = (id: string): string => id.replace(/^.*\//, '');

/** The words for marks whose own names hide what they do. */
const MEANINGS: Record<string, string> = { check: 'accept', cart: 'buy', mail: 'send' };

/** What an element says that it does: its title, the name of its icon, or its id. */
export function titleOf(element: Element): string {
  const icon = iconOf(element);
  return element.parts[0] ?? (icon === undefined ? shortId(element.id) : (MEANINGS[icon] ?? icon));
}

/** Why the element cannot replace the missing one, or undefined if it can. */
export function whyUnsuitable({ names, needs }: Intent, element: Element): string | undefined {
  if (names.length === 0) return 'no other element may stand in for this target';
  if (element.disabled || !element.point) return 'it is disabled or covered';
  if (needs && element.role !== 'field') return 'it is not a field';
  if (needs === 'password' && !element.password) return 'it would show a secret';
  if (!needs && !element.tappable) return 'it is not a control';
  const labels = names.filter(({ kind }) => kind !== 'id');
  const wanted = (labels.length > 0 ? labels : names).map(({ value }) => value);
  const title = titleOf(element);
  if (element.source === 'pixels' && title === '') return 'nothing says what it does';
  return contradicts(wanted, title) ? 'it means something else' : undefined;
}
