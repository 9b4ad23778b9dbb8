import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import { withDeadline, withScope, type DeviceEntry } from '@thumbwright/core';
import type { Address } from './address.ts';
import { parseDevices } from './devices.ts';
import { Server, type AdbOptions } from './server.ts';
import { runShell, type ShellOptions, type ShellResult } from './shell.ts';
import { spawnShell, type ShellProcess, type SpawnOptions } from './spawn.ts';
import { openSocket, type StreamOptions } from './stream.ts';
import { pushFile, type PushOptions } from './sync.ts';
import { trackDevices, type DeviceListener } from './track.ts';

export interface AdbDevice {
  readonly serial: string;
  /** Runs one program. A failing exit code is a result, not an error. */
  shell(argv: readonly string[], options?: ShellOptions): Promise<ShellResult>;
  /** Starts a program with no deadline. It keeps no process alive. */
  spawn(argv: readonly string[], options?: SpawnOptions): Promise<ShellProcess>;
  /** Writes a file, replacing any that is there. */
  push(data: Uint8Array, path: string, options?: PushOptions): Promise<void>;
  /** Connects to an abstract socket, or throws NOT_FOUND. The socket keeps no process alive. */
  openSocket(name: string, options?: StreamOptions): Promise<Socket>;
}

// Long enough to start the server first.
const QUERY_TIMEOUT_MS = 25_000;

/** Talks to an adb server over sockets. Nothing is opened until the first call. */
export class AdbClient {
  readonly #server: Server;
  readonly #closing = new AbortController();

  constructor(options: AdbOptions = {}) {
    this.#server = new Server(options);
    // Every call in flight listens to it.
    setMaxListeners(0, this.#closing.signal);
  }

  /** Throws BAD_CONFIG when the options or the environment give a malformed one. */
  get address(): Address {
    return this.#server.address;
  }

  /** The server's protocol version: 41 for adb 1.0.41. */
  async version(signal?: AbortSignal): Promise<number> {
    return Number.parseInt(await this.#query('host:version', signal), 16);
  }

  /** Every device that the server knows, usable or not. */
  async devices(signal?: AbortSignal): Promise<DeviceEntry[]> {
    return parseDevices(await this.#query('host:devices-l', signal));
  }

  /** Reports changes until the returned function is called. It keeps no process alive. */
  track(listener: DeviceListener): () => void {
    if (this.#closing.signal.aborted) return () => undefined;
    const stop = new AbortController();
    void withScope([stop.signal, this.#closing.signal], (signal) =>
      trackDevices(this.#server, listener, signal),
    );
    return () => stop.abort();
  }

  device(serial: string): AdbDevice {
    const route = { server: this.#server, serial, closing: this.#closing.signal };
    return {
      serial,
      shell: (argv, options = {}) =>
        runShell(this.#server, serial, argv, options, this.#closing.signal),
      spawn: (argv, options = {}) => spawnShell(route, argv, options),
      push: (data, path, options = {}) => pushFile(route, data, path, options),
      openSocket: (name, options = {}) => openSocket(route, name, options),
    };
  }

  /** Cancels every call, stream and tracker. The server keeps running. */
  close(): void {
    this.#closing.abort();
  }

  #query(service: string, caller: AbortSignal | undefined): Promise<string> {
    const deadline = { what: 'the adb server', timeoutMs: QUERY_TIMEOUT_MS };
    return withScope([caller, this.#closing.signal], (scope) =>
      withDeadline({ ...deadline, signal: scope }, async (signal) => {
        const connection = await this.#server.open(signal);
        await connection.request(service);
        return connection.readValue();
      }),
    );
  }
}
