import { setTimeout as pause } from 'node:timers/promises';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import type { Size } from '../ui/rect.ts';

export const MIRROR_NAME = 'thumbwright-capture';

const KEEP_MS = 30_000;

interface Mirror {
  ready: Promise<unknown>;
  readyAt: number;
  release: () => void;
  expiry?: NodeJS.Timeout;
}

/** The virtual displays through which the agent sees pixels. Each is kept for a while after a use. */
export class Mirrors {
  private readonly phone: Phone;
  private readonly mirrors = new Map<string, Mirror>();

  constructor(phone: Phone) {
    this.phone = phone;
  }

  /** Makes the mirror unless it is there. It has a picture from `readyAt`. */
  use(display: Display, size: Size): Pick<Mirror, 'ready' | 'readyAt'> {
    const { timings } = this.phone;
    const key = `${display.id} ${size.width}x${size.height}`;
    const makeMs = timings.newMirrorFrameMs - timings.warmMirrorFrameMs;
    const mirror: Mirror = this.mirrors.get(key) ?? {
      ready: makeMs > 0 ? pause(makeMs) : Promise.resolve(),
      readyAt: performance.now() + makeMs,
      release: this.phone.addMirror(MIRROR_NAME, size),
    };
    clearTimeout(mirror.expiry);
    mirror.expiry = setTimeout(() => this.drop(key), KEEP_MS).unref();
    this.mirrors.set(key, mirror);
    return mirror;
  }

  close(): void {
    for (const key of this.mirrors.keys()) this.drop(key);
  }

  private drop(key: string): void {
    clearTimeout(this.mirrors.get(key)?.expiry);
    this.mirrors.get(key)?.release();
    this.mirrors.delete(key);
  }
}
