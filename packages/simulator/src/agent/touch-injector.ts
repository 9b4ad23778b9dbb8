import { setTimeout } from 'node:timers/promises';
import { uptime } from '../system/clock.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import type { Motion } from '../system/touchscreen.ts';
import type { Point } from '../ui/rect.ts';
import {
  badArgument,
  displayIn,
  listIn,
  MAX_DURATION_MS,
  numberIn,
  RequestError,
  type Fields,
  type Job,
} from './request.ts';

const MAX_FINGERS = 10;
const STEP_MS = 8;
const MAX_VALUE = 100_000;

interface Track {
  /** The host's number for the finger, or a unique object when the host gave none. */
  finger: unknown;
  points: (Point & { atMs: number })[];
  hold: boolean;
  phase: 'waiting' | 'down' | 'done';
}

const pointIn = (fields: Fields): Point => ({
  x: numberIn(fields, 'x', -MAX_VALUE, MAX_VALUE),
  y: numberIn(fields, 'y', -MAX_VALUE, MAX_VALUE),
});

function trackIn(fields: Fields): Track {
  let atMs = 0;
  const points = listIn<Fields>(fields, 'points', 100_000).map((point) => {
    atMs = numberIn(point, 'atMs', atMs, MAX_DURATION_MS);
    return { ...pointIn(point), atMs };
  });
  const named = fields.finger !== undefined;
  const hold = fields.hold === true;
  if (hold && !named) throw badArgument('a track that holds must name its finger');
  const finger = named ? numberIn(fields, 'finger', 0, MAX_VALUE) : {};
  return { finger, points, hold, phase: 'waiting' };
}

function pointAt({ points }: Track, ms: number): Point | undefined {
  const index = points.findLastIndex(({ atMs }) => atMs <= ms);
  const [from, to] = [points[index], points[index + 1]];
  if (!from || !to) return from;
  const share = (ms - from.atMs) / (to.atMs - from.atMs);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Injects the agent's touches. All fingers share one display and one down time. */
export class TouchInjector {
  private readonly phone: Phone;
  private readonly down = new Map<unknown, Point & { pointer: number }>();
  private display?: Display;
  private downTime = 0;

  constructor(phone: Phone) {
    this.phone = phone;
  }

  inject(job: Job): void {
    const { fields } = job;
    const finger = numberIn(fields, 'finger', 0, MAX_VALUE);
    const at = pointIn((fields.point ?? {}) as Fields);
    const { action } = fields;
    if (action === 'down') {
      if (this.down.has(finger)) throw new RequestError('FINGER_DOWN', `finger ${finger} is down`);
      this.checkCapacity(displayIn(this.phone, fields), 1);
      this.putDown(finger, at);
    } else if (action === 'move' || action === 'up' || action === 'cancel') {
      if (!this.down.has(finger)) {
        throw new RequestError('FINGER_NOT_DOWN', `finger ${finger} is not down`);
      }
      this.send(finger, action, at);
    } else throw badArgument('action must be down, move, up or cancel');
  }

  /** `midway` runs between steps. */
  async play(job: Job, midway: () => void): Promise<void> {
    const tracks = listIn<Fields>(job.fields, 'tracks', MAX_FINGERS).map(trackIn);
    if (new Set(tracks.map(({ finger }) => finger)).size < tracks.length) {
      throw badArgument('two tracks name one finger');
    }
    const landing = tracks.filter(({ finger }) => !this.down.has(finger));
    this.checkCapacity(displayIn(this.phone, job.fields), landing.length);
    const start = performance.now();
    try {
      for (let ms = 0; ; ms = performance.now() - start) {
        this.step(tracks, ms, job);
        if (tracks.every(({ phase }) => phase === 'done')) return;
        await setTimeout(STEP_MS, undefined, { signal: job.signal });
        midway();
      }
    } catch (error) {
      for (const { finger, phase } of tracks) if (phase === 'down') this.send(finger, 'cancel');
      throw error;
    }
  }

  releaseAll(): void {
    for (const finger of this.down.keys()) this.send(finger, 'cancel');
  }

  /** A process that is killed sends nothing more, so its fingers stay on the screen. */
  discardState(): void {
    this.down.clear();
  }

  private step(tracks: Track[], ms: number, job: Job): void {
    for (const track of tracks.filter(({ phase }) => phase !== 'done')) {
      const at = pointAt(track, ms);
      if (!at) continue;
      if (!this.down.has(track.finger)) this.putDown(track.finger, track.points[0] ?? at);
      track.phase = 'down';
      job.sent = true;
      const was = this.down.get(track.finger);
      if (was?.x !== at.x || was.y !== at.y) this.send(track.finger, 'move', at);
    }
    for (const track of tracks.filter(({ phase }) => phase === 'down')) {
      if (ms < (track.points.at(-1)?.atMs ?? 0)) continue;
      if (!track.hold) this.send(track.finger, 'up');
      track.phase = 'done';
    }
  }

  private checkCapacity(display: Display, more: number): void {
    if (this.down.size > 0 && this.display !== display) {
      throw new RequestError('FINGER_DOWN', `a finger is down on display ${this.display?.id}`);
    }
    if (this.down.size + more > MAX_FINGERS) {
      throw new RequestError('FINGER_DOWN', `no more than ${MAX_FINGERS} fingers can be down`);
    }
    this.display = display;
  }

  private putDown(finger: unknown, { x, y }: Point): void {
    const taken = new Set([...this.down.values()].map(({ pointer }) => pointer));
    let pointer = 0;
    while (taken.has(pointer)) pointer++;
    if (this.down.size === 0) this.downTime = uptime();
    this.down.set(finger, { x, y, pointer });
    this.send(finger, 'down');
  }

  private send(finger: unknown, action: Motion['action'], to?: Point): void {
    const held = this.down.get(finger);
    if (!held || !this.display) return;
    if (to) Object.assign(held, { x: to.x, y: to.y });
    const othersDown = this.down.size > 1;
    if (action === 'up' || action === 'cancel') this.down.delete(finger);
    const { downTime, phone } = this;
    const eventTime = action === 'down' && !othersDown ? downTime : uptime();
    phone.touchscreen.inject(this.display, { action, ...held, downTime, eventTime }, othersDown);
  }
}
