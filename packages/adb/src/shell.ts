import { asError, badArgument, quote, ThumbwrightError } from '@thumbwright/core';
import { RefusedError, type Connection } from './connection.ts';
import { Lender } from './lender.ts';
import { quoteArgs } from './quote.ts';
import { feedStdin } from './stdin.ts';
import type { DeviceContext } from './stream.ts';

export interface ShellOptions {
  signal?: AbortSignal;
  /** What an error calls the command. Its first word by default. */
  name?: string;
  /** 15 s by default. */
  timeoutMs?: number;
  /** The cap on stdout and stderr together. 16 MiB by default. */
  maxBytes?: number;
  /** Takes stdout as it arrives, which leaves the result's `stdout` empty. */
  onStdout?: (chunk: Buffer) => void;
  /** `onStdout` keeps no chunk, so it is given the socket's own memory. */
  lendStdout?: boolean;
  /** Input that is streamed to the program, whose stdin is then closed. */
  stdin?: AsyncIterable<Uint8Array>;
}

export interface ShellResult {
  stdout: Buffer;
  stderr: Buffer;
  /** 128 plus the signal, when one ended the command. */
  exitCode: number;
}

const MAX_REQUEST_BYTES = 0xffff;
const HEADER_BYTES = 5;
const STDOUT = 1;
export const STDERR = 2;
export const EXIT = 3;

/**
 * Runs one command over the shell v2 protocol. When the socket closes, adbd sends the command SIGHUP.
 * See Subprocess::PassDataStreams:
 * https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/daemon/shell_service.cpp
 */
export async function runShell(
  { server, serial }: DeviceContext,
  argv: readonly string[],
  options: ShellOptions,
): Promise<ShellResult> {
  const what = quote(options.name ?? argv[0] ?? '', 40);
  const timeoutMs = options.timeoutMs ?? 15_000;
  let written = false;
  try {
    const service = serviceFor(argv);
    return await server.run({ what, timeoutMs, signal: options.signal }, async (signal) => {
      const lender = new Lender();
      const connection = await server.openDevice(serial, signal, lender);
      written = !signal.aborted;
      await connection.request(service, serial);
      const result = collect(connection, lender, what, options);
      if (!options.stdin) return result;
      // The program may end before its input does, and the source may fail first.
      const fed = feedStdin(connection.socket, options.stdin, signal);
      return Promise.race([result, fed.then(() => result)]);
    });
  } catch (thrown) {
    const { code, message, hint, details, cause } = asError(thrown);
    const delivery = written && !(thrown instanceof RefusedError) ? 'maybe_sent' : 'not_sent';
    // The error is copied, because calls that wait for one server start share its error.
    throw new ThumbwrightError(code, message, hint, { details, cause, delivery });
  }
}

export function serviceFor(argv: readonly string[]): string {
  // An empty command would open an interactive shell. See ShellService:
  // https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/daemon/services.cpp
  if (!argv[0]) throw badArgument('the command is empty', 'Name one.');
  const service = `shell,v2,raw:${quoteArgs(argv)}`;
  if (Buffer.byteLength(service) <= MAX_REQUEST_BYTES) return service;
  throw new ThumbwrightError('TOO_LARGE', 'the command is over 64 KiB', 'Send it in parts.');
}

function collect(
  connection: Connection,
  lender: Lender,
  what: string,
  { maxBytes = 16 * 1024 * 1024, onStdout, lendStdout }: ShellOptions,
): Promise<ShellResult> {
  const { socket } = connection;
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  let total = 0;
  return new Promise((resolve, reject) => {
    let ended = false;
    const parse = packetParser((id, data) => {
      if (ended) return;
      if (id === EXIT) {
        ended = true;
        const exitCode = data.readUInt8(0);
        return resolve({ stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr), exitCode });
      }
      total += data.length;
      if (total > maxBytes) {
        const cause = `${what} wrote more than ${maxBytes} bytes`;
        throw new ThumbwrightError('TOO_LARGE', cause, 'Ask for less output.');
      }
      if (id === STDERR) stderr.push(Buffer.from(data));
      else if (id !== STDOUT) return;
      else if (onStdout) onStdout(lendStdout ? data : Buffer.from(data));
      else stdout.push(Buffer.from(data));
    });
    const take = (chunk: Buffer): void => {
      try {
        parse(chunk);
      } catch (error) {
        ended = true;
        reject(error as Error);
      }
    };
    const lost = (): void => {
      if (!ended) reject(connection.lostError(socket.errored ?? `${what} gave no exit code`));
    };
    // What came along with the OKAY is still in the stream.
    for (let early; (early = socket.read() as Buffer | null);) take(early);
    lender.borrower = take;
    if (socket.destroyed) lost();
    else socket.once('end', lost).once('close', lost).resume();
  });
}

/** Gives a function that takes a stream's chunks, and passes on payloads as views of them. */
export function packetParser(onPiece: (id: number, data: Buffer) => void): (chunk: Buffer) => void {
  const header = Buffer.alloc(HEADER_BYTES);
  let filled = 0;
  let remaining = 0;
  return (chunk) => {
    for (let at = 0; at < chunk.length;) {
      if (remaining > 0) {
        const data = chunk.subarray(at, at + remaining);
        at += data.length;
        remaining -= data.length;
        onPiece(header.readUInt8(0), data);
      } else {
        const copied = chunk.copy(header, filled, at);
        at += copied;
        filled = (filled + copied) % HEADER_BYTES;
        if (filled === 0) remaining = header.readUInt32LE(1);
      }
    }
  };
}
