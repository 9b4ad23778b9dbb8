import { ThumbwrightError } from '@thumbwright/core';
import type { Dispatcher } from '@thumbwright/runtime';
import { MAX_TEXT } from './messages.ts';
import type { DisplayAddress, Input } from './protocol.ts';

const MAX_WAITING = 500;
/** In device pixels. A game may let go of a piece that jumps much further in one move. */
const LONGEST_STEP = 120;

type Placed = Exclude<Input, { type: 'read' }> & DisplayAddress;

interface Waiting {
  input: Placed;
  /** Where the finger is before it. */
  from?: Placed;
  /** When the person gave it, like `performance.now()`. */
  at: number;
  done: Promise<void>;
}

interface Options {
  /** Input that has waited longer than this is dropped. */
  lateMs: number;
  /** Called when input may have reached a display. */
  onSent: (place: DisplayAddress) => Promise<void>;
}

export function tooLate(what: string): ThumbwrightError {
  const cause = `${what} could not be delivered at once, so it was dropped`;
  return new ThumbwrightError('TIMEOUT', cause, 'Check the screen, then try again.');
}

/**
 * One person's input, in order. When the device falls behind, moves and letters are joined.
 * Input that is late is dropped, with all that followed it: text must not go out without the tap on its field.
 */
export class InputQueue {
  readonly #dispatcher: Pick<Dispatcher, 'call'>;
  readonly #options: Options;
  #newest: Waiting | undefined;
  #count = 0;
  /** Input that was given before this time is dropped. */
  #cutOff = -Infinity;
  /** The last touch of each finger that may be down, by device. */
  readonly #fingers = new Map<string, Placed & { type: 'touch' }>();

  constructor(dispatcher: Pick<Dispatcher, 'call'>, options: Options) {
    this.#options = options;
    this.#dispatcher = dispatcher;
  }

  send(input: Placed, at: number): Promise<void> {
    const before = this.#newest;
    // The first input in the queue has been sent, so nothing can be joined to it.
    const both = before && this.#count > 1 && before.at > this.#cutOff && join(before, input);
    if (both) {
      before.input = both;
      // A joined move holds only the newer position, while joined text still holds its first letter.
      if (both.type === 'touch') before.at = at;
      return before.done;
    }
    if (this.#count >= MAX_WAITING) {
      const cause = 'the device is too far behind the input';
      return Promise.reject(new ThumbwrightError('TOO_LARGE', cause, 'Wait for it to catch up.'));
    }
    this.#count++;
    const done = this.drained()
      .then(() => this.#play(waiting))
      .finally(() => this.#count--);
    const waiting: Waiting = { input, from: before?.input, at, done };
    this.#newest = waiting;
    return done;
  }

  /** Resolves when all the input so far has gone out or failed. */
  async drained(): Promise<void> {
    await this.#newest?.done.catch(() => undefined);
  }

  /** Forgets the finger on a device that has been handed back, which has lifted it. */
  forget(device: string): void {
    this.#fingers.delete(device);
  }

  /** Drops what has not gone out yet, and cancels a touch that is held. */
  letGo(): void {
    this.#cutOff = performance.now();
    const last = this.#newest;
    if (!last) return;
    this.#newest = { ...last, done: this.drained().then(() => this.#cancelTouches()) };
  }

  async #play({ input, at }: Waiting): Promise<void> {
    const { lateMs, onSent } = this.#options;
    const isLate = (): boolean => at <= this.#cutOff || performance.now() - at > lateMs;
    let sent = false;
    // A slow device can hold a call up before its input goes out, so the time is checked there too.
    const onSend = (): Promise<void> => {
      sent = !isLate();
      return sent ? Promise.resolve() : Promise.reject(tooLate('your input'));
    };
    // Typing takes as long as its text needs.
    const signal = input.type === 'text' ? undefined : AbortSignal.timeout(Math.ceil(2 * lateMs));
    const error = isLate() ? tooLate('your input') : await this.#call(input, signal, onSend);
    if (sent && input.type === 'touch') {
      if (!error && /up|cancel/.test(input.action)) this.#fingers.delete(input.device);
      else this.#fingers.set(input.device, input);
    }
    if (sent && (input.type !== 'touch' || input.action !== 'move')) await onSent(input);
    // The touch was refused or cancelled earlier, and that is the failure worth telling.
    if (!error || error.code === 'FINGER_NOT_DOWN') return;
    if (!signal?.aborted && (sent || !isLate())) throw error;
    if (at > this.#cutOff) this.#cutOff = performance.now();
    await this.#cancelTouches();
    if (!sent) throw tooLate('your input');
    const cause = 'the device did not confirm your input in time, so it was cancelled';
    throw new ThumbwrightError('TIMEOUT', cause, 'It may have arrived. Check the screen.');
  }

  /** A cancel ends a touch without the click or the drop that lifting would make. */
  async #cancelTouches(): Promise<void> {
    for (const [device, touch] of this.#fingers) {
      this.#fingers.delete(device);
      await this.#call({ ...touch, action: 'cancel' });
    }
  }

  async #call(
    input: Placed,
    signal?: AbortSignal,
    onSend?: () => Promise<void>,
  ): Promise<ThumbwrightError | undefined> {
    const [tool, args] = callFor(input);
    const { device, display } = input;
    // Reading nothing back keeps it quick, and leaves the tree to the agent.
    const all = { ...args, device, display, reply: 'none' };
    return (await this.#dispatcher.call(tool, all, signal, { onSend })).error;
  }
}

function join({ input: first, from }: Waiting, next: Placed): Placed | undefined {
  if (first.device !== next.device || first.display !== next.display) return undefined;
  if (first.type === 'text' && next.type === 'text') {
    const text = first.text + next.text;
    return text.length <= MAX_TEXT ? { ...next, text } : undefined;
  }
  if (from?.type !== 'touch' || first.type !== 'touch' || next.type !== 'touch') return undefined;
  const near = Math.hypot(next.x - from.x, next.y - from.y) <= LONGEST_STEP;
  return first.action === 'move' && next.action === 'move' && near ? next : undefined;
}

function callFor(input: Placed): [tool: string, args: object] {
  if (input.type === 'key') return ['press_key', { key: input.key }];
  if (input.type === 'text') return ['type_keys', { text: input.text }];
  const target = `px:${input.x},${input.y}`;
  if (input.type === 'tap') return ['tap', { target }];
  const { action } = input;
  if (action === 'move') return ['touch', { action, target, duration_ms: 0 }];
  return ['touch', action === 'down' ? { action, target } : { action }];
}
