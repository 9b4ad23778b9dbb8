import { once, setMaxListeners } from 'node:events';
import { createRequire } from 'node:module';
import { connect, type Socket } from 'node:net';
import {
  abortable,
  hasCode,
  messageOf,
  throwIfAborted,
  ThumbwrightError,
  withDeadline,
  withScope,
  type Deadline,
} from '@thumbwright/core';
import {
  formatAddress,
  isLoopback,
  resolveAddress,
  type Address,
  type Environment,
} from './address.ts';
import { Connection, notAdbError } from './connection.ts';
import type { DeviceCommand } from './device-command.ts';
import { findAdb } from './find-adb.ts';
import type { Lender } from './lender.ts';
import { startServer } from './start-server.ts';

type ParserClass = typeof import('@devicefarmer/adbkit').Parser;

export interface AdbOptions extends Partial<Address> {
  /** The adb program, needed only to start a server. */
  adbPath?: string;
  /** Replaces `process.env`. */
  env?: Environment;
  /** Whether to start a local server that is not running. On by default. */
  startServer?: boolean;
  /** Called once as each device command ends; for `spawn` and `openSocket`, once it has opened. */
  onCommand?: (command: DeviceCommand) => void;
}

let parserClass: ParserClass | undefined;

const CONNECT_TIMEOUT_MS = 5000;
const VERSION_TIMEOUT_MS = 3000;

/**
 * Opens connections to the adb server. It makes the sockets itself, because adbkit's client takes
 * no signal for most calls, and runs `adb start-server` whenever a connection is refused.
 */
export class Server {
  readonly #options: AdbOptions;
  readonly #env: Environment;
  readonly #closing = new AbortController();
  #starting: Promise<void> | undefined;
  #verified = false;

  constructor(options: AdbOptions) {
    this.#options = options;
    this.#env = options.env ?? process.env;
    // Every call in flight listens to this signal.
    setMaxListeners(0, this.closing);
  }

  /** Fires when the client is closed. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  close(): void {
    this.#closing.abort();
  }

  get address(): Address {
    return resolveAddress(this.#options, this.#env);
  }

  /** Runs `work` under the deadline, and cancels it when the client is closed. */
  run<T>(deadline: Deadline, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return withScope([deadline.signal, this.closing], (signal) =>
      withDeadline({ ...deadline, signal }, work),
    );
  }

  /** A connection that lasts until the signal fires, to a server that is started if need be. */
  async open(signal: AbortSignal, lender?: Lender): Promise<Connection> {
    try {
      return await this.#verifyAndConnect(signal, lender);
    } catch (error) {
      const { host, port } = this.address;
      const mayStart = this.#options.startServer !== false && isLoopback(host);
      if (!mayStart || !isRefused(error)) throw error;
      this.#starting ??= startServer(findAdb(this.#options), port, this.#env).finally(() => {
        this.#starting = undefined;
      });
      await abortable(this.#starting, signal);
      return this.#verifyAndConnect(signal, lender);
    }
  }

  /** As `open`, but the requests that follow go to the device. */
  async openDevice(serial: string, signal: AbortSignal, lender?: Lender): Promise<Connection> {
    const connection = await this.open(signal, lender);
    await connection.request(`host:transport:${serial}`, serial);
    return connection;
  }

  /** Connects without ever starting a server. A `background` socket does not keep Node running. */
  async connect(
    signal: AbortSignal,
    { background = false, lender }: { background?: boolean; lender?: Lender } = {},
  ): Promise<Connection> {
    const Parser = (parserClass ??= loadParser());
    throwIfAborted(signal);
    const { address } = this;
    const where = formatAddress(address);
    const onread = lender?.onread(() => socket);
    const socket: Socket = connect({ ...address, noDelay: true, onread });
    if (background) socket.unref();
    const destroy = (): void => void socket.destroy();
    signal.addEventListener('abort', destroy, { once: true });
    socket.once('close', () => signal.removeEventListener('abort', destroy));
    // An error between two reads must not go unhandled. The next read reports it.
    socket.on('error', destroy);
    const timer = setTimeout(() => socket.destroy(new Error('no answer')), CONNECT_TIMEOUT_MS);
    timer.unref();
    try {
      await once(socket, 'connect', { signal });
      return new Connection(socket, new Parser(socket), where, signal);
    } catch (error) {
      throwIfAborted(signal);
      this.#verified = false;
      throw new ThumbwrightError(
        'ADB_UNREACHABLE',
        `no adb server answers at ${where} (${messageOf(error)})`,
        'Run "adb start-server" there, or correct ADB_SERVER_SOCKET or ANDROID_ADB_SERVER_PORT.',
        { cause: error },
      );
    } finally {
      clearTimeout(timer);
    }
  }

  async #verifyAndConnect(signal: AbortSignal, lender?: Lender): Promise<Connection> {
    if (!this.#verified) await this.#verify(signal);
    return this.connect(signal, { lender });
  }

  /** adb gives its version at once, so silence here means another program, not a slow device. */
  #verify(parent: AbortSignal): Promise<void> {
    return withScope([parent], async (signal, abort) => {
      const connection = await this.connect(signal);
      const where = formatAddress(this.address);
      const timer = setTimeout(() => abort(notAdbError(where, 'stays silent')), VERSION_TIMEOUT_MS);
      try {
        await connection.request('host:version');
        await connection.readValue();
        this.#verified = true;
      } catch (error) {
        throw hasCode(error, 'CONNECTION_LOST') ? notAdbError(where, 'hangs up') : error;
      } finally {
        clearTimeout(timer);
      }
    });
  }
}

/** Loads adbkit's parser alone, which takes 13 ms where the whole of adbkit takes 95. */
function loadParser(): ParserClass {
  const load = createRequire(import.meta.url);
  return (load('@devicefarmer/adbkit/adb/parser') as { default: ParserClass }).default;
}

function isRefused(error: unknown): boolean {
  if (!hasCode(error, 'ADB_UNREACHABLE')) return false;
  return (error.cause as NodeJS.ErrnoException | undefined)?.code === 'ECONNREFUSED';
}
