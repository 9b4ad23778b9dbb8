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

/** A read that follows no input only sits out the end of an animation. */
const PLAIN_SETTLE = { maxMs: 400 };
/** After input by another backend the agent cannot wait for the first event, so this stands in. */
const REACTION_MS = 250;
const KEPT_TOASTS = 20;

/** Reads through the agent, sharing a round trip with the input before where it can. */
export class AgentLink {
  /** A read will follow the next input. */
  readFollows = false;
  readonly #backends: Backends;
  #ahead: Promise<AgentScreen> | undefined;
  #seen: { agent?: AgentClient; lastToast: number } = { lastToast: 0 };
  #toasts: { at: number; event: DeviceEvent }[] = [];

  constructor(backends: Backends) {
    this.#backends = backends;
  }

  /** Call before any input, since it outdates a read that was taken ahead. */
  dropAhead(): void {
    this.#ahead = undefined;
  }

  async send(agent: AgentClient, input: AgentInput, signal?: AbortSignal): Promise<void> {
    const midTouch = input.kind === 'touch' && input.action === 'move';
    if (!this.readFollows || midTouch || !this.#backends.runningAgent('tree'))
      return agent.input(input, signal);
    this.#ahead = (await agent.act(input, this.#withToasts(agent), signal)).screen;
  }

  /** Undefined when there is no agent to ask, or it died while answering. */
  async read(
    { detail, afterInput, reconnect }: ReadRequest,
    signal?: AbortSignal,
  ): Promise<ScreenReading | undefined> {
    const agent = await this.#backends.agentFor('tree', signal);
    if (!agent) return undefined;
    const tree = detail === 'tree';
    const ahead = afterInput ? this.#ahead : undefined;
    if (afterInput) this.dropAhead();
    try {
      if (afterInput && !ahead)
        await sleep(this.#backends.lastInputAt + REACTION_MS - performance.now(), signal);
      const settle = afterInput ? {} : tree ? PLAIN_SETTLE : undefined;
      const screen = await (ahead ??
        agent.read({ tree, settle, reconnect, ...this.#withToasts(agent) }, signal));
      this.#keepToasts(screen);
      return screen;
    } catch (error) {
      throwIfAborted(signal);
      // uiautomator would meet the same rival.
      if (hasCode(error, 'AUTOMATION_BUSY')) throw error;
      // One that hung keeps the automation slot until it has been killed.
      if (!agent.alive) await agent.close();
      return undefined;
    }
  }

  /** Undefined when there is no agent to ask, or neither it nor the app can say. */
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
    return this.#toasts.splice(0).flatMap(({ at, event }) => (at >= since ? [event] : []));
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
    const events = fresh.map(({ app, text }) => ({
      at,
      event: { kind: 'toast' as const, app, text },
    }));
    this.#toasts = [...this.#toasts, ...events].slice(-KEPT_TOASTS);
    this.#seen.lastToast = Math.max(this.#seen.lastToast, lastToast);
  }
}
