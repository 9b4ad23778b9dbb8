import type { Duplex } from 'node:stream';
import {
  abortError,
  messageOf,
  quote,
  ThumbwrightError,
  type Delivery,
  type ErrorCode,
} from '@thumbwright/core';
import { agentFailed, FALLBACK_HINT, fromWire, withDelivery, type WireError } from './errors.ts';
import { encodeFrame, FrameReader, MAX_REQUEST_BYTES, type WireFrame } from './frames.ts';

export interface Request<Result> {
  message: { op: string } & Record<string, unknown>;
  /** Whether the request changes the device. If so, its errors carry a delivery. */
  isInput?: boolean;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Gets what the agent tells before its answer. */
  onNotice?: (notice: unknown) => void;
  /** Throwing here ends the connection, as the reply was malformed. */
  decode(result: unknown, body: Buffer): Result;
}

/** A request that has ended. It leaves out any text, point or picture, so it is safe to log. */
export interface EndedRequest {
  name: string;
  durationMs: number;
  error?: ErrorCode;
}

interface Pending {
  request: Request<unknown>;
  /** Why the request was cancelled or timed out, once it has been. */
  stopped?: ThumbwrightError;
  resolve(result: unknown): void;
  reject(error: ThumbwrightError, delivery: Delivery): void;
}

/** How long the on-device agent has to answer a cancel before it counts as hung. */
const GRACE_MS = 1500;

/** Matches replies to requests. Only a request in flight keeps the process alive, by its timer. */
export class Channel {
  /** Resolves with the reason that the connection ended. It never rejects. */
  readonly closed: Promise<ThumbwrightError>;
  readonly #socket: Duplex;
  readonly #pending = new Map<number, Pending>();
  readonly #onEnded: ((request: EndedRequest) => void) | undefined;
  #resolveClosed: (reason: ThumbwrightError) => void = () => undefined;
  #ended: ThumbwrightError | undefined;
  #lastId = 0;

  /** `recentOutput` gives what the on-device agent last printed, to explain an unexpected exit. */
  constructor(
    socket: Duplex,
    recentOutput: () => string,
    onEnded?: (request: EndedRequest) => void,
  ) {
    this.#onEnded = onEnded;
    this.#socket = socket;
    this.closed = new Promise((resolve) => (this.#resolveClosed = resolve));
    const reader = new FrameReader();
    socket.on('data', (chunk: Buffer) => {
      try {
        for (const frame of reader.push(chunk)) this.#receive(frame);
      } catch (error) {
        const malformed = `the agent sent a malformed frame (${quote(messageOf(error), 120)})`;
        this.end(error instanceof ThumbwrightError ? error : agentFailed(malformed));
      }
    });
    const onLost = (): void => {
      const said = recentOutput();
      const cause = `the connection to the agent ended${said && `, and it said ${quote(said)}`}`;
      this.end(new ThumbwrightError('CONNECTION_LOST', cause, FALLBACK_HINT));
    };
    socket.on('error', onLost).on('end', onLost).on('close', onLost);
    if (socket.destroyed) onLost();
  }

  get alive(): boolean {
    return this.#ended === undefined;
  }

  /** The id of the last request, for one that is to follow it. */
  get lastId(): number {
    return this.#lastId;
  }

  /** Throws at once, rather than rejecting, when nothing was written. */
  send<Result>(request: Request<Result>): Promise<Result> {
    const { message, isInput: acts, timeoutMs, signal } = request;
    const id = ++this.#lastId;
    const frame = encodeFrame({ ...message, id });
    const refusal = this.#ended ?? (signal?.aborted ? abortError(signal) : checkSize(frame));
    if (refusal) throw withDelivery(refusal, acts ? 'not_sent' : undefined);

    const start = performance.now();
    return new Promise((resolve, reject) => {
      // The answer to a cancel says how far the input got, and that its fingers have lifted.
      const stop = (reason: ThumbwrightError): void => {
        if (pending.stopped) return;
        pending.stopped = reason;
        clearTimeout(timer);
        timer = setTimeout(() => this.end(hung(message.op)), GRACE_MS);
        this.#socket.write(encodeFrame({ op: 'cancel', id: 0, target: id }));
      };
      const cancel = (): void => signal && stop(abortError(signal));
      const finish = (error?: ErrorCode): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', cancel);
        this.#pending.delete(id);
        this.#onEnded?.({
          name: message.op,
          durationMs: Math.round(performance.now() - start),
          error,
        });
      };
      const pending: Pending = {
        request,
        resolve(result) {
          finish();
          resolve(result as Result);
        },
        reject(error, delivery) {
          finish((pending.stopped ?? error).code);
          reject(withDelivery(pending.stopped ?? error, acts ? delivery : undefined));
        },
      };
      let timer = setTimeout(() => stop(timedOut(message.op, timeoutMs)), timeoutMs);
      signal?.addEventListener('abort', cancel);
      this.#pending.set(id, pending);
      this.#socket.write(frame);
    });
  }

  /** Puts whatever `write` sends into one packet. */
  together<Result>(write: () => Result): Result {
    this.#socket.cork();
    try {
      return write();
    } finally {
      this.#socket.uncork();
    }
  }

  end(reason: ThumbwrightError): void {
    if (this.#ended) return;
    this.#ended = reason;
    this.#socket.destroy();
    for (const pending of this.#pending.values()) pending.reject(reason, 'maybe_sent');
    this.#resolveClosed(reason);
  }

  #receive({ head, body }: WireFrame): void {
    if (this.#ended) return;
    const reply = JSON.parse(head.toString()) as {
      id: number;
      ok?: object;
      error?: WireError;
      notice?: object;
    };
    // Id 0 is the agent's reason for hanging up.
    if (reply.id === 0 && reply.error) throw fromWire(reply.error);
    const pending = this.#pending.get(reply.id);
    // A cancel is answered from another thread, so a notice may come after the answer.
    if (reply.notice) return pending?.request.onNotice?.(reply.notice);
    if (!pending) throw new Error('it answers no request');
    if (reply.error) {
      pending.reject(fromWire(reply.error), reply.error.sent === false ? 'not_sent' : 'maybe_sent');
    } else if (!reply.ok) throw new Error('it has neither a result nor an error');
    else if (pending.stopped) pending.reject(pending.stopped, 'sent');
    else pending.resolve(pending.request.decode(reply.ok, body));
  }
}

function checkSize(frame: Buffer): ThumbwrightError | undefined {
  if (frame.length <= MAX_REQUEST_BYTES) return undefined;
  return new ThumbwrightError('TOO_LARGE', 'the request is over 1 MiB', 'Send it in parts.');
}

function timedOut(op: string, timeoutMs: number): ThumbwrightError {
  const cause = `the agent gave no answer to ${op} in ${timeoutMs} ms`;
  return new ThumbwrightError('TIMEOUT', cause, 'Check that the device responds, then retry.');
}

function hung(op: string): ThumbwrightError {
  return new ThumbwrightError('TIMEOUT', `the agent hung during ${op}`, FALLBACK_HINT);
}
