import type { OnReadOpts, Socket } from 'node:net';

const READ_BYTES = 256 * 1024;

/** Takes bytes whose memory is used again as soon as it returns. */
type Borrower = (chunk: Buffer) => void;

/** Every socket that lends reads into this, one at a time. */
let readBuffer: Buffer | undefined;

/**
 * Reads a socket without allocating, once `borrower` is set. Until then the socket is an ordinary
 * stream. A stream would make 160 buffers of a frame, and the memory of those is slow to return.
 */
export class Lender {
  borrower: Borrower | undefined;

  /** The `onread` option for the socket that `socket` will give. */
  onread(socket: () => Socket): OnReadOpts {
    const buffer = (readBuffer ??= Buffer.allocUnsafeSlow(READ_BYTES));
    const callback = (length: number): boolean => {
      const chunk = buffer.subarray(0, length);
      if (!this.borrower) return socket().push(Buffer.from(chunk));
      this.borrower(chunk);
      return true;
    };
    return { buffer, callback };
  }
}
