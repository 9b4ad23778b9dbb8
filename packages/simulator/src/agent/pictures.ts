import { setTimeout as pause } from 'node:timers/promises';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import { rgbaOf } from '../system/screen-capture.ts';
import type { Size } from '../ui/rect.ts';
import { shapesOf } from '../ui/shapes.ts';
import { isFading, POLL_MS, type Automation } from './automation.ts';

export const MIRROR_NAME = 'thumbwright-capture';

const THUMBNAIL_EDGE = 400;
const KEEP_LARGE_MS = 5000;
const KEEP_SMALL_MS = 20_000;
const SMALL_PIXELS = 200_000;
const TRANSITION_FACTOR = 3;
const REDRAW_STILL_MS = 250;
const REDRAW_LIMIT_MS = 1000;
const LONGEST_TOAST_MS = 4200;

interface Mirror {
  ready: Promise<unknown>;
  release: () => void;
  expiry?: NodeJS.Timeout;
}

export function scaled({ size }: Display, edge: number): Size {
  const scale = Math.min(1, edge / Math.max(size.width, size.height));
  const scaledSide = (length: number): number => Math.max(1, Math.round(length * scale));
  return { width: scaledSide(size.width), height: scaledSide(size.height) };
}

/** The agent's frames and thumbnails. It compares what is drawn, which spares painting it. */
export class Pictures {
  private readonly phone: Phone;
  private readonly automation: Automation;
  private readonly mirrors = new Map<string, Mirror>();
  private kept?: { display: Display; drawing: string; at: number; ready: Promise<unknown> };

  constructor(phone: Phone, automation: Automation) {
    this.phone = phone;
    this.automation = automation;
  }

  async jpeg(display: Display, size: Size, quality: number): Promise<Buffer> {
    const { realistic, timings, screenCapture } = this.phone;
    const ready = this.mirror(display, size);
    if (realistic) await ready;
    const frame = screenCapture.capture(display);
    const raw = { ...display.size, channels: 4 } as const;
    const encoding = realistic && pause(timings.warmMirrorFrameMs);
    const { default: sharp } = await import('sharp');
    const picture = sharp(await rgbaOf(frame), { raw }).resize({ ...size, fit: 'fill' });
    const [jpeg] = await Promise.all([picture.jpeg({ quality }).toBuffer(), encoding]);
    return jpeg;
  }

  keep(display: Display): void {
    const drawing = this.drawing(display);
    const ready = this.mirror(display, scaled(display, THUMBNAIL_EDGE));
    this.kept =
      drawing === undefined ? undefined : { display, drawing, at: performance.now(), ready };
  }

  /** An input that is watched waits for the kept picture. */
  async beforeInput(): Promise<void> {
    await this.kept?.ready;
  }

  /** False at the deadline. Only a transition or a fade is large enough to be waited for so long. */
  async awaitStill(
    display: Display,
    { ms, deadline }: { ms: number; deadline: number },
    signal: AbortSignal,
  ): Promise<boolean> {
    const { phone } = this;
    if (!phone.realistic && !isFading(phone)) return true;
    const transitionEnd = performance.now() + TRANSITION_FACTOR * ms;
    await this.mirror(display, scaled(display, THUMBNAIL_EDGE));
    let reference = { drawing: this.drawing(display), at: performance.now() };
    let largeMotionAt = -Infinity;
    for (;;) {
      await pause(POLL_MS, undefined, { signal });
      const [drawing, now] = [this.drawing(display), performance.now()];
      if (drawing !== reference.drawing) {
        reference = { drawing, at: now };
        if (isFading(phone) || phone.tasks.transitions.on(display.id)) largeMotionAt = now;
      } else if (drawing !== undefined && now - reference.at >= ms) return true;
      if (now >= transitionEnd && now - largeMotionAt >= ms) return true;
      if (now >= deadline) return false;
    }
  }

  async compare(signal: AbortSignal): Promise<object | undefined> {
    const { kept, phone } = this;
    if (!kept) return undefined;
    const deadline = performance.now() + REDRAW_LIMIT_MS;
    const answer = (result: string): object => ({ display: kept.display.id, result });
    let reference = { drawing: '', at: 0 };
    for (;;) {
      const [drawing, now] = [this.drawing(kept.display), performance.now()];
      if (drawing === undefined || this.automation.lastToastAt + LONGEST_TOAST_MS >= kept.at) {
        return undefined;
      }
      if (drawing === kept.drawing) return answer('same');
      if (drawing !== reference.drawing) reference = { drawing, at: now };
      if (!phone.realistic || now - reference.at >= REDRAW_STILL_MS) return answer('changed');
      if (now >= deadline) return answer('unclear');
      await pause(POLL_MS, undefined, { signal });
    }
  }

  close(): void {
    for (const key of this.mirrors.keys()) this.drop(key);
  }

  /** What the apps draw, without the cursor. Undefined where a thumbnail would be black. */
  private drawing(display: Display): string | undefined {
    const windows = this.phone.windows.visible(display).filter(({ activity }) => activity);
    if (!display.isOn || windows.some(({ page }) => page?.secure)) return undefined;
    return JSON.stringify(
      windows.map(({ root, entering }) => [entering, shapesOf(root, display.scale)]),
    );
  }

  /** Resolves once the mirror has a picture. It is kept for a while after each use. */
  private mirror(display: Display, size: Size): Promise<unknown> {
    const { timings } = this.phone;
    const key = `${display.id} ${size.width}x${size.height}`;
    const makeMs = timings.newMirrorFrameMs - timings.warmMirrorFrameMs;
    const mirror: Mirror = this.mirrors.get(key) ?? {
      ready: makeMs > 0 ? pause(makeMs) : Promise.resolve(),
      release: this.phone.addMirror(MIRROR_NAME, size),
    };
    clearTimeout(mirror.expiry);
    const keepMs = size.width * size.height <= SMALL_PIXELS ? KEEP_SMALL_MS : KEEP_LARGE_MS;
    mirror.expiry = setTimeout(() => this.drop(key), keepMs).unref();
    this.mirrors.set(key, mirror);
    return mirror.ready;
  }

  private drop(key: string): void {
    clearTimeout(this.mirrors.get(key)?.expiry);
    this.mirrors.get(key)?.release();
    this.mirrors.delete(key);
  }
}
