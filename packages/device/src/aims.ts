import type { Aim, Display, Durable, Element } from '@thumbwright/core';
import {
  durableElement,
  durableGone,
  durableSpot,
  type Found,
  type LocateOptions,
  type Perception,
  type Snapshot,
  type Spot,
} from '@thumbwright/perception';
import type { Check, Condition } from './waiting.ts';

/**
 * What the targets of one call stood for. Naming them takes searches of the tree, so the call only
 * notes what it found, and `list` does the work.
 */
export class Aims {
  /** The screen that points were aimed at, if it is known. */
  before: Snapshot | undefined;
  /** As it lay when the first place to touch was found. */
  display: Display | undefined;
  readonly #perception: Perception;
  readonly #noted: (Pick<Aim, 'target' | 'use'> & { name: () => Promise<Durable> })[] = [];

  constructor(perception: Perception) {
    this.#perception = perception;
  }

  async spot(text: string, options: LocateOptions): Promise<Spot> {
    const spot = await this.#perception.spot(text, options);
    this.display ??= spot.display;
    const sought = { text, prefer: options.prefer, nth: options.nth };
    const name = (): Promise<Durable> => durableSpot(this.#perception, sought, spot, this.before);
    this.#noted.push({ target: text, use: 'touch', name });
    return spot;
  }

  seen(text: string, element: Element, snapshot: Snapshot): void {
    const name = (): Promise<Durable> =>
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
      const name = (): Promise<Durable> =>
        durableGone(this.#perception, text, earlier, found.snapshot);
      this.#noted.push({ target: text, use: 'gone', name });
    }
  }

  /** Asks the device nothing. */
  readonly list = (): Promise<Aim[]> =>
    Promise.all(this.#noted.map(async ({ name, ...aim }) => ({ ...aim, ...(await name()) })));
}
