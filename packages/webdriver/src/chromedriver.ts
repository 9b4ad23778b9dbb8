import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { abortable, findProgram, quote, ThumbwrightError, withDeadline } from '@thumbwright/core';

const START_MS = 30_000;
const HINT = 'Install chromedriver, name it with --chromedriver, or give the url of a hub.';
/** Ends the driver and its browser when our end of stdin closes, even if we were killed. */
const EXIT_WITH_PARENT = 'exec 3<&0; (read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$0" "$@"';

export interface Chromedriver {
  url: URL;
  stop: () => Promise<void>;
}

export async function startChromedriver(
  named: string | undefined,
  signal?: AbortSignal,
): Promise<Chromedriver> {
  const program = named ?? findProgram('chromedriver');
  if (!program) throw new ThumbwrightError('BAD_CONFIG', 'chromedriver is not on PATH', HINT);
  // chromedriver has no login, so a path that nobody can guess keeps this machine's other users
  // out.
  const base = randomUUID();
  const args = ['--port=0', `--url-base=${base}`];
  // The browser's profile goes here.
  const folder = await mkdtemp(join(tmpdir(), 'thumbwright-'));
  const env = { ...process.env, TMPDIR: folder, TMP: folder, TEMP: folder };
  const windows = process.platform === 'win32';
  const child = windows
    ? spawn(program, args, { env, windowsHide: true })
    : spawn('/bin/sh', ['-c', EXIT_WITH_PARENT, program, ...args], { env, detached: true });
  const ended = new Promise((resolve) => child.once('exit', resolve).once('error', resolve));
  const kill = (): void => {
    child.stdin.destroy();
    if (windows && child.pid && child.exitCode === null)
      spawnSync('taskkill', ['/pid', String(child.pid), '/T', '/F']);
  };
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await ended;
    await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
  };

  let said = '';
  const listening = new Promise<string>((resolve, reject) => {
    const onOutput = (chunk: Buffer): void => {
      said = (said + chunk.toString()).slice(-2000);
      const port = /started successfully on port ([1-9]\d*)\./.exec(said)?.[1];
      if (port) resolve(port);
    };
    child.stdout.on('data', onOutput);
    child.stderr.on('data', onOutput);
    child.once('close', () => {
      const cause = `${quote(program)} did not start: ${quote(said.trim().split('\n').at(-1) ?? '', 200)}`;
      reject(new ThumbwrightError('BAD_CONFIG', cause, HINT));
    });
  });
  try {
    const deadline = { what: 'chromedriver', timeoutMs: START_MS, signal };
    listening.catch(() => undefined);
    const port = await withDeadline(deadline, (scoped) => abortable(listening, scoped));
    return { url: new URL(`http://127.0.0.1:${port}/${base}`), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
