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

/** A program of the caller's, which returns its exit code. `builtIn` runs the one that it replaces. */
export type Program = (
  args: string[],
  io: Io,
  builtIn: () => Promise<number>,
) => number | Promise<number>;
