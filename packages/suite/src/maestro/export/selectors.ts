// Says a call's targets in a flow's terms: by Maestro's keys where those are known to mean the same.
import {
  parseJson,
  parseTarget,
  toNodeSelector,
  type NodeSelector,
  type PlainSelector,
  type Point,
  type ResolvedTarget,
} from '@thumbwright/core';
import { MASK } from '@thumbwright/policy';
import type { Assets } from '../../export/assets.ts';
import { locatorToCheck, locatorToTouch } from '../../export/targets.ts';
import type { TracedCall } from '../../export/trace-step.ts';
import type { Selector } from '../selector.ts';
import { allLiteral, literal } from './yaml.ts';

export type WrittenPlace = Selector & { point?: string };

/** A selector or a place within a command, where a text or a point needs no key. */
export function nested(place: WrittenPlace): WrittenPlace | string {
  const [only, other] = Object.entries(place).filter(([, value]) => value !== undefined);
  const isShort = only?.[0] === 'point' || (only?.[0] === 'text' && !place.text?.includes('%'));
  return isShort && !other ? String(only[1]) : place;
}

/** Writes the targets of one call. Its methods throw NotReplayable. */
export class Selectors {
  /** A target was written as a position on the display, since nothing names it. */
  usedPoint = false;
  readonly #call: TracedCall;
  readonly #assets: Assets;

  constructor(call: TracedCall, assets: Assets) {
    this.#call = call;
    this.#assets = assets;
  }

  resolved(written: string, use: ResolvedTarget['use']): ResolvedTarget | undefined {
    return this.#call.aims?.find((each) => each.target === written && each.use === use);
  }

  /** Where a finger went. */
  touched(written: string): WrittenPlace {
    const resolved = this.resolved(written, 'touch');
    const { target, index } = this.#bestTarget(written);
    const parsed = parseTarget(target);
    if (parsed.kind === 'point') return { point: percentages(parsed.point) };
    const at = parsed.kind === 'element' ? parsed.at : undefined;
    const selector = verified(resolved?.selector);
    if (selector) return { ...selector, point: at && percentages(at) };
    return { ...this.#ownKey(target, resolved), index };
  }

  /** The same as a tool's arguments, for what only `callTool` can say. */
  touchedByTool(written: string): { target: string; nth?: number } {
    const { target, index } = this.#bestTarget(written);
    return {
      target: literal(this.#assets.target(target)),
      nth: index === undefined ? undefined : index + 1,
    };
  }

  /** What was waited for. Undefined if no selector can say that state of it. */
  checked(written: string, state = 'visible'): Selector | undefined {
    const resolved = this.resolved(written, state === 'gone' ? 'gone' : 'seen');
    const target = this.#checkedTarget(written, state);
    const selector = verified(resolved?.selector);
    if (selector || (state !== 'visible' && state !== 'gone')) return selector;
    return this.#ownKey(target, resolved);
  }

  checkedByTool(written: string, state: string): string {
    return literal(this.#assets.target(this.#checkedTarget(written, state)));
  }

  #checkedTarget(written: string, state: string): string {
    const resolved = this.resolved(written, state === 'gone' ? 'gone' : 'seen');
    return locatorToCheck(written, resolved, state).targets[0] ?? written;
  }

  #bestTarget(written: string): { target: string; index?: number } {
    const { targets, index, role } = locatorToTouch(this.resolved(written, 'touch'), true);
    if (role === 'point') {
      const given = written.includes(MASK) ? undefined : parseTarget(written);
      if (given?.kind === 'point' && given.space.unit === 'share') return { target: written };
      this.usedPoint = true;
    }
    // A reviewer can read a name, and has to open a picture.
    const named = targets.find((each) => !/(^| >> )image=/.test(each));
    return { target: named ?? targets[0] ?? written, index };
  }

  #ownKey(given: string, resolved: ResolvedTarget | undefined): Selector {
    const target = this.#assets.target(given);
    const parsed = parseTarget(target);
    const [only, more] = parsed.kind === 'element' && !parsed.at ? parsed.path : [];
    if (only?.kind === 'image' && !more) return { template: literal(only.value) };
    if (only?.kind === 'text' && !more && resolved?.drawn)
      return { drawnText: literal(only.value) };
    if (only?.kind === 'maestro' && !more) return allLiteral(parseJson(only.value) as NodeSelector);
    return { target: literal(target) };
  }
}

/** Its texts need no `literal`, since a regular expression has a backslash between `$` and `{`. */
export function verified(selector: PlainSelector | undefined): NodeSelector | undefined {
  if (!selector || JSON.stringify(selector).includes(MASK)) return undefined;
  return shortened(toNodeSelector(selector));
}

/** A selector within a selector is written as its text, if it has no other key. */
function shortened(selector: NodeSelector): NodeSelector {
  const entries = Object.entries(selector).map(([key, value]: [string, unknown]) => {
    if (typeof value !== 'object') return [key, value];
    const inner = value as NodeSelector;
    return [key, Object.keys(inner).join() === 'text' ? inner.text : shortened(inner)];
  });
  return Object.fromEntries(entries) as NodeSelector;
}

/** Maestro takes only whole percentages. 100% would be the first pixel outside. */
export function percentages({ x, y }: Point): string {
  const percent = (share: number): number => Math.min(Math.max(Math.round(share * 100), 0), 99);
  return `${percent(x)}%,${percent(y)}%`;
}
