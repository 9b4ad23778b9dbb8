import { createHash } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { classOf } from '../apps/app.ts';
import { consumeFault } from '../faults.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import { rgbaOf } from '../system/screen-capture.ts';
import {
  displayIn,
  MAX_DURATION_MS,
  numberIn,
  RequestError,
  type Fields,
  type Job,
  type Reply,
} from './request.ts';
import { corners, encodeWindows } from './tree.ts';

const MAX_TOASTS = 32;
const POLL_MS = 20;

/**
 * Reads windows and frames for the agent. It holds the device's one UiAutomation connection from a
 * read until it has been idle for `idleMs`.
 */
export class ScreenReader {
  idleMs = 0;
  private readonly phone: Phone;
  private readonly toasts: { sequence: number; text: string; app: string }[] = [];
  private hasAutomation = false;
  private reads = 0;
  private idleTimer?: NodeJS.Timeout;

  constructor(phone: Phone) {
    this.phone = phone;
  }

  acquireAutomation(): void {
    const { phone } = this;
    if (!this.hasAutomation && (phone.automationBusy || consumeFault(phone.faults, 'dumpBusy'))) {
      const message = "another tool holds the device's one UI automation connection";
      throw new RequestError('AUTOMATION_BUSY', message);
    }
    this.hasAutomation = phone.automationBusy = true;
    phone.tasks.onToast = (text, app) => {
      const sequence = this.lastToast + 1;
      if (this.toasts.push({ sequence, text, app }) > MAX_TOASTS) this.toasts.shift();
    };
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      if (this.reads === 0) this.releaseAutomation();
    }, this.idleMs).unref();
  }

  releaseAutomation(): void {
    clearTimeout(this.idleTimer);
    if (!this.hasAutomation) return;
    this.hasAutomation = this.phone.automationBusy = false;
    this.phone.tasks.onToast = undefined;
  }

  displays(): object[] {
    return this.phone.displays.map((display) => this.describe(display));
  }

  async read({ fields, signal }: Job): Promise<Reply> {
    const { phone } = this;
    if (fields.reconnect === true) this.releaseAutomation();
    this.acquireAutomation();
    this.reads++;
    const start = performance.now();
    let settled = false;
    try {
      if (fields.settle) settled = await this.settle(fields.settle as Fields, signal);
    } finally {
      this.reads--;
      if (this.hasAutomation) this.acquireAutomation();
    }
    const waitedMs = Math.round(performance.now() - start);
    const body = encodeWindows(phone, fields.tree !== false);
    const digest = createHash('sha256').update(body).digest('hex').slice(0, 32);
    const since = Number(fields.toastsSince ?? Infinity);
    const ok = {
      displays: this.displays(),
      tasks: this.tasks(),
      locked: phone.faults.locked,
      digest,
      settled,
      waitedMs,
      toasts: this.toasts.filter(({ sequence }) => sequence > since),
      lastToast: this.lastToast,
    };
    return { ok, body: digest === fields.digest ? undefined : body };
  }

  async frame({ fields }: Job): Promise<Reply> {
    const display = displayIn(this.phone, fields);
    const quality = Math.round(numberIn(fields, 'quality', 1, 100));
    const edge = fields.maxEdge === undefined ? Infinity : numberIn(fields, 'maxEdge', 16, 16_384);
    if (!display.isOn) {
      throw new RequestError('CAPTURE_FAILED', `display ${display.id} is off`);
    }
    const described = this.describe(display);
    const frame = this.phone.screenCapture.capture(display);
    const { size } = display;
    const scale = Math.min(1, edge / Math.max(size.width, size.height));
    const width = Math.max(1, Math.round(size.width * scale));
    const height = Math.max(1, Math.round(size.height * scale));
    const { default: sharp } = await import('sharp');
    const raw = { ...size, channels: 4 } as const;
    const picture = sharp(await rgbaOf(frame), { raw }).resize(width, height, { fit: 'fill' });
    const body = await picture.jpeg({ quality }).toBuffer();
    return { ok: { width, height, display: described }, body };
  }

  private get lastToast(): number {
    return this.toasts.at(-1)?.sequence ?? 0;
  }

  /** Apps here react at once, so the quiet period takes time only with realistic latency. */
  private async settle(fields: Fields, signal: AbortSignal): Promise<boolean> {
    const quietMs = numberIn(fields, 'quietMs', 0, MAX_DURATION_MS);
    const maxMs = numberIn(fields, 'maxMs', 0, MAX_DURATION_MS);
    const deadline = performance.now() + maxMs;
    if (this.phone.realistic) await pause(Math.min(quietMs, maxMs), undefined, { signal });
    while (!this.phone.windows.isIdle()) {
      const left = deadline - performance.now();
      if (left <= 0) return false;
      await pause(Math.min(left, POLL_MS), undefined, { signal });
    }
    return true;
  }

  private describe(display: Display): object {
    return {
      id: display.id,
      uniqueId: display.uniqueId,
      name: display.panel.name,
      ...display.size,
      rotation: display.rotation,
      density: display.density,
      on: display.isOn,
      virtual: display.panel.type === 'VIRTUAL',
    };
  }

  private tasks(): object[] {
    const { phone } = this;
    const recorded = phone.playback && phone.windows.visible(phone.main).at(-1)?.activity?.app;
    const running = recorded ? [{ app: recorded, display: phone.main.id }] : phone.tasks.all;
    return running.map(({ app, display }) => ({
      display,
      app: app.packageName,
      activity: classOf(app),
      bounds: corners((phone.display(display) ?? phone.main).bounds),
    }));
  }
}
