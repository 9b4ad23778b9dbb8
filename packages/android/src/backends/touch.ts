import {
  ThumbwrightError,
  type Point,
  type Stroke,
  type TouchEvent,
  type TouchSink,
  type Track,
} from '@thumbwright/core';
import type { InputTouch } from '../input/touch.ts';
import type { Change } from '../journal/format.ts';
import type { Journal } from '../journal/journal.ts';
import { ADB_ROUTE, type InputRouter, type Route } from './input-router.ts';

const MAX_FINGERS = 10;

/** Routes touches. Android ties a touch to its source, so a held finger keeps its route. */
export class RoutedTouch implements TouchSink {
  cancelledLeftover = false;
  readonly #router: InputRouter;
  readonly #adb: InputTouch;
  readonly #journal: Journal;
  /** The route and the fingers of each display that has fingers down. */
  readonly #held = new Map<number, { route: Route; fingers: Set<number> }>();

  constructor(router: InputRouter, adb: InputTouch, journal: Journal) {
    this.#router = router;
    this.#adb = adb;
    this.#journal = journal;
  }

  get fingers(): number {
    return this.#inUse === 'adb' ? this.#adb.fingers : MAX_FINGERS;
  }

  get slow(): boolean {
    return this.#inUse === 'adb' && this.#adb.slow;
  }

  /** scrcpy has no pacing of its own, and is quick enough to be paced from here. */
  get stroke(): TouchSink['stroke'] {
    if (this.#inUse === 'scrcpy') return undefined;
    return (stroke: Stroke, signal) => {
      this.cancelledLeftover = false;
      return this.#router.send(stroke.display, signal, (route) =>
        route.name === 'agent'
          ? route.send({ kind: 'stroke', ...stroke }, signal)
          : this.#strokeOverAdb(stroke, signal),
      );
    };
  }

  get glide(): TouchSink['glide'] {
    if (this.#inUse !== 'agent') return undefined;
    return (display, tracks: Track[], signal) =>
      this.#router.sendVia(this.#routeOf(display), async (route) => {
        if (route.name !== 'agent') throw lostTouch();
        await route.send(
          { kind: 'gesture', display, tracks: tracks.map((track) => ({ ...track, hold: true })) },
          signal,
        );
      });
  }

  async send(event: TouchEvent, signal?: AbortSignal): Promise<void> {
    const { action, display, finger, point } = event;
    this.cancelledLeftover = false;
    const changes: Change[] = [{ kind: 'touch', display, point }];
    const by = (route: Route): Promise<void> =>
      route.name === 'agent'
        ? route.send({ kind: 'touch', ...event }, signal)
        : (route.name === 'scrcpy' ? route.session.touch : this.#adb).send(event, signal);
    const held = this.#held.get(display);
    if (action === 'down' && !held) {
      return this.#router.send(display, signal, async (route) => {
        this.#held.set(display, { route, fingers: new Set([finger]) });
        await this.#journal
          .recordAndSend(changes, () => by(route))
          .catch((error: unknown) => {
            if (error instanceof ThumbwrightError && error.delivery === 'not_sent')
              this.#held.delete(display);
            throw error;
          });
      });
    }
    // A backend that was killed leaves its fingers down, and `input` can end any touch.
    const orphan = action === 'cancel' && !held?.route.alive();
    await this.#router.sendVia(orphan ? ADB_ROUTE : this.#routeOf(display), by);
    if (action === 'down') held?.fingers.add(finger);
    else if (action !== 'move') held?.fingers.delete(finger);
    if (held?.fingers.size) return;
    this.#held.delete(display);
    await this.#journal.eraseAll(changes);
  }

  /** Ends a touch that another process began, whichever backend it used. */
  async cancelLeftover(display: number, point: Point, signal?: AbortSignal): Promise<void> {
    const event = { action: 'cancel', finger: 0, display, point } as const;
    await this.#router.sendVia(ADB_ROUTE, () => this.#adb.send(event, signal));
    this.cancelledLeftover = true;
  }

  /** Journals a swipe on Android 11, as only there does a hang-up leave its finger down. */
  async #strokeOverAdb(stroke: Stroke, signal?: AbortSignal): Promise<void> {
    const play = (): Promise<void> => this.#adb.stroke(stroke, signal);
    if (!this.#adb.slow || stroke.durationMs <= 0) return play();
    const changes: Change[] = [{ kind: 'touch', display: stroke.display, point: stroke.to }];
    await this.#journal.recordAndSend(changes, play);
    await this.#journal.eraseAll(changes);
  }

  get #inUse(): Route['name'] {
    const [held] = this.#held.values();
    return held?.route.name ?? this.#router.expected;
  }

  #routeOf(display: number): Route {
    const route = this.#held.get(display)?.route;
    if (route?.alive()) return route;
    throw lostTouch();
  }
}

function lostTouch(): ThumbwrightError {
  const cause = 'the backend that held the finger has stopped, so the touch was cancelled';
  return new ThumbwrightError('CONNECTION_LOST', cause, 'Put the finger down again.', {
    delivery: 'not_sent',
  });
}
