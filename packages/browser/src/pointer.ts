import {
  Queue,
  type Point,
  type Stroke,
  type TouchEvent,
  type TouchSink,
  type Track,
} from '@thumbwright/core';
import { MOUSE, type Tick } from './browser.ts';
import type { Page } from './page.ts';
import { choicesPrompt, rowAt } from './prompts.ts';
import { runCommand } from './script.ts';
import { repeatTicks, strokeTicks, trackTicks } from './ticks.ts';

/** `auto` uses the mouse, except for fingers that are held, where the browser can hold them. */
export type PointerMode = 'auto' | 'mouse' | 'touch';

/** Plays touches on a page. */
export class Pointer implements TouchSink {
  readonly fingers: number;
  /** When true, drags arrive whole. Only a whole drag shows whether it is meant to scroll. */
  readonly slow: boolean;
  readonly #page: Page;
  readonly #holdsByTouch: boolean;
  readonly #strokesByTouch: boolean;
  readonly #queue = new Queue();

  constructor(page: Page, mode: PointerMode) {
    this.#page = page;
    const { touch } = page.browser;
    this.#holdsByTouch = touch === 'held' && mode !== 'mouse';
    this.#strokesByTouch = touch !== 'none' && mode === 'touch';
    this.fingers = this.#holdsByTouch ? 10 : this.#strokesByTouch ? 0 : 1;
    this.slow = !(this.#holdsByTouch && this.#strokesByTouch);
  }

  send({ action, finger, point }: TouchEvent, signal?: AbortSignal): Promise<void> {
    if (action === 'down') this.#page.throwIfPromptOpen();
    return this.#hold([{ ms: 0, events: [{ action, pointer: finger, point }] }], signal);
  }

  readonly glide = (_display: number, tracks: Track[], signal?: AbortSignal): Promise<void> =>
    this.#hold(trackTicks(tracks), signal);

  readonly stroke = (stroke: Stroke, signal?: AbortSignal): Promise<void> =>
    this.#queue.run(() => this.#stroke(stroke, signal), signal);

  readonly repeat = (tap: Stroke, count: number, signal?: AbortSignal): Promise<void> =>
    this.#queue.run(() => this.#stroke(tap, signal, repeatTicks(tap, count)), signal);

  #hold(ticks: Tick[], signal?: AbortSignal): Promise<void> {
    return this.#queue.run(() => this.#play(ticks, this.#holdsByTouch, signal), signal);
  }

  async #stroke(
    stroke: Stroke,
    signal?: AbortSignal,
    ticks = strokeTicks(stroke, 1),
  ): Promise<void> {
    const page = this.#page;
    const { browser, prompt } = page;
    const viewport = await page.viewport(signal);
    const { scale, left, top } = viewport;
    const { from, to } = stroke;
    const at = { x: from.x / scale + left, y: from.y / scale + top };
    const by = { x: (from.x - to.x) / scale, y: (from.y - to.y) / scale };
    if (by.x === 0 && by.y === 0) {
      if (prompt) {
        const act = rowAt(prompt, viewport, at)?.act;
        return act && page.answer(act, signal);
      }
      const choices = await runCommand(browser, 'choicesAt', [at.x, at.y], signal);
      if (choices) return void (page.prompt = choicesPrompt(browser, choices));
      // A dialog that opened after the last reading must not be answered unseen.
      if (choices === undefined) await page.read(false, signal);
    }
    page.throwIfPromptOpen();
    const straight = (by.x === 0) !== (by.y === 0);
    const axis = by.x === 0 ? 'y' : 'x';
    if (
      !this.#strokesByTouch &&
      straight &&
      (await runCommand(browser, 'scrollsAt', [at.x, at.y, axis], signal))
    ) {
      return browser.wheel(toCss(from, scale), by, signal);
    }
    try {
      await this.#play(ticks, this.#strokesByTouch, signal);
    } catch (error) {
      const lift: Tick = { ms: 0, events: [{ action: 'cancel', pointer: 1, point: to }] };
      await this.#play([lift], this.#strokesByTouch).catch(() => undefined);
      throw error;
    }
  }

  async #play(ticks: Tick[], touch: boolean, signal?: AbortSignal): Promise<void> {
    const { scale } = await this.#page.viewport(signal);
    const inCss = ticks.map(({ ms, events }) => ({
      ms,
      events: events.map(({ pointer, point, ...event }) => ({
        ...event,
        pointer: touch ? pointer : MOUSE,
        point: toCss(point, scale),
      })),
    }));
    await this.#page.browser.point(inCss, signal);
  }
}

function toCss({ x, y }: Point, scale: number): Point {
  return { x: x / scale, y: y / scale };
}
