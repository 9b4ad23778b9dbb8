// Turns a NumberPicker. It shows three values at a time, and never its range.
import { centerOf, quote, sizeOf, sleep, type Element } from '@thumbwright/core';
import { wheelIn, type Wheel } from '@thumbwright/ui-tree';
import { listValues, type Control } from './control.ts';
import { fold, isSameValue, monthNamed, quantityOf } from './words.ts';

/** The most values that pass between two reads. */
const MAX_STRIDE = 60;

/** A little more than a wheel takes to turn by one value. */
const TURN_MS = 350;
/** What a dump waits before it reads. The slide of a wheel takes 800 ms. */
const IDLE_MS = 1000;
const SLOP_DP = 8;

/** Places a wheel's values on a number line. */
type Scale = (text: string) => number | undefined;

export class WheelTurner {
  readonly #control: Control;
  #element: Element;
  /** A wheel that was let go between two values slides on to one of them, and sends no event until it does. */
  #mayDrift = false;

  constructor(control: Control, element: Element) {
    this.#control = control;
    this.#element = element;
  }

  get wheel(): Wheel {
    const control = this.#control;
    const element = control.findAgain(this.#element);
    const wheel = element && wheelIn(control.tree, element);
    if (!element || !wheel) throw control.unconfirmed('shows no wheel that can be read');
    this.#element = element;
    return wheel;
  }

  /** Throws NOT_FOUND, with the wheel turned back, if it has no such value. */
  async set(text: string): Promise<string> {
    const { value: first } = this.wheel;
    const exists = await this.turnTo(text);
    if (exists === undefined) return this.wheel.value;
    if ((await this.turnTo(first)) === undefined) throw this.#control.noSuchValue(text, exists);
    throw this.#control.mismatch(text, this.wheel.value);
  }

  /** Returns nothing once the wheel shows the value, and otherwise says what values it has. */
  async turnTo(text: string): Promise<string | undefined> {
    if (isSameValue(this.wheel.value, text)) return undefined;
    for (;;) {
      if (this.wheel.isCut) throw this.#control.covered();
      const scale = scaleOf(this.wheel);
      const exists = await (scale ? this.#count(text, scale) : this.#search(text));
      if (exists !== undefined || !this.#mayDrift) return exists;
      const { value } = this.wheel;
      await sleep(TURN_MS, this.#control.context.signal);
      await this.#control.read();
      this.#mayDrift = false;
      if (this.wheel.value === value) return undefined;
    }
  }

  /** Counts the way to a value. It never goes round an end, which would carry into the next wheel. */
  async #count(text: string, scale: Scale): Promise<string | undefined> {
    const wanted = scale(text);
    const ends = new Map<number, string>();
    const range = (): string => {
      const [least, most] = [ends.get(-1), ends.get(1)].map((end) => end && quote(end, 40));
      if (least && most) return `${least} to ${most}`;
      return least ? `values from ${least}` : `values up to ${most}`;
    };
    let furthest: number | undefined;
    for (let stride = MAX_STRIDE; ;) {
      this.#control.throwIfOutOfTime();
      const { value, previous, next } = this.wheel;
      const at = scale(value);
      if (at === undefined) return this.#search(text);
      if (at === wanted) return undefined;
      const [before, after] = [previous, next].map((button) => scale(button?.value ?? ''));
      const rising = isRising(before, at, after) ? 1 : -1;
      const sides = new Map([
        [rising, next],
        [-rising, previous],
      ]);
      for (const [way, button] of sides) {
        const beside = scale(button?.value ?? '');
        if (beside !== undefined && (beside - at) * way > 0) continue;
        if (button && beside === undefined) return this.#search(text);
        ends.set(way, value);
        if (button?.value) ends.set(-way, button.value);
      }
      if (wanted === undefined) {
        return `values such as ${listValues([previous?.value, value, next?.value].flatMap((each) => each ?? []))}`;
      }
      const way = Math.sign(wanted - at);
      const isPast = ([side, end]: [number, string]): boolean =>
        (wanted - (scale(end) ?? wanted)) * side > 0;
      if ([...ends].some(isPast)) return range();
      const neighbour = sides.get(way)?.value ?? '';
      const step = Math.abs((scale(neighbour) ?? at) - at);
      const distance = Math.abs(wanted - at) / step;
      if (distance < 1 - 1e-6) return `${quote(value, 40)} and then ${quote(neighbour, 40)}`;
      // After going round an end, the way back is halved each time until that end is in sight.
      const isRound = furthest !== undefined && (at - furthest) * way < 0;
      const count = isRound ? stride : Math.min(Math.floor(distance + 1e-6), stride);
      await this.#turn((isRound ? -way : way) * rising * count);
      const landed = scale(this.wheel.value) ?? at;
      if (landed === at && count === 1) throw this.#control.mismatch(text, value);
      const gone = ((landed - at) * way) / step;
      if (!isRound && (gone < 0 || furthest !== undefined)) furthest = at;
      if ((landed - wanted) * way > 0) furthest = undefined;
      const isExact =
        count > 2 ? gone > count / 3 && gone < 2 * count : Math.abs(gone - count) < 1e-6;
      if (!isExact) stride = Math.max(count > 2 ? 2 : 1, count >> 1);
    }
  }

  /** Looks for a name down the wheel and then up it, two at a time so that the reads overlap. */
  async #search(text: string): Promise<string | undefined> {
    let seen = [this.wheel.value];
    for (const way of [1, -1]) {
      const passed = new Set<string>();
      for (;;) {
        this.#control.throwIfOutOfTime();
        const { value, previous, next } = this.wheel;
        if (isSameValue(value, text)) return undefined;
        const shown = [previous?.value, value, next?.value].flatMap((each) => each ?? []);
        seen = [
          ...new Set(
            way > 0
              ? [...(seen.length > 1 ? seen : []), ...shown]
              : [...shown.filter((each) => !seen.includes(each)), ...seen],
          ),
        ];
        const beside = [previous, next].findIndex(
          (button) => isSameValue(button?.value ?? '', text) && button?.value !== undefined,
        );
        const ahead = way > 0 ? next : previous;
        if (passed.has(value) && beside >= 0) throw this.#control.mismatch(text, value);
        if (passed.has(value)) return listValues(seen);
        if (beside < 0 && !ahead) break;
        passed.add(value);
        await this.#turn(beside >= 0 ? 2 * beside - 1 : way * (ahead?.value === undefined ? 1 : 2));
        // The oldest themes keep both buttons at an end.
        if (beside < 0 && this.wheel.value === value) break;
      }
      if (way > 0 && this.wheel.previous?.value !== undefined)
        await this.#turn(-Math.min(seen.length - 2, MAX_STRIDE));
    }
    return listValues(seen);
  }

  /** Turns by so many values, to the next ones if the number is positive, and reads the screen. */
  async #turn(values: number): Promise<void> {
    const control = this.#control;
    const button = values > 0 ? this.wheel.next : this.wheel.previous;
    if (!button || values === 0) return;
    const from = centerOf(button.bounds);
    control.throwIfCovered(from);
    this.#mayDrift = true;
    if (button.value === undefined) {
      await control.tap(from, { times: Math.abs(values), holdMs: 0 });
    } else if (Math.abs(values) === 1) {
      // A wheel ignores a press that lasts 100 ms.
      await control.tap(from, { holdMs: 0 });
      // A tap during the turn leaves a scroller running, which takes a step back at the next redraw.
      await sleep(TURN_MS, control.context.signal);
    } else {
      // A wheel keeps the finger however far it goes.
      const { height } = control.snapshot.display;
      const row = sizeOf(this.#element.bounds).height / 3;
      const room = Math.max(row, values > 0 ? from.y - 0.1 * height : 0.9 * height - from.y);
      const length = row * Math.abs(values) * (Math.abs(values) > 5 ? 0.9 : 1);
      const drags = Math.ceil(length / room);
      const to = {
        x: from.x,
        y: from.y - Math.sign(values) * (length / drags + control.px(SLOP_DP)),
      };
      for (let done = 0; done < drags; done++) await control.drag({ from, to });
    }
    const sentAt = performance.now();
    await control.read();
    // A dump that has waited for the screen to be idle was taken after the slide.
    if (!control.snapshot.live && performance.now() - sentAt >= IDLE_MS) this.#mayDrift = false;
  }
}

/** Undefined unless the values in sight are all numbers of one unit, or all months. */
function scaleOf({ value, previous, next }: Wheel): Scale | undefined {
  const shown = [
    value,
    ...[previous, next].flatMap((button) => (button ? (button.value ?? '') : [])),
  ];
  if (shown.length < 2) return undefined;
  const unit = quantityOf(value)?.unit;
  const byNumber: Scale = (text) => {
    const quantity = quantityOf(text);
    return quantity?.unit === '' || quantity?.unit === unit ? quantity?.amount : undefined;
  };
  const byMonth: Scale = (text) =>
    monthNamed(text) ?? (/^\d+$/.test(fold(text)) ? Number(text) : undefined);
  if (shown.every((text) => monthNamed(text) !== undefined)) return byMonth;
  return shown.every((text) => quantityOf(text)?.unit === unit && byNumber(text) !== undefined)
    ? byNumber
    : undefined;
}

/** Where a wheel wraps, as in 9, 10, 1, two of the three steps still show its direction. */
function isRising(before: number | undefined, at: number, after: number | undefined): boolean {
  if (before === undefined) return after === undefined || after > at;
  if (after === undefined) return at > before;
  return Math.sign(at - before) + Math.sign(after - at) + Math.sign(before - after) > 0;
}
