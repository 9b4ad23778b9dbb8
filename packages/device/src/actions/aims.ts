import {
  containsPoint,
  type Element,
  type ReplayLocator,
  type ResolvedTarget,
} from '@thumbwright/core';
import { durableElement, durableGone, durableSpot } from '../locate/durable.ts';
import type { Found } from '../locate/finder.ts';
import type { LocateOptions, Perception, Spot } from '../perception.ts';
import { hasChangedIn } from '../read/movement.ts';
import type { Picture, Snapshot } from '../read/snapshot.ts';
import type { Check, Condition } from '../waiting.ts';
import type { TurnGuard } from './turns.ts';

/**
 * What the targets of one call stood for. Naming them takes searches of the tree, so the call only
 * notes what it found, and `list` does the work.
 */
export class Aims {
  /** The screen that points were aimed at, if it is known. */
  before: Snapshot | undefined;
  readonly #perception: Perception;
  readonly #turns: TurnGuard | undefined;
  readonly #noted: (Pick<ResolvedTarget, 'target' | 'use'> & {
    name: () => Promise<ReplayLocator>;
  })[] = [];
  #spots: Spot[] = [];
  /** Those of the attempt before, if the targets are being found again. */
  #earlier: Spot[] = [];

  constructor(perception: Perception, turns?: TurnGuard) {
    this.#perception = perception;
    this.#turns = turns;
  }

  /** Forgets the targets, which are about to be found again. */
  restart(): void {
    this.#earlier = this.#spots;
    this.#spots = [];
    this.#noted.length = 0;
    if (this.#turns) this.#turns.display = undefined;
  }

  /** A frame shows a change at a target, and no earlier reading says that it is only an animation. */
  async mayHaveMoved(latest: Picture | undefined): Promise<boolean> {
    for (const [at, { element, snapshot, point, namedIn = [] }] of this.#spots.entries()) {
      if (!element || !snapshot || namedIn.length === 0) continue;
      const earlier = this.#earlier[at]?.element;
      if (earlier?.ref === element.ref && containsPoint(earlier.bounds, point)) continue;
      if (await hasChangedIn(namedIn, snapshot, latest)) return true;
    }
    return false;
  }

  async spot(text: string, options: LocateOptions): Promise<Spot> {
    const spot = await this.#perception.spot(text, options);
    this.#spots.push(spot);
    if (this.#turns) this.#turns.display ??= spot.display;
    const sought = { text, prefer: options.prefer, nth: options.nth };
    const name = (): Promise<ReplayLocator> =>
      durableSpot(this.#perception, sought, spot, this.before);
    this.#noted.push({ target: text, use: 'touch', name });
    return spot;
  }

  seen(text: string, element: Element, snapshot: Snapshot): void {
    const name = (): Promise<ReplayLocator> =>
      durableElement(this.#perception, { text }, element, snapshot);
    this.#noted.push({ target: text, use: 'seen', name });
  }

  /** For a condition that holds. `earlier` is what its target matched before, if that is known. */
  awaited(
    { target: { text }, state }: Condition,
    { element, found }: Check,
    earlier?: Found,
  ): void {
    if (found && element) this.seen(text, element, found.snapshot);
    else if (found && state === 'gone') {
      const name = (): Promise<ReplayLocator> =>
        durableGone(this.#perception, text, earlier, found.snapshot);
      this.#noted.push({ target: text, use: 'gone', name });
    }
  }

  /** Asks the device nothing. */
  readonly list = (): Promise<ResolvedTarget[]> =>
    Promise.all(this.#noted.map(async ({ name, ...aim }) => ({ ...aim, ...(await name()) })));
}
