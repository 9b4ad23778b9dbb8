import type { Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { consumeFault } from '../faults.ts';
import { exactUptime } from '../system/clock.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import { rgbaOf, type Frame } from '../system/screen-capture.ts';
import type { Size } from '../ui/rect.ts';
import { bareConfig, Encoder, splitConfig } from './encoder.ts';

const VSYNC_MS = 16;
const REPEAT_MS = 100;
/** A phone repeats an unchanged frame ten times, which would only cost time here. */
const REPEATS = 2;

/** Servers before 4.0 round the size to eights, and later ones to what the encoder asks for. */
export function videoSize({ width, height }: Size, maxSize: number, major: number): Size {
  const step = major >= 4 ? 2 : 8;
  const scale = Math.min(1, (maxSize || Infinity) / Math.max(width, height));
  const fit = (side: number): number => Math.floor(Math.round(side * scale) / step) * step;
  return { width: fit(width), height: fit(height) };
}

function uint32s(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32BE(value, 4 * index);
  return bytes;
}

export interface Capture {
  phone: Phone;
  display: Display;
  major: number;
  maxSize: number;
  maxFps: number;
}

/** Writes a display to the video socket: a frame for each change, and a new size when it turns. */
export class VideoStream {
  /** The size that touches must name, and the size of the display that it shows. */
  mapping?: { video: Size; display: Size };
  private readonly capture: Capture;
  private readonly socket: Writable;
  private readonly signal: AbortSignal;
  private readonly backlog: Buffer[] = [];

  constructor(capture: Capture, socket: Writable, signal: AbortSignal) {
    this.capture = capture;
    this.socket = socket;
    this.signal = signal;
  }

  async run(): Promise<void> {
    const { phone, display, major, maxSize } = this.capture;
    this.send(Buffer.from('h264'));
    while (!this.signal.aborted) {
      const video = videoSize(display.size, maxSize, major);
      if (major >= 4) this.send(uint32s(2 ** 31, video.width, video.height));
      else if (!this.mapping) this.send(uint32s(video.width, video.height));
      this.mapping = { video, display: display.size };
      const encoder = new Encoder(display.size, video);
      const releaseMirror = phone.addMirror('scrcpy', video);
      try {
        await this.encodeUntilReshaped(encoder, video);
      } finally {
        releaseMirror();
        encoder.stop();
      }
    }
  }

  private async encodeUntilReshaped(encoder: Encoder, video: Size): Promise<void> {
    const { phone, display, maxFps } = this.capture;
    const shapeOf = (): string => JSON.stringify([display.size, display.rotation]);
    const shape = shapeOf();
    let last: { frame: Frame; pts: number; repeats: number } | undefined;
    let configured = false;
    let composing = false;
    while (!this.signal.aborted && shapeOf() === shape) {
      const frame = phone.screenCapture.capture(display);
      const now = Math.floor(exactUptime() * 1000);
      const sinceMs = (now - (last?.pts ?? 0)) / 1000;
      const before = last;
      if (frame !== last?.frame) {
        // A change reaches the screen one refresh after it was made.
        composing = !composing;
        if (!composing && sinceMs >= 1000 / maxFps) last = { frame, pts: now, repeats: 0 };
      } else if (last.repeats < REPEATS && sinceMs >= REPEAT_MS) {
        last = { frame, pts: last.pts + REPEAT_MS * 1000, repeats: last.repeats + 1 };
      }
      if (last && last !== before) {
        const unit = await encoder.encode(await rgbaOf(frame));
        const parts = unit && splitConfig(unit);
        if (!configured) this.sendPacket('config', 0, parts?.config ?? bareConfig(video));
        configured = true;
        if (parts)
          this.sendPacket(parts.config.length > 0 ? 'key' : 'delta', last.pts, parts.picture);
      }
      if (consumeFault(phone.faults, 'scrcpyOversizedPacket')) this.send(uint32s(0, 0, 2 ** 31));
      this.send();
      await setTimeout(VSYNC_MS);
    }
  }

  private sendPacket(kind: 'config' | 'key' | 'delta', pts: number, data: Buffer): void {
    const flags = { config: 2 ** 31, key: 2 ** 30, delta: 0 }[kind];
    const high = (this.capture.major >= 4 ? flags / 2 : flags) + Math.floor(pts / 2 ** 32);
    this.send(uint32s(high, pts % 2 ** 32, data.length), data);
  }

  private send(...parts: Buffer[]): void {
    this.backlog.push(...parts);
    if (this.capture.phone.faults.scrcpyStalls || this.backlog.length === 0) return;
    const bytes = Buffer.concat(this.backlog.splice(0));
    if (this.socket.writable) this.socket.write(bytes);
  }
}
