import { setTimeout as pause } from 'node:timers/promises';
import type { Display } from '../system/display.ts';
import { keyNamed, metaOf } from '../system/keycodes.ts';
import type { Phone } from '../system/phone.ts';
import { LONG_PRESS_MS } from '../system/touchscreen.ts';
import {
  badArgument,
  displayIn,
  listIn,
  MAX_DURATION_MS,
  numberIn,
  textIn,
  type Fields,
  type Job,
} from './request.ts';

const REPEAT_MS = 50;
const DOUBLE_PRESS_GAP_MS = 40;
const SOURCES = ['keyboard', 'dpad', 'gamepad'];
const LAST_AXIS = 63;

interface HeldKey {
  display: Display;
  source: string;
  repeat: number;
}

/** Injects the agent's key and joystick events. */
export class KeyInjector {
  private readonly phone: Phone;
  private readonly held = new Map<string, HeldKey>();
  private repeating?: { key: string; timer: NodeJS.Timeout };
  private stick?: { display: Display; axes: Record<number, number> };

  constructor(phone: Phone) {
    this.phone = phone;
  }

  async key(job: Job): Promise<void> {
    const { fields, signal } = job;
    const keys = listIn(fields, 'codes', 10).map((code) => {
      const known = numberIn({ code }, 'code', 1, 999);
      return keyNamed(String(known), this.phone.api) ?? 'UNKNOWN';
    });
    const source = textIn(fields, 'source');
    if (!SOURCES.includes(source)) throw badArgument('source must be keyboard, dpad or gamepad');
    const holdMs = numberIn(fields, 'holdMs', 0, MAX_DURATION_MS);
    const display = displayIn(this.phone, fields);
    const { action } = fields;
    const down = (): void => {
      job.sent = true;
      for (const key of keys) this.down(key, display, source);
    };
    const up = (): void => {
      for (const key of keys.toReversed()) this.up(key);
    };
    const press = async (): Promise<void> => {
      up();
      down();
      try {
        if (holdMs > 0) await pause(holdMs, undefined, { signal });
        const last = keys.at(-1) ?? '';
        if (action === 'long_press' && this.held.get(last)?.repeat === 0) this.repeat(last);
      } finally {
        up();
      }
    };
    if (action === 'down') down();
    else if (action === 'up') {
      // An earlier run may have died with the key down.
      for (const key of keys)
        if (!this.held.has(key)) this.held.set(key, { display, source, repeat: 0 });
      up();
    } else if (action === 'press' || action === 'long_press') await press();
    else if (action === 'double_press') {
      await press();
      await pause(DOUBLE_PRESS_GAP_MS, undefined, { signal });
      await press();
    } else throw badArgument('action must be press, long_press, double_press, down or up');
  }

  axes({ fields }: Job): void {
    const given = (fields.axes ?? {}) as Fields;
    const display = displayIn(this.phone, fields);
    const axes = { ...this.stick?.axes };
    for (const name of Object.keys(given)) {
      axes[numberIn({ axis: Number(name) }, 'axis', 0, LAST_AXIS)] = numberIn(given, name, -1, 1);
    }
    this.stick = { display, axes };
    this.phone.keys.moveAxes(display, axes);
  }

  releaseAll(): void {
    for (const key of [...this.held.keys()].toReversed()) this.up(key);
    const { stick } = this;
    this.stick = undefined;
    if (!stick || Object.values(stick.axes).every((value) => value === 0)) return;
    const centred = Object.keys(stick.axes).map((axis) => [axis, 0]);
    this.phone.keys.moveAxes(stick.display, Object.fromEntries(centred) as Record<number, number>);
  }

  /** A process that is killed sends nothing more. */
  discardState(): void {
    clearTimeout(this.repeating?.timer);
    this.held.clear();
    this.stick = undefined;
  }

  private down(key: string, display: Display, source: string): void {
    if (this.held.has(key)) return;
    const held = [...this.held.keys()];
    this.held.set(key, { display, source, repeat: 0 });
    this.phone.keys.inject(display, { action: 'down', key, source, meta: this.meta(), held });
    this.repeatIn(LONG_PRESS_MS, key);
  }

  private up(key: string): void {
    const held = this.held.get(key);
    if (!held) return;
    this.held.delete(key);
    if (this.repeating?.key === key) clearTimeout(this.repeating.timer);
    const { display, source } = held;
    this.phone.keys.inject(display, { action: 'up', key, source, meta: this.meta() });
  }

  /** As on a keyboard, only the last key to go down repeats. */
  private repeatIn(ms: number, key: string): void {
    clearTimeout(this.repeating?.timer);
    this.repeating = { key, timer: setTimeout(() => this.repeat(key), ms).unref() };
  }

  private repeat(key: string): void {
    const held = this.held.get(key);
    if (!held) return;
    const repeat = ++held.repeat;
    const input = { key, source: held.source, meta: this.meta(), repeat, longPress: repeat === 1 };
    this.phone.keys.inject(held.display, { action: 'down', ...input });
    this.repeatIn(REPEAT_MS, key);
  }

  private meta(): number {
    return metaOf([...this.held.keys()]);
  }
}
