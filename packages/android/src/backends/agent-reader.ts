import type {
  AgentClient,
  AgentInput,
  AgentScreen,
  Focus,
  ReadOptions,
} from '@thumbwright/android-agent';
import {
  asError,
  hasCode,
  messageOf,
  REACTION_MS,
  throwIfAborted,
  type DeviceEvent,
  type Display,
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
/** How long a toast of Toast.LENGTH_LONG shows. Its event does not tell its length. */
const TOAST_MS = 3500;

/** The words are those of the agent's Look.java. A frozen app gives the same code. */
function isTreeMissing(error: unknown): boolean {
  return hasCode(error, 'DUMP_FAILED') && messageOf(error).includes('gave no tree');
}

/** Reads the screen through the on-device agent, in one round trip with the input if it can. */
export class AgentReader {
  /** Whether a read will follow the next input, and so is worth prefetching. */
  readFollows = false;
  /** The displays as the last input left them, if that was a touch by the agent. */
  displaysAtTouch: Display[] | undefined;
  /** Hears that an app has shown the window of another of its activities, which may still move. */
  onArrival: ((app: string) => void) | undefined;
  /** That window still had the focus when the last read ended. */
  arrivalHolds = false;
  readonly #backends: Backends;
  readonly #settler = new Settler();
  #prefetched: Promise<AgentScreen> | undefined;
  /** The agent's kept picture is from the last read, and so from just before the next input. */
  #hasPicture = false;
  /** The window that `onArrival` was last told of, until the read ends. */
  #arrived: number | undefined;
  #inputs = 0;
  /** The count of inputs when the last tree was asked for. */
  #inputsAtTree = -1;
  #seen: { agent?: AgentClient; lastToast: number } = { lastToast: 0 };
  #toasts: { at: number; app: string; text: string }[] = [];
  #newestToast: { at: number; text: string } | undefined;

  constructor(backends: Backends) {
    this.#backends = backends;
  }

  /** Call this before any input, which makes what was read out of date. */
  beforeInput(): void {
    this.#inputs++;
    this.#prefetched = this.displaysAtTouch = this.#arrived = undefined;
    this.arrivalHolds = false;
  }

  async send(agent: AgentClient, input: AgentInput, signal?: AbortSignal): Promise<void> {
    const midTouch = input.kind === 'touch' && input.action === 'move';
    if (!this.readFollows || midTouch || !this.#backends.runningAgent('tree')) {
      this.displaysAtTouch = await agent.input(input, signal);
      return;
    }
    const watchPicture = this.#settler.treeOnlyDisplay;
    const options = { ...this.#afterInput(0), watchPicture, ...this.#withToasts(agent) };
    const { screen, displays } = await agent.act(input, options, signal);
    this.#prefetched = screen;
    this.displaysAtTouch = displays;
  }

  /** Reads the screen. Undefined when the on-device agent is unavailable, or its read failed. */
  async read(
    { detail, afterInput, reconnect, reuseFor }: ReadRequest,
    signal?: AbortSignal,
  ): Promise<ScreenReading | undefined> {
    const agent = await this.#backends.agentFor('tree', signal);
    if (!agent) return undefined;
    const prefetched = afterInput ? this.#prefetched : undefined;
    if (afterInput) this.#prefetched = undefined;
    this.arrivalHolds = false;
    const treeOnly = this.#settler.treeOnlyDisplay;
    const keepPicture = afterInput || detail !== 'tree' ? undefined : treeOnly;
    const read = async (options: ReadOptions): Promise<AgentScreen> => {
      const watchPicture = options.tree === false ? undefined : treeOnly;
      const all = { keepPicture, watchPicture, ...options, ...this.#withToasts(agent) };
      return this.#keepToasts(await agent.read(all, signal));
    };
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
      const reuse = this.#inputs === this.#inputsAtTree && this.#settler.mayReuse(reuseFor);
      this.#inputsAtTree = this.#inputs;
      const options = afterInput
        ? this.#afterInput(performance.now() - this.#backends.lastInputAt)
        : { settle: { maxMs: PLAIN_QUIET_LIMIT_MS, overlap: this.#settler.sendsEvents }, reuse };
      this.#hasPicture = keepPicture !== undefined;
      const reading =
        prefetched?.then((screen) => this.#keepToasts(screen)) ?? read({ ...options, reconnect });
      const first = await reading.catch(retryWhenShown);
      const screen = await this.#settler.settle(first, {
        readTree: (settle) => read({ settle }).catch(retryWhenShown),
        readWindows: () => read({ tree: false }),
        onFocus: afterInput ? this.#onFocus : undefined,
        afterInput,
        signal,
      });
      this.arrivalHolds = screen.listed.some(({ id, focused }) => focused && id === this.#arrived);
      this.#arrived = undefined;
      // A missing tree must not pass for an empty screen.
      if (screen.listed.length === 0) return undefined;
      this.#backends.worked('tree');
      const reactionAwaited = afterInput && treeOnly !== undefined && !first.early;
      const { at = -Infinity, text } = this.#newestToast ?? {};
      const toast = performance.now() - at < TOAST_MS ? text : undefined;
      return { ...screen, picture: first.picture, reactionAwaited, toast };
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
    const overlap = this.#settler.sendsEvents;
    const ms = Math.max(0, Math.ceil((treeOnly ? REACTION_MS : CANVAS_REACTION_MS) - elapsedMs));
    // A view that comes up over a canvas sends an event, so one walk is enough without one.
    const wait = overlap && !treeOnly ? { leastMs: ms, reactionMs: 0 } : { reactionMs: ms };
    return {
      settle: { ...wait, overlap },
      comparePicture: this.#hasPicture,
      onFocus: this.#onFocus,
    };
  }

  readonly #onFocus = (focus: Focus): void => {
    if (focus.window === this.#arrived || !this.#settler.isNextActivity(focus)) return;
    this.#arrived = focus.window;
    this.onArrival?.(focus.app);
  };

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
    this.#newestToast = kept.at(-1) ?? this.#newestToast;
    this.#seen.lastToast = Math.max(this.#seen.lastToast, lastToast);
    return screen;
  }
}
