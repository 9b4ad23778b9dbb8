import { spawn, type ChildProcess } from 'node:child_process';
import dns from 'node:dns/promises';
import type { Address } from '@thumbwright/adb';
import { messageOf, quote, throwIfAborted, ThumbwrightError } from '@thumbwright/core';
import { checkView } from './options.ts';
import { tieToProcess, type Environment } from './programs.ts';
import { INSTALL_HINT } from './versions.ts';
import { within } from './wait.ts';

export interface MirrorOptions {
  /** scrcpy's program, as `findScrcpy` gives it. */
  program: string | undefined;
  serial: string;
  display: number;
  maxSize?: number;
  /** The adb server that knows the device. */
  address: Address;
  /** An adb of another version, such as scrcpy's own, would restart that server. */
  adbPath?: string;
  env?: Environment;
  /** How long the program must last to count as started. 3 s by default. */
  settleMs?: number;
  signal?: AbortSignal;
}

export interface Mirror {
  readonly pid: number | undefined;
  /** Gives the failure, or undefined when the window was closed or stopped. It never rejects. */
  readonly closed: Promise<ThumbwrightError | undefined>;
  stop(): Promise<void>;
}

const LOOKUP_MS = 5000;
const STOP_MS = 2000;
const OUTPUT_DRAIN_MS = 200;
const KEPT_CHARACTERS = 4000;

/** Opens scrcpy's own window. It keeps no process alive, and closes when this one exits. */
export async function startMirror(options: MirrorOptions): Promise<Mirror> {
  const { program, settleMs = 3000, signal } = options;
  checkView(options);
  throwIfAborted(signal);
  if (!program) {
    const cause = 'the window needs the scrcpy program, and only its server file was found';
    throw new ThumbwrightError('SCRCPY_NOT_FOUND', cause, INSTALL_HINT);
  }
  const child = launch(program, options, await tunnelHost(options.address.host, signal));
  tieToProcess(child);

  let said = '';
  let stopping = false;
  const shown = new Promise<'shown'>((resolve) => {
    for (const pipe of [child.stdout, child.stderr]) {
      pipe?.setEncoding('utf8').on('data', (text: string) => {
        said = (said + text).slice(-KEPT_CHARACTERS);
        // This line marks the first picture, but outside Windows it may stay in scrcpy's buffer.
        // main.c: https://github.com/Genymobile/scrcpy/blob/v4.1/app/src/main.c#L32
        if (said.includes('INFO: Texture:')) resolve('shown');
      });
    }
  });
  const exit = exitOf(child);
  const closed = exit.then((how) => (stopping || how === 0 ? undefined : failed(how, said)));

  async function stop(): Promise<void> {
    stopping = true;
    for (const name of ['SIGTERM', 'SIGKILL'] as const) {
      child.kill(name);
      if ((await within(STOP_MS, exit)) !== undefined) return;
    }
  }

  try {
    const outcome = await within(settleMs, Promise.race([shown, exit]), signal);
    if (outcome !== undefined && outcome !== 'shown') throw failed(outcome, said);
  } catch (error) {
    await stop();
    throw error;
  }
  return { pid: child.pid, closed, stop };
}

/** scrcpy reaches its tunnel on 127.0.0.1, unless it is given another IPv4 address. It takes no name. */
async function tunnelHost(host: string, signal?: AbortSignal): Promise<string | undefined> {
  if (host === '::1') return undefined;
  const found = await within(
    LOOKUP_MS,
    dns.lookup(host, { family: 4 }).catch(() => undefined),
    signal,
  );
  if (found?.family === 4) return found.address.startsWith('127.') ? undefined : found.address;
  throw new ThumbwrightError(
    'MIRROR_FAILED',
    `scrcpy needs an IPv4 address for the adb server, and ${quote(host, 80)} gave none`,
    'Name the adb server by its IPv4 address, or forward its port to this computer.',
  );
}

function launch(program: string, options: MirrorOptions, tunnel?: string): ChildProcess {
  const { serial, display, maxSize, address, adbPath, env = process.env } = options;
  const { host, port } = address;
  const args = [
    `--serial=${serial}`,
    `--display-id=${display}`,
    `--window-title=${serial}, display ${display}`,
    '--no-audio',
    // Text that is typed by pasting must not reach this computer's clipboard.
    '--no-clipboard-autosync',
    ...(maxSize === undefined ? [] : [`--max-size=${maxSize}`]),
    ...(tunnel === undefined ? [] : [`--tunnel-host=${tunnel}`]),
  ];
  const socket = `tcp:${host.includes(':') ? `[${host}]` : host}:${port}`;
  try {
    return spawn(program, args, {
      // An adb client kills a server of another version, so scrcpy is given our adb.
      // __adb_check_server_version: https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/client/adb_client.cpp#L333
      env: { ...env, ADB_SERVER_SOCKET: socket, ...(adbPath && { ADB: adbPath }) },
      // Our own stdout may be carrying a protocol.
      stdio: ['ignore', 'pipe', 'pipe'],
    });
  } catch (error) {
    throw failed(messageOf(error), '');
  }
}

/** The exit code, or else the signal or the reason that it never ran. */
function exitOf(child: ChildProcess): Promise<number | string> {
  return new Promise((resolve) => {
    // scrcpy's adb children share its pipes, so they may never close.
    const drained = new Promise((done) => child.once('close', done));
    child.on('error', ({ message }) => resolve(message));
    child.once('exit', (code, signal) => {
      void within(OUTPUT_DRAIN_MS, drained).then(() => resolve(code ?? String(signal)));
    });
  });
}

function failed(how: number | string, said: string): ThumbwrightError {
  const lines = said.split(/\r?\n/).filter((line) => line.trim() !== '');
  const reason = lines.find((line) => line.includes('ERROR')) ?? lines.at(-1);
  const ending = typeof how === 'number' ? `exit code ${how}` : how;
  return new ThumbwrightError(
    'MIRROR_FAILED',
    `the scrcpy window ended (${ending})${reason ? `: ${quote(reason, 200)}` : ''}`,
    'Run scrcpy in a terminal to check it. It needs a desktop, so pass DISPLAY or WAYLAND_DISPLAY on Linux.',
  );
}
