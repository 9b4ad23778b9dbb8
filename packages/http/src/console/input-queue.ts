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
  done: Promise<void>;
}

/** One person's input, in order. When the device falls behind, moves and letters are joined. */
export class InputQueue {
  readonly #dispatcher: Pick<Dispatcher, 'call'>;
  #newest: Waiting | undefined;
  #count = 0;
  #stopped = false;

  constructor(dispatcher: Pick<Dispatcher, 'call'>) {
    this.#dispatcher = dispatcher;
  }

  send(input: Placed): Promise<void> {
    const before = this.#newest;
    // The first input in the queue has been sent, so nothing can be joined to it.
    const both = before && this.#count > 1 && join(before, input);
    if (both) {
      before.input = both;
      return before.done;
    }
    if (this.#count >= MAX_WAITING) {
      const cause = 'the device is too far behind the input';
      return Promise.reject(new ThumbwrightError('TOO_LARGE', cause, 'Wait for it to catch up.'));
    }
    this.#count++;
    const done = this.drained()
      .then(() => this.#play(waiting.input))
      .finally(() => this.#count--);
    const waiting: Waiting = { input, from: before?.input, done };
    this.#newest = waiting;
    return done;
  }

  /** Resolves when all the input so far has gone out or failed. */
  async drained(): Promise<void> {
    await this.#newest?.done.catch(() => undefined);
  }

  /** Drops what has not gone out yet. */
  stop(): void {
    this.#stopped = true;
  }

  async #play(input: Placed): Promise<void> {
    if (this.#stopped) return;
    const [tool, args] = callFor(input);
    const { device, display } = input;
    // Reading nothing back keeps it quick, and leaves the tree to the agent.
    const { error } = await this.#dispatcher.call(tool, {
      ...args,
      device,
      display,
      reply: 'none',
    });
    // The touch was refused or cancelled earlier, and that is the failure worth telling.
    if (error && error.code !== 'FINGER_NOT_DOWN') throw error;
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
