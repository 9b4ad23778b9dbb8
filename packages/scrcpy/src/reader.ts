import { ThumbwrightError } from '@thumbwright/core';

const RESTART_HINT = 'Start the stream again, or go on without it.';

export function streamFailed(cause: string, details?: readonly string[]): ThumbwrightError {
  return new ThumbwrightError('STREAM_FAILED', cause, RESTART_HINT, { details });
}

export function connectionLost(): ThumbwrightError {
  const cause = 'the connection to the scrcpy server ended';
  return new ThumbwrightError('CONNECTION_LOST', cause, RESTART_HINT);
}

/** Reads exact numbers of bytes from a stream, and throws CONNECTION_LOST at its end. */
export class Reader {
  readonly #chunks: AsyncIterator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);

  constructor(source: AsyncIterable<Buffer>) {
    this.#chunks = source[Symbol.asyncIterator]();
  }

  async read(length: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(length);
    for (let filled = 0; filled < length;) {
      if (this.#rest.length === 0) {
        const next = await this.#chunks.next().catch(() => undefined);
        if (!next || next.done) throw connectionLost();
        this.#rest = next.value;
      }
      const copied = this.#rest.copy(bytes, filled);
      this.#rest = this.#rest.subarray(copied);
      filled += copied;
    }
    return bytes;
  }
}
