import type { ThumbwrightError } from '@thumbwright/core';
import type { Holder, Permit } from './lease.ts';

export interface DeviceCall {
  holder: Holder;
  device: string;
  /** It does more than read. */
  acts: boolean;
}

interface Running extends DeviceCall {
  cancel: AbortController;
  ended: Promise<void>;
}

/** The calls that are running on devices, so that they can be stopped when a device goes to another holder. */
export class Calls {
  readonly #running = new Set<Running>();

  add(call: DeviceCall, onDone: () => void): Permit {
    let end = (): void => undefined;
    const ended = new Promise<void>((resolve) => (end = resolve));
    const running = { ...call, cancel: new AbortController(), ended };
    this.#running.add(running);
    const done = (): void => {
      this.#running.delete(running);
      end();
      onDone();
    };
    return { signal: running.cancel.signal, done };
  }

  some(chosen: (call: DeviceCall) => boolean): boolean {
    return [...this.#running].some(chosen);
  }

  /** Resolves when they have ended. */
  async stop(chosen: (call: DeviceCall) => boolean, reason: ThumbwrightError): Promise<void> {
    const calls = [...this.#running].filter(chosen);
    for (const { cancel } of calls) cancel.abort(reason);
    await Promise.all(calls.map(({ ended }) => ended));
  }
}
