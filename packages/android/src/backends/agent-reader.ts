import type { AgentClient, AgentInput, AgentScreen, ReadOptions } from '@thumbwright/android-agent';
import {
  asError,
  hasCode,
  messageOf,
  REACTION_MS,
  throwIfAborted,
  type DeviceEvent,
  type ReadRequest,
  type Rect,
  type ScreenReading,
  type TextRequest,
} from '@thumbwright/core';
import type { Backends } from './backends.ts';
import { PLAIN_QUIET_LIMIT_MS, Settler } from './settler.ts';

/** A canvas seldom changes its tree, and its pixels are watched afterwards. */
const CANVAS_REACTION_MS = 300;
const KEPT_TOASTS = 20;

/** The words are those of the agent's Look.java. A frozen app gives the same code. */
function isTreeMissing(error: unknown): boolean {
  return hasCode(error, 'DUMP_FAILED') && messageOf(error).includes('gave no tree');
}

/** Reads the screen through the on-device agent, in one round trip with the input if it can. */
export class AgentReader {
  /** Whether a read will follow the next input, and so is worth prefetching. */
  readFollows = false;
  readonly #backends: Backends;
  readonly #settler = new Settler();
  #prefetched: Promise<AgentScreen> | undefined;
  /** The agent's kept picture is from the last read, and so from just before the next input. */
  #hasPicture = false;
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
    if (!this.readFollows || midTouch || !this.#backends.runningAgent('tree')) {
      await agent.input(input, signal);
      return;
    }
    const options = { ...this.#afterInput(0), ...this.#withToasts(agent) };
    this.#prefetched = (await agent.act(input, options, signal)).screen;
  }

  /** Reads the screen. Undefined when the on-device agent is unavailable, or its read failed. */
  async read(
    { detail, afterInput, reconnect }: ReadRequest,
    signal?: AbortSignal,
  ): Promise<ScreenReading | undefined> {
    const agent = await this.#backends.agentFor('tree', signal);
    if (!agent) return undefined;
    const prefetched = afterInput ? this.#prefetched : undefined;
    if (afterInput) this.dropPrefetched();
    const treeOnly = this.#settler.treeOnlyDisplay;
    const keepPicture = afterInput || detail !== 'tree' ? undefined : treeOnly;
    const read = async (options: ReadOptions): Promise<AgentScreen> =>
      this.#keepToasts(
        await agent.read({ keepPicture, ...options, ...this.#withToasts(agent) }, signal),
      );
    // A cold start leaves the last app's hidden window in the list, and that fails a read.
    const retryWhenShown = async (error: unknown): Promise<AgentScreen> => {
      const shown =
        isTreeMissing(error) &&
        (await this.#settler.awaitShownWindow(() => read({ tree: false }), signal));
      if (!shown) throw error;
      return read({ settle: { maxMs: PLAIN_QUIET_LIMIT_MS } });
    };
    try {
      if (detail !== 'tree') return this.#settler.note(await read({ tree: false, reconnect }));
      const options = afterInput
        ? this.#afterInput(performance.now() - this.#backends.lastInputAt)
        : { settle: { maxMs: PLAIN_QUIET_LIMIT_MS } };
      this.#hasPicture = keepPicture !== undefined;
      const reading =
        prefetched?.then((screen) => this.#keepToasts(screen)) ?? read({ ...options, reconnect });
      const first = await reading.catch(retryWhenShown);
      const screen = await this.#settler.settle(
        first,
        (settle) => read({ settle }).catch(retryWhenShown),
        { afterInput, signal },
      );
      // A missing tree must not pass for an empty screen.
      if (screen.listed.length === 0) return undefined;
      this.#backends.worked('tree');
      const reactionAwaited = afterInput && treeOnly !== undefined && !first.early;
      return { ...screen, picture: first.picture, reactionAwaited };
    } catch (error) {
      throwIfAborted(signal);
      // uiautomator would find the automation slot taken too.
      if (hasCode(error, 'AUTOMATION_BUSY')) throw error;
      // An agent that hung keeps the automation slot until it has been killed.
      if (!agent.alive) await agent.close();
      else this.#backends.failed('tree', asError(error));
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

  /** The read that waits for the reaction to an input, which ended `elapsedMs` ago. */
  #afterInput(elapsedMs: number): ReadOptions {
    const treeOnly = this.#settler.treeOnlyDisplay !== undefined;
    const reactionMs = Math.ceil((treeOnly ? REACTION_MS : CANVAS_REACTION_MS) - elapsedMs);
    return { settle: { reactionMs: Math.max(0, reactionMs) }, comparePicture: this.#hasPicture };
  }

  #withToasts(agent: AgentClient): ReadOptions {
    if (this.#seen.agent !== agent) this.#seen = { agent, lastToast: 0 };
    return { toastsSince: this.#seen.lastToast };
  }

  #keepToasts(screen: AgentScreen): AgentScreen {
    const { toasts, lastToast } = screen;
    const at = performance.now();
    const fresh = toasts.filter(
      ({ sequence, text }) => sequence > this.#seen.lastToast && text !== '',
    );
    const kept = fresh.map(({ app, text }) => ({ at, app, text }));
    this.#toasts = [...this.#toasts, ...kept].slice(-KEPT_TOASTS);
    this.#seen.lastToast = Math.max(this.#seen.lastToast, lastToast);
    return screen;
  }
}
