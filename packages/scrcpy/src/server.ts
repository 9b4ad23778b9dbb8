import { randomInt } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import type { Socket } from 'node:net';
import type { AdbDevice, ShellProcess } from '@thumbwright/adb';
import { abortable, hasCode, quote, sleep, ThumbwrightError } from '@thumbwright/core';
import type { ServerFile } from './find.ts';
import { ServerLog } from './log.ts';
import { connectionLost, Reader, streamFailed } from './reader.ts';
import { atLeast, checkVersion, INSTALL_HINT } from './versions.ts';
import { within } from './wait.ts';

export interface ServerOptions {
  server: ServerFile;
  /** The display's logical id. */
  display: number;
  /** Whether to stream video. Without it the session is for control alone. */
  video: boolean;
  /** The video's long edge, in pixels. By default, the display's. */
  maxSize?: number;
}

const MAX_FILE_BYTES = 16 * 1024 * 1024;
const DEVICE_NAME_BYTES = 64;
const CONNECT_INTERVAL_MS = 25;
const OUTPUT_DRAIN_MS = 500;

/** One run of the scrcpy server on a device, and the sockets to it. */
export class ServerProcess {
  readonly version: string;
  readonly log = new ServerLog();
  readonly #device: AdbDevice;
  readonly #options: ServerOptions;
  readonly #id = randomInt(2 ** 31)
    .toString(16)
    .padStart(8, '0');
  // Each run has a file of its own, because the server deletes its file once it runs.
  // CleanUp.unlinkSelf: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/CleanUp.java#L175
  readonly #path = `/data/local/tmp/thumbwright-scrcpy-${this.#id}.jar`;
  readonly #sockets: Socket[] = [];
  #process?: ShellProcess;
  #ended = false;

  constructor(device: AdbDevice, version: string, options: ServerOptions) {
    this.#device = device;
    this.version = version;
    this.#options = options;
  }

  get exited(): Promise<unknown> {
    return this.#process?.exited ?? Promise.resolve();
  }

  /** Pushes the server, starts it, and opens its sockets. */
  async connect(
    file: Buffer,
    signal: AbortSignal,
  ): Promise<{ video?: Reader; replies: Reader; control: Socket }> {
    // Before 3.0.1 a touch needs the video's size even with no video, and 3.0 crashes on it.
    // Controller.injectTouch: https://github.com/Genymobile/scrcpy/blob/v3.0/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L361
    const withVideo = this.#options.video || !atLeast(this.version, 3, 0, 1);
    await this.#device.push(file, this.#path, { signal });
    this.#process = await this.#device.spawn(this.#command(withVideo), {
      signal,
      onOutput: (chunk, stream) => this.log.add(chunk, stream),
    });
    void this.exited.then(() => (this.#ended = true));

    // The server accepts its sockets in a fixed order, and greets only the first.
    // DesktopConnection.open: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/device/DesktopConnection.java#L64
    const first = await this.#open(signal);
    const greeting = new Reader(first);
    await abortable(greeting.read(1), signal);
    const control = withVideo ? await this.#open(signal) : first;
    await abortable(greeting.read(DEVICE_NAME_BYTES), signal);
    return withVideo
      ? { video: greeting, replies: new Reader(control), control }
      : { replies: greeting, control };
  }

  /** Turns a lost connection into an error that quotes what the server last printed. */
  async explain(error: unknown): Promise<unknown> {
    if (!hasCode(error, 'CONNECTION_LOST')) return error;
    await within(OUTPUT_DRAIN_MS, this.exited);
    const { warnings, missingDisplay, lastError = warnings.at(-1) } = this.log;
    if (missingDisplay) {
      const cause = `scrcpy found no display ${this.#options.display}`;
      return new ThumbwrightError('UNKNOWN_DISPLAY', cause, 'List the displays, and pick one.');
    }
    if (lastError === undefined) return error;
    const details = warnings.filter((warning) => warning !== lastError);
    return streamFailed(`the scrcpy server stopped after saying ${lastError}`, details);
  }

  stop(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#process?.hangUp();
  }

  /** Removes the file of a server that never got as far as deleting it. */
  async removeFile(): Promise<void> {
    const options = { timeoutMs: 2000, maxBytes: 4096 };
    await this.#device.shell(['rm', '-f', this.#path], options).catch(() => undefined);
  }

  #command(withVideo: boolean): string[] {
    const { display, video, maxSize = 0 } = this.#options;
    const settings = {
      scid: this.#id,
      log_level: 'verbose',
      tunnel_forward: true,
      audio: false,
      display_id: display,
      // With autosync on, the server does not answer a request for the clipboard.
      // Controller.getClipboard: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L698
      clipboard_autosync: false,
      power_on: false,
      ...(video ? { max_size: maxSize } : withVideo ? { max_fps: 1 } : { video: false }),
    };
    const main = ['app_process', '/', 'com.genymobile.scrcpy.Server', this.version];
    const pairs = Object.entries(settings).map(([key, value]) => `${key}=${value}`);
    return ['env', `CLASSPATH=${this.#path}`, ...main, ...pairs];
  }

  async #open(signal: AbortSignal): Promise<Socket> {
    while (!this.#ended) {
      try {
        const socket = await this.#device.openSocket(`scrcpy_${this.#id}`, { signal });
        this.#sockets.push(socket);
        return socket;
      } catch (error) {
        if (!hasCode(error, 'NOT_FOUND')) throw error;
      }
      await sleep(CONNECT_INTERVAL_MS, signal);
    }
    throw connectionLost();
  }
}

async function readServerFile(path: string): Promise<Buffer> {
  const found = await stat(path).catch(() => undefined);
  const plausible = found?.isFile() && found.size > 0 && found.size <= MAX_FILE_BYTES;
  const file = plausible ? await readFile(path).catch(() => undefined) : undefined;
  if (file) return file;
  const cause = `${quote(path)} is not a readable scrcpy server file`;
  throw new ThumbwrightError('SCRCPY_NOT_FOUND', cause, INSTALL_HINT);
}

/**
 * Calls `open` with a run of the server. The server takes only its own exact version, and names it
 * when given another, so a wrong or unknown version costs one more run.
 * Options.parse: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/Options.java#L331
 */
export async function withServer<T>(
  device: AdbDevice,
  options: ServerOptions,
  open: (run: ServerProcess, file: Buffer) => Promise<T>,
): Promise<T> {
  const { path, version: expected } = options.server;
  if (expected !== undefined) checkVersion(expected);
  const file = await readServerFile(path);
  for (let version = expected ?? '0', retried = false; ; retried = true) {
    const run = new ServerProcess(device, version, options);
    try {
      return await open(run, file);
    } catch (thrown) {
      const error = await run.explain(thrown);
      run.stop();
      await run.removeFile();
      if (retried || run.log.actualVersion === undefined) throw error;
      version = run.log.actualVersion;
      checkVersion(version);
    }
  }
}
