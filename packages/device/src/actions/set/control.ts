// One widget that is being set: the touches on it, and the reads between them.
import {
  centerOf,
  containsPoint,
  isSettable,
  quote,
  sleep,
  ThumbwrightError,
  type Element,
  type Point,
} from '@thumbwright/core';
import { drag, tap } from '@thumbwright/touch';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { Snapshot } from '../../read/snapshot.ts';
import { describeElement } from '../describe.ts';
import type { ActionContext } from '../plan.ts';
import type { Line } from '../swipe-line.ts';
import { SLIDER_HOLD_MS } from '../tap.ts';

/** What setting a widget came to. */
export interface Setting {
  /** What the widget holds now, or what was aimed at if that is `unread`. */
  value: string;
  /** Why the value could not be read back. */
  unread?: string;
}

/** A search stops after this long, so that it cannot hold the device without end. */
const MAX_SEARCH_MS = 120_000;
const TAP_GAP_MS = 130;
const MAX_LISTED = 30;

export class Control {
  readonly context: ActionContext;
  /** The widget as it was before any input. */
  readonly original: Element;
  element: Element;
  snapshot: Snapshot;
  /** Whether any input has gone out. */
  touched = false;
  /** Whether a list that a touch opened may still be open. */
  hasOpenList = false;
  /** Whether input has gone out since the screen was last read. */
  #isStale = false;
  readonly #app: string | undefined;
  readonly #end = performance.now() + MAX_SEARCH_MS;

  constructor(context: ActionContext, element: Element, snapshot: Snapshot) {
    this.context = context;
    this.original = this.element = element;
    this.snapshot = snapshot;
    this.#app = snapshot.window.app;
  }

  get name(): string {
    return describeElement(this.original);
  }

  get tree(): ElementTree {
    const { tree, treeError } = this.snapshot;
    if (tree) return tree;
    throw treeError ?? this.unconfirmed('can no longer be read');
  }

  /** The length of `dp` density-independent pixels. */
  px(dp: number): number {
    return (dp * this.snapshot.display.density) / 160;
  }

  async tap(point: Point, { times = 1, holdMs = SLIDER_HOLD_MS } = {}): Promise<void> {
    const { fingers, signal, touch } = this.context;
    const display = this.snapshot.display.id;
    for (let done = 0; done < times; done++) {
      if (done > 0) await sleep(TAP_GAP_MS, signal);
      await this.#beginTouch();
      await touch(() => tap(fingers, { display, point: this.#onDisplay(point), holdMs }, signal));
    }
  }

  /** Taps an element, and reads the screen. */
  async press(element: Element, times = 1): Promise<void> {
    if (!element.point) {
      const cause = `${describeElement(element)} is covered`;
      throw new ThumbwrightError('COVERED', cause, 'Scroll it clear, or close what is over it.');
    }
    await this.tap(element.point, { times, holdMs: 0 });
    await this.read();
  }

  async drag({ from, to }: Line): Promise<void> {
    const { fingers, signal, touch } = this.context;
    const line = { from: this.#onDisplay(from), to: this.#onDisplay(to) };
    const press = { display: this.snapshot.display.id, ...line, durationMs: 300 };
    await this.#beginTouch();
    await touch(() => drag(fingers, press, signal));
  }

  /** Reads the screen once it has settled. Returns whether the widget is on it. */
  async read(): Promise<boolean> {
    const { perception, signal } = this.context;
    const options = { reuse: 'none', settle: true, signal } as const;
    this.snapshot = await perception.screens.read(this.snapshot.display.id, options);
    this.#isStale = false;
    const found = this.findAgain(this.element);
    this.element = found ?? this.element;
    return found !== undefined;
  }

  /** An element's name may hold its value, and then it gets a new ref at each change. */
  findAgain({ ref, role, id, label, bounds }: Element): Element | undefined {
    // A date or time picker may lie just where its middle wheel does.
    const alike = this.snapshot.elements.filter(
      (each) => each.role === role && (role !== 'picker' || each.label === label),
    );
    const isInPlace = (each: Element): boolean =>
      containsPoint(each.bounds, centerOf(bounds)) && containsPoint(bounds, centerOf(each.bounds));
    return (
      alike.find((each) => each.ref === ref) ??
      alike.find((each) => (each.id === id || role === 'picker') && isInPlace(each))
    );
  }

  /** The widget's own point is clear, but a keyboard or a floating button may lie over another part. */
  throwIfCovered(point: Point): void {
    const { elements, window } = this.snapshot;
    const isOver = (other: Element): boolean =>
      other.tappable &&
      other.point !== undefined &&
      !isSettable(other) &&
      containsPoint(other.bounds, point) &&
      !containsPoint(other.bounds, centerOf(this.element.bounds));
    const isUnderCover = window.covers.some(
      ({ kind, bounds }) => kind !== 'window' && containsPoint(bounds, point),
    );
    if (isUnderCover || elements.some(isOver)) throw this.covered();
  }

  covered(): ThumbwrightError {
    const hint = 'Scroll all of it into view, or close what is over it.';
    return new ThumbwrightError('COVERED', `${this.name} is partly out of reach`, hint);
  }

  throwIfOutOfTime(): void {
    if (performance.now() < this.#end) return;
    const cause = `${this.name} was not set within ${MAX_SEARCH_MS / 1000} s`;
    throw new ThumbwrightError('TIMEOUT', cause, 'Set it again to go on from where it stands.');
  }

  /** `exists` completes "it has". */
  noSuchValue(text: string, exists: string): ThumbwrightError {
    const cause = `${this.name} has no ${quote(text, 60)}; it has ${exists}`;
    return new ThumbwrightError('NOT_FOUND', cause, 'Give one of its values.');
  }

  mismatch(text: string, held: string): ThumbwrightError {
    const cause = `${this.name} holds ${quote(held, 60)}, not ${quote(text, 60)}`;
    return new ThumbwrightError('TEXT_MISMATCH', cause, 'The app may limit or undo the choice.');
  }

  unconfirmed(what: string): ThumbwrightError {
    return new ThumbwrightError(
      'UNCONFIRMED',
      `${this.name} ${what}`,
      'Observe, and go on with tap.',
    );
  }

  /** The call was allowed for one app, so no input follows once another is in front. */
  async throwIfAppLeft(): Promise<void> {
    const { perception, signal } = this.context;
    const { window } = this.#isStale
      ? await perception.screens.state(this.snapshot.display.id, signal)
      : this.snapshot;
    if (window.app === this.#app) return;
    if (this.#isStale) await this.read();
    throw this.unconfirmed('was left for another app');
  }

  async #beginTouch(): Promise<void> {
    await this.throwIfAppLeft();
    this.touched = this.#isStale = true;
  }

  #onDisplay({ x, y }: Point): Point {
    const { width, height } = this.snapshot.display;
    const within = (value: number, size: number): number =>
      Math.min(Math.max(Math.round(value), 0), size - 1);
    return { x: within(x, width), y: within(y, height) };
  }
}

export function listValues(values: readonly string[]): string {
  const shown = values.slice(0, MAX_LISTED).map((value) => quote(value, 40));
  const more = values.length - shown.length;
  return (
    shown.join(', ') + (more > 0 ? ` and ${more} more, to ${quote(values.at(-1) ?? '', 40)}` : '')
  );
}
