import { setTimeout } from 'node:timers/promises';
import { uptime } from '../system/clock.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import type { Motion } from '../system/touch.ts';
import {
  bad,
  displayIn,
  listIn,
  LONGEST_MS,
  numberIn,
  Refused,
  type Fields,
  type Job,
} from './request.ts';

const MOST_FINGERS = 10;
const STEP_MS = 8;
const FAR = 100_000;

interface Point {
  x: number;
  y: number;
}

interface Track {
  /** The host's number for it, or an object that stands for a finger with none. */
  finger: unknown;
  points: (Point & { atMs: number })[];
  hold: boolean;
  phase: 'waiting' | 'down' | 'done';
}

const pointIn = (fields: Fields): Point => ({
  x: numberIn(fields, 'x', -FAR, FAR),
  y: numberIn(fields, 'y', -FAR, FAR),
});

function trackIn(fields: Fields): Track {
  let atMs = 0;
  const points = listIn<Fields>(fields, 'points', 100_000).map((point) => {
    atMs = numberIn(point, 'atMs', atMs, LONGEST_MS);
    return { ...pointIn(point), atMs };
  });
  const named = fields.finger !== undefined;
  const hold = fields.hold === true;
  if (hold && !named) throw bad('a track that holds must name its finger');
  return {
    finger: named ? numberIn(fields, 'finger', 0, FAR) : {},
    points,
    hold,
    phase: 'waiting',
  };
}

function placeAt({ points }: Track, ms: number): Point | undefined {
  const index = points.findLastIndex(({ atMs }) => atMs <= ms);
  const [from, to] = [points[index], points[index + 1]];
  if (!from || !to) return from;
  const share = (ms - from.atMs) / (to.atMs - from.atMs);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The agent's fingers. They share one display and one down time. */
export class Fingers {
  private readonly phone: Phone;
  private readonly down = new Map<unknown, Point & { pointer: number }>();
  private display?: Display;
  private downTime = 0;

  constructor(phone: Phone) {
    this.phone = phone;
  }

  touch(job: Job): void {
    const { fields } = job;
    const finger = numberIn(fields, 'finger', 0, FAR);
    const at = pointIn((fields.point ?? {}) as Fields);
    const { action } = fields;
    if (action === 'down') {
      if (this.down.has(finger)) throw new Refused('FINGER_DOWN', `finger ${finger} is down`);
      this.checkRoom(displayIn(this.phone, fields), 1);
      this.land(finger, at);
    } else if (action === 'move' || action === 'up' || action === 'cancel') {
      if (!this.down.has(finger)) {
        throw new Refused('FINGER_NOT_DOWN', `finger ${finger} is not down`);
      }
      this.send(finger, action, at);
    } else throw bad('action must be down, move, up or cancel');
  }

  /** `midway` runs between steps. */
  async play(job: Job, midway: () => void): Promise<void> {
    const tracks = listIn<Fields>(job.fields, 'tracks', MOST_FINGERS).map(trackIn);
    if (new Set(tracks.map(({ finger }) => finger)).size < tracks.length) {
      throw bad('two tracks name one finger');
    }
    const landing = tracks.filter(({ finger }) => !this.down.has(finger));
    this.checkRoom(displayIn(this.phone, job.fields), landing.length);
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
  forget(): void {
    this.down.clear();
  }

  private step(tracks: Track[], ms: number, job: Job): void {
    for (const track of tracks.filter(({ phase }) => phase !== 'done')) {
      const at = placeAt(track, ms);
      if (!at) continue;
      if (!this.down.has(track.finger)) this.land(track.finger, track.points[0] ?? at);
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

  private checkRoom(display: Display, more: number): void {
    if (this.down.size > 0 && this.display !== display) {
      throw new Refused('FINGER_DOWN', `a finger is down on display ${this.display?.id}`);
    }
    if (this.down.size + more > MOST_FINGERS) {
      throw new Refused('FINGER_DOWN', `no more than ${MOST_FINGERS} fingers can be down`);
    }
    this.display = display;
  }

  private land(finger: unknown, { x, y }: Point): void {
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
    const joins = this.down.size > 1;
    if (action === 'up' || action === 'cancel') this.down.delete(finger);
    const { downTime, phone } = this;
    const eventTime = action === 'down' && !joins ? downTime : uptime();
    phone.touchscreen.inject(this.display, { action, ...held, downTime, eventTime }, joins);
  }
}
