export type Write = (data: string | Buffer) => void;

/** A command's connections to the outside. */
export interface Io {
  stdin: AsyncIterable<Buffer>;
  out: Write;
  err: Write;
  /** `/dev/tty`, when the command has a terminal. */
  tty?: Write;
  /** Aborts when the stream closes. */
  signal: AbortSignal;
  /** Cuts the connection. */
  disconnect: () => void;
}

/** A program that needs nothing of the simulated phone. It returns its exit code. */
export type Program = (args: string[], io: Io) => number | Promise<number>;
