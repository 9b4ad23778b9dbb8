import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdir, open, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, quote, ThumbwrightError } from '@thumbwright/core';
import { findEmulatorProgram, type Environment } from './avds.ts';
import { ownId, unlisted } from './running.ts';

const MAX_ERROR_LINES = 6;
const KEEP_LOGS_MS = 7 * 86_400_000;
const LOCKED = /multiple emulators with the same AVD|Another emulator instance is running/i;
const HINTS: [RegExp, string][] = [
  [
    LOCKED,
    'Another emulator has this AVD, which adb does not list. Close it; if there is none, delete the .lock files in the folder of the AVD.',
  ],
  [
    /requires hardware acceleration|\/dev\/kvm/i,
    'Turn on virtualisation, and on Linux give this user access to /dev/kvm. "emulator -accel-check" says what is missing.',
  ],
  [/Not enough (disk )?space/i, 'Free some disk space.'],
  [
    /Broken AVD system path|Cannot find AVD system path/i,
    'Install its system image, or set ANDROID_HOME.',
  ],
];

export interface LaunchOptions {
  env: Environment;
  /** Where the emulator's output goes, in a file for each boot. */
  logFolder: string;
  /** Leave out the Quick Boot snapshot. */
  cold?: boolean;
}

/** An emulator's process, which outlives this one. */
export interface Launch {
  avd: string;
  log: string;
  windowless: boolean;
  /** Set once it has ended. `locked` means that another process has the AVD. */
  ended?: { at: number; error: ThumbwrightError; locked: boolean };
}

export async function launchEmulator(
  avd: string,
  adbPort: number,
  { env, logFolder, cold }: LaunchOptions,
): Promise<Launch> {
  const log = join(logFolder, `${avd}-${randomBytes(4).toString('hex')}.log`);
  const launch: Launch = { avd, log, windowless: !hasDisplay(env) };
  const argv = ['-avd', avd, '-id', ownId(avd), '-no-boot-anim'];
  if (launch.windowless) argv.push('-no-window');
  if (cold) argv.push('-no-snapshot-load');
  const program = findEmulatorProgram(env);
  // A file takes the output, since a pipe would break when this process ends.
  const output = await mkdir(logFolder, { recursive: true, mode: 0o700 })
    .then(() => removeOldLogs(logFolder))
    .then(() => open(log, 'wx', 0o600))
    .catch((error: unknown) => {
      const cause = `the emulator's log cannot be written: ${messageOf(error)}`;
      throw new ThumbwrightError('STORAGE_FAILED', cause, 'Check THUMBWRIGHT_HOME.');
    });
  const end = async (how: string): Promise<void> => {
    unlisted.delete(launch);
    const text = await readFile(log, 'utf8').catch(() => '');
    const error = endedError(`${avd} ${how}`, text, log);
    launch.ended = { at: performance.now(), error, locked: LOCKED.test(text) };
  };
  unlisted.add(launch);
  spawn(program, argv, {
    // The emulator announces itself to the adb server on this port.
    env: { ...env, ANDROID_ADB_SERVER_PORT: String(adbPort) },
    // It would otherwise keep the user's project folder in use.
    cwd: logFolder,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', output.fd, output.fd],
  })
    .on('error', (error) => void end(`did not start: ${error.message}`))
    .on('exit', (code, signal) => void end(`ended as it booted (${signal ?? `exit code ${code}`})`))
    .unref();
  await output.close();
  return launch;
}

async function removeOldLogs(folder: string): Promise<void> {
  const logs = (await readdir(folder)).filter((name) => name.endsWith('.log'));
  await Promise.allSettled(
    logs.map(async (name) => {
      const path = join(folder, name);
      if (Date.now() - (await stat(path)).mtimeMs > KEEP_LOGS_MS) await rm(path);
    }),
  );
}

function hasDisplay(env: Environment): boolean {
  return process.platform === 'linux'
    ? Boolean(env.DISPLAY || env.WAYLAND_DISPLAY)
    : !env.SSH_CONNECTION;
}

function endedError(cause: string, output: string, log: string): ThumbwrightError {
  const lines = output.split(/\r?\n/).filter((line) => line.trim() !== '');
  const isError = (line: string): boolean => /^(emulator: )?(ERROR|FATAL|PANIC)\b/.test(line);
  // An error's explanation follows it on lines without a level.
  const said = lines.slice(Math.max(lines.findIndex(isError), 0));
  const shown = said.filter((line) => !/^(INFO|DEBUG|VERBOSE|WARNING) *\|/.test(line));
  const details = (shown.length > 0 ? shown : lines).slice(-MAX_ERROR_LINES);
  const hint = HINTS.find(([pattern]) => pattern.test(details.join('\n')))?.[1];
  return new ThumbwrightError('EMULATOR_FAILED', cause, hint ?? `See ${log}.`, {
    details: details.map((line) => quote(line, 300)),
  });
}
