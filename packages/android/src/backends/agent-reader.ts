import type { AgentClient, AgentInput, AgentScreen, ReadOptions } from '@thumbwright/android-agent';
import {
  hasCode,
  sleep,
  throwIfAborted,
  type DeviceEvent,
  type ReadRequest,
  type Rect,
  type ScreenReading,
  type TextRequest,
} from '@thumbwright/core';
import type { Backends } from './backends.ts';

/** A read that follows no input waits only for the end of an animation. */
const PLAIN_SETTLE = { maxMs: 400 };
/** The wait after another backend's input, whose first event the on-device agent cannot await. */
const REACTION_MS = 250;
const KEPT_TOASTS = 20;

/** Reads the screen through the on-device agent, in one round trip with the input if it can. */
export class AgentReader {
  /** Whether a read will follow the next input, and so is worth prefetching. */
  readFollows = false;
  readonly #backends: Backends;
  #prefetched: Promise<AgentScreen> | undefined;
  #seen: { agent?: AgentClient; lastToast: number } = { lastToast: 0 };
  #toasts: { at: number; app: string; text: string }[] = [];

  constructor(backends: Backends) {
    this.#backends = backends;
  }

  /** Call this before any input, which makes a prefetched read out of date. */
  dropPrefetched(): void {
    this.#prefetched = undefined;
  }

  async send(agent: AgentClient, input: AgentInput, signal?: AbortSignal): Promise<void> {
    const midTouch = input.kind === 'touch' && input.action === 'move';
    if (!this.readFollows || midTouch || !this.#backends.runningAgent('tree'))
      return agent.input(input, signal);
    this.#prefetched = (await agent.act(input, this.#withToasts(agent), signal)).screen;
  }

  /** Reads the screen. Undefined when the on-device agent is unavailable, or its read failed. */
  async read(
    { detail, afterInput, reconnect }: ReadRequest,
    signal?: AbortSignal,
  ): Promise<ScreenReading | undefined> {
    const agent = await this.#backends.agentFor('tree', signal);
    if (!agent) return undefined;
    const tree = detail === 'tree';
    const prefetched = afterInput ? this.#prefetched : undefined;
    if (afterInput) this.dropPrefetched();
    try {
      if (afterInput && !prefetched)
        await sleep(this.#backends.lastInputAt + REACTION_MS - performance.now(), signal);
      const settle = afterInput ? {} : tree ? PLAIN_SETTLE : undefined;
      const screen = await (prefetched ??
        agent.read({ tree, settle, reconnect, ...this.#withToasts(agent) }, signal));
      this.#keepToasts(screen);
      return screen;
    } catch (error) {
      throwIfAborted(signal);
      // uiautomator would find the automation slot taken too.
      if (hasCode(error, 'AUTOMATION_BUSY')) throw error;
      // An agent that hung keeps the automation slot until it has been killed.
      if (!agent.alive) await agent.close();
      return undefined;
    }
  }

  /** Finds where text is drawn. Undefined if the on-device agent is unavailable or cannot tell. */
  async locateText(request: TextRequest, signal?: AbortSignal): Promise<Rect[] | undefined> {
    const agent = this.#backends.runningAgent('tree');
    try {
      const lines = await agent?.locateText(request, signal);
      return lines?.length ? lines : undefined;
    } catch {
      // The caller can still look for the words in the pixels.
      throwIfAborted(signal);
      return undefined;
    }
  }

  /** Toasts that a read brought in after `since`. */
  takeToasts(since: number): DeviceEvent[] {
    const toasts = this.#toasts.splice(0).filter(({ at }) => at >= since);
    return toasts.map(({ app, text }) => ({ kind: 'toast', app, text }));
  }

  #withToasts(agent: AgentClient): ReadOptions {
    if (this.#seen.agent !== agent) this.#seen = { agent, lastToast: 0 };
    return { toastsSince: this.#seen.lastToast };
  }

  #keepToasts({ toasts, lastToast }: AgentScreen): void {
    const at = performance.now();
    const fresh = toasts.filter(
      ({ sequence, text }) => sequence > this.#seen.lastToast && text !== '',
    );
    const kept = fresh.map(({ app, text }) => ({ at, app, text }));
    this.#toasts = [...this.#toasts, ...kept].slice(-KEPT_TOASTS);
    this.#seen.lastToast = Math.max(this.#seen.lastToast, lastToast);
  }
}
