import { setTimeout as pause } from 'node:timers/promises';
import { consumeFault } from '../faults.ts';
import type { AutomationConnection } from '../system/accessibility.ts';
import type { Phone } from '../system/phone.ts';
import { RequestError } from './request.ts';

const MAX_TOASTS = 32;
export const POLL_MS = 20;
/** A phone delivers an event at once. Here it is found by looking. */
const EVENT_POLL_MS = 10;

/** Waits for a time on `performance.now()`. One that has passed takes no turn of the event loop. */
export async function until(time: number, signal: AbortSignal): Promise<void> {
  for (let now = performance.now(); now < time; now = performance.now()) {
    await pause(time - now, undefined, { signal });
  }
}

/** The device's one UiAutomation connection, which the agent holds until it has been idle for `idleMs`. */
export class Automation {
  idleMs = 0;
  readonly toasts: { sequence: number; text: string; app: string }[] = [];
  lastToastAt = -Infinity;
  lastEventAt = 0;
  private readonly phone: Phone;
  private connection?: AutomationConnection;
  private eventCount = 0;
  private users = 0;
  private idleTimer?: NodeJS.Timeout;

  constructor(phone: Phone) {
    this.phone = phone;
  }

  get lastToast(): number {
    return this.toasts.at(-1)?.sequence ?? 0;
  }

  acquire(): void {
    const { phone } = this;
    if (!this.connection) {
      if (phone.automationBusy || consumeFault(phone.faults, 'dumpBusy')) {
        const message = "another tool holds the device's one UI automation connection";
        throw new RequestError('AUTOMATION_BUSY', message);
      }
      const onEvent = (): void => {
        this.eventCount++;
        this.lastEventAt = performance.now();
      };
      onEvent();
      this.connection = phone.accessibility.connect(onEvent);
    }
    phone.automationBusy = true;
    phone.tasks.onToast = (text, app) => {
      this.lastToastAt = performance.now();
      const sequence = this.lastToast + 1;
      if (this.toasts.push({ sequence, text, app }) > MAX_TOASTS) this.toasts.shift();
    };
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      if (this.users === 0) this.release();
    }, this.idleMs).unref();
  }

  /** The agent unregisters, and so leaves the user's rotation alone. */
  release(): void {
    clearTimeout(this.idleTimer);
    if (!this.connection) return;
    this.connection.unregister();
    this.connection = undefined;
    this.phone.automationBusy = false;
    this.phone.tasks.onToast = undefined;
  }

  /** The connection does not count as idle during `work`. */
  async use<Result>(work: () => Promise<Result>): Promise<Result> {
    this.acquire();
    this.users++;
    try {
      return await work();
    } finally {
      this.users--;
      if (this.connection) this.acquire();
    }
  }

  /** It grows with each event and each new connection. */
  countEvents(): number {
    this.connection?.poll();
    return this.eventCount;
  }

  /** Waits until the count of events is no longer `known`. False at the deadline. */
  async awaitEvent(known: number, deadline: number, signal: AbortSignal): Promise<boolean> {
    for (;;) {
      if (this.countEvents() !== known) return true;
      if (performance.now() >= deadline) return false;
      await until(Math.min(deadline, performance.now() + EVENT_POLL_MS), signal);
    }
  }

  /** Waits for a quiet period that ends no sooner than `notBefore`. False at the deadline. */
  async awaitQuiet(
    { quietMs, notBefore, deadline }: { quietMs: number; notBefore: number; deadline: number },
    signal: AbortSignal,
  ): Promise<boolean> {
    for (;;) {
      if (isAtRest(this.phone)) return true;
      this.connection?.poll();
      const now = performance.now();
      // With no latency, events that have stopped will not start again.
      const isQuiet = this.phone.realistic
        ? now >= this.lastEventAt + quietMs
        : this.phone.windows.isIdle();
      if (isQuiet && now >= notBefore) return true;
      if (now >= Math.max(deadline, notBefore)) return false;
      const quietAt = Math.max(this.lastEventAt + quietMs, notBefore);
      await pause(quietAt > now ? Math.min(POLL_MS, quietAt - now) : POLL_MS, undefined, {
        signal,
      });
    }
  }
}

export function isFading(phone: Phone): boolean {
  return phone.displays.some((display) =>
    phone.windows.visible(display).some(({ page }) => page?.fading),
  );
}

/**
 * Whether a wait would see nothing more. With no latency an app has reacted by the end of its input,
 * so the agent's waits take no time there either.
 */
export function isAtRest(phone: Phone): boolean {
  return !phone.realistic && phone.windows.isIdle() && !isFading(phone);
}
