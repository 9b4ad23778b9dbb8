import { spawn } from 'node:child_process';
import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Environment } from './address.ts';

const START_TIMEOUT_MS = 20_000;

/** Runs `adb start-server`. The server outlives us, as it does for any adb command. */
export function startServer(program: string, port: number, env: Environment): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, ['-P', String(port), 'start-server'], {
      env: { ...env, ADB_SERVER_SOCKET: undefined, ANDROID_ADB_SERVER_ADDRESS: undefined },
      // Our own stdout may carry a protocol.
      stdio: ['ignore', 'ignore', 'pipe'],
      windowsHide: true,
    });
    const timer = setTimeout(() => child.kill(), START_TIMEOUT_MS);
    let stderr = '';
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-400)));

    const finish = (fault: string | undefined): void => {
      clearTimeout(timer);
      child.stderr.destroy();
      if (fault === undefined) return resolve();
      const cause = `${quote(program)} could not start its server: ${quote(fault)}`;
      const hint = `Run "adb -P ${port} start-server" to see why.`;
      reject(new ThumbwrightError('ADB_UNREACHABLE', cause, hint));
    };
    child.once('error', (error) => finish(error.message));
    // 'close' may never come: on Windows the server inherits the pipe and holds it open.
    child.once('exit', (code, signal) => {
      setImmediate(() =>
        finish(code === 0 ? undefined : stderr.trim() || `exit ${code ?? signal}`),
      );
    });
  });
}
