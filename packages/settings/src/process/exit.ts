import { constants } from 'node:os';
import type { ErrorCode } from '@thumbwright/core';

const USAGE = /^(BAD_ARGUMENT|BAD_SUITE|BAD_TARGET|UNKNOWN_(TOOL|KEY|JOB))$/;
const SET_UP =
  /^(ADB_|NOT_ADB|NO_DEVICE|SEVERAL_DEVICES|DEVICE_|CONNECTION_LOST|INPUT_DENIED|BAD_CONFIG|STORAGE_FAILED|VISION_NOT_SET_UP|SCRCPY_|AUTOMATION_BUSY|RIG_)/;
/** A device that no longer answers must not keep the process from ending. */
const SHUTDOWN_MS = 5000;

/** 1 for a failure, 2 for bad usage, 3 for trouble with the device or the set-up. */
export function exitCodeOf(code: ErrorCode): number {
  return USAGE.test(code) ? 2 : SET_UP.test(code) ? 3 : 1;
}

/** Runs `cleanUp` before the process ends by a signal or a crash. The result does the same on demand. */
export function exitThrough(
  cleanUp: () => Promise<unknown>,
  { limitMs = SHUTDOWN_MS, signalCode }: { limitMs?: number; signalCode?: number } = {},
): (code: number) => void {
  let ending = false;
  const exit = (code: number): void => {
    if (ending) return;
    ending = true;
    const end = (): never => process.exit(code);
    setTimeout(end, limitMs);
    void cleanUp().then(end, end);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => exit(signalCode ?? 128 + constants.signals[signal]));
  }
  process.stdout.on('error', () => exit(0));
  process.on('uncaughtException', (error) => {
    if (!ending) process.stderr.write(`${error.stack ?? String(error)}\n`);
    exit(1);
  });
  return exit;
}
