import { setTimeout as pause } from 'node:timers/promises';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import type { Size } from '../ui/rect.ts';
import { shapesOf } from '../ui/shapes.ts';
import { isFading, POLL_MS, type Automation } from './automation.ts';
import type { Mirrors } from './mirrors.ts';

const THUMBNAIL_EDGE = 400;
const TRANSITION_FACTOR = 3;
const REDRAW_STILL_MS = 250;
const REDRAW_LIMIT_MS = 1000;
const LONGEST_TOAST_MS = 4200;

interface Comparison {
  display: number;
  result: string;
}

export function scaled({ size }: Display, edge: number): Size {
  const scale = Math.min(1, edge / Math.max(size.width, size.height));
  const scaledSide = (length: number): number => Math.max(1, Math.round(length * scale));
  return { width: scaledSide(size.width), height: scaledSide(size.height) };
}

/** The agent's thumbnails. It compares what is drawn, which spares painting it. */
export class Pictures {
  private readonly phone: Phone;
  private readonly automation: Automation;
  private readonly mirrors: Mirrors;
  private kept?: { display: Display; drawing: string; at: number; ready: Promise<unknown> };

  constructor(phone: Phone, automation: Automation, mirrors: Mirrors) {
    this.mirrors = mirrors;
    this.phone = phone;
    this.automation = automation;
  }

  keep(display: Display): void {
    const drawing = this.drawing(display);
    const { ready } = this.mirrors.use(display, scaled(display, THUMBNAIL_EDGE));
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
    await this.mirrors.use(display, scaled(display, THUMBNAIL_EDGE)).ready;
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

  async compare(
    signal: AbortSignal,
    isInterrupted: () => boolean,
  ): Promise<Comparison | undefined> {
    const { kept, phone } = this;
    if (!kept) return undefined;
    const deadline = performance.now() + REDRAW_LIMIT_MS;
    const answer = (result: string): Comparison => ({ display: kept.display.id, result });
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
      if (isInterrupted()) return answer('interrupted');
    }
  }

  /** What the apps draw, without the cursor. Undefined where a thumbnail would be black. */
  private drawing(display: Display): string | undefined {
    const windows = this.phone.windows.visible(display).filter(({ activity }) => activity);
    if (!display.isOn || windows.some(({ page }) => page?.secure)) return undefined;
    return JSON.stringify(
      windows.map(({ root, entering }) => [entering, shapesOf(root, display.scale)]),
    );
  }
}
