import type { Socket } from 'node:net';
import {
  abortable,
  abortError,
  asError,
  ThumbwrightError,
  withDeadline,
  type Delivery,
  type ErrorCode,
} from '@thumbwright/core';
import type { ServerLog } from '../log.ts';
import { connectionLost } from '../reader.ts';

const WRITE_TIMEOUT_MS = 5000;

/** Copies the error, because one failure is reported to many calls. */
export function withDelivery(error: unknown, delivery: Delivery): ThumbwrightError {
  const { code, message, hint, details } = asError(error);
  return new ThumbwrightError(code, message, hint, { details, delivery });
}

export function notSent(code: ErrorCode, cause: string, hint: string): ThumbwrightError {
  return new ThumbwrightError(code, cause, hint, { delivery: 'not_sent' });
}

/** The writing end of the control socket. */
export class Channel {
  /** Why nothing more can be sent. */
  failure?: ThumbwrightError;
  readonly #socket: Socket;
  readonly #log: ServerLog;

  constructor(socket: Socket, log: ServerLog) {
    this.#socket = socket;
    this.#log = log;
  }

  checkOpen(signal?: AbortSignal): void {
    if (signal?.aborted) throw withDelivery(abortError(signal), 'not_sent');
    if (this.failure || !this.#socket.writable) {
      throw withDelivery(this.failure ?? connectionLost(), 'not_sent');
    }
  }

  /** Input is never acknowledged, so a denial is known only from an earlier event. */
  checkInput(signal?: AbortSignal): void {
    this.checkOpen(signal);
    if (!this.#log.inputDenied) return;
    throw notSent(
      'INPUT_DENIED',
      'the device does not let scrcpy inject input (INJECT_EVENTS)',
      'In Developer options turn on "USB debugging (Security settings)" (Xiaomi, Redmi, POCO) or ' +
        '"Disable permission monitoring" (OPPO, realme, OnePlus), then reboot the device.',
    );
  }

  /** Resolves once the bytes have left this process. */
  async send(messages: Buffer[], signal?: AbortSignal): Promise<void> {
    this.checkOpen(signal);
    const written = new Promise<void>((resolve, reject) => {
      this.#socket.write(Buffer.concat(messages), (error) =>
        error ? reject(connectionLost()) : resolve(),
      );
    });
    const deadline = { what: 'the scrcpy server', timeoutMs: WRITE_TIMEOUT_MS };
    try {
      await withDeadline(deadline, (late) => abortable(written, late));
    } catch (error) {
      // What is still queued must not land on some later screen.
      this.#socket.destroy();
      throw withDelivery(error, 'maybe_sent');
    }
  }

  /** Sends the last messages. The server acts on them, reads the end of the stream, and exits. */
  finish(messages: Buffer[]): void {
    if (this.#socket.writable) this.#socket.end(Buffer.concat(messages));
  }
}
