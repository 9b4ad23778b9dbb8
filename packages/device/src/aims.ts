import type { Aim, Element } from '@thumbwright/core';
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

/** Finds the targets of one action, and keeps what each stood for. */
export class Aims {
  readonly #perception: Perception;
  readonly #spots: { text: string; prefer: LocateOptions['prefer']; spot: Spot }[] = [];
  readonly #reached: Aim[] = [];

  constructor(perception: Perception) {
    this.#perception = perception;
  }

  async spot(text: string, options: LocateOptions): Promise<Spot> {
    const spot = await this.#perception.spot(text, options);
    this.#spots.push({ text, prefer: options.prefer, spot });
    return spot;
  }

  /** Notes what a scroll ended on. */
  async reached(text: string, element: Element, snapshot: Snapshot): Promise<void> {
    const durable = await durableElement(this.#perception, { text }, element, snapshot);
    this.#reached.push({ target: text, use: 'seen', ...durable });
  }

  /** `before` is the screen that points were aimed at. */
  async list(before: Snapshot | undefined): Promise<Aim[]> {
    const aims: Aim[] = [];
    for (const { spot, ...sought } of this.#spots) {
      const durable = await durableSpot(this.#perception, sought, spot, before);
      aims.push({ target: sought.text, use: 'touch', ...durable });
    }
    return [...aims, ...this.#reached];
  }
}

/** For a condition that holds. `before` is what its target matched earlier, if that is known. */
export async function awaitedAims(
  perception: Perception,
  { target: { text }, state }: Condition,
  { element, found }: Check,
  before?: Found,
): Promise<Aim[]> {
  if (found && element) {
    const durable = await durableElement(perception, { text }, element, found.snapshot);
    return [{ target: text, use: 'seen', ...durable }];
  }
  if (!found || state !== 'gone') return [];
  const durable = await durableGone(perception, text, before, found.snapshot);
  return [{ target: text, use: 'gone', ...durable }];
}
