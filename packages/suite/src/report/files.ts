import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, ThumbwrightError } from '@thumbwright/core';
import type { Host } from '../host.ts';
import type { RunResult } from '../run/types.ts';
import { htmlOf } from './html.ts';
import { junitOf } from './junit.ts';

const REPORTS = { junit: 'junit.xml', html: 'report.html' };

/** Gives the file's real path. */
async function write(path: string, host: Host, data: string | Uint8Array): Promise<string> {
  const real = await host.writable(path);
  try {
    await mkdir(dirname(real), { recursive: true });
    await writeFile(real, data);
    return real;
  } catch (error) {
    const cause = `${real} cannot be written: ${messageOf(error)}`;
    throw new ThumbwrightError('STORAGE_FAILED', cause, 'Name another folder for the reports.');
  }
}

/** Fails now if it would fail after the run. It also empties an earlier run's reports. */
export async function prepareReports(folder: string, host: Host): Promise<void> {
  for (const name of Object.values(REPORTS)) await write(join(folder, name), host, '');
}

export async function writeReports(
  run: RunResult,
  folder: string,
  host: Host,
): Promise<{ junit: string; html: string }> {
  const junit = await write(join(folder, REPORTS.junit), host, junitOf(run));
  const html = await write(join(folder, REPORTS.html), host, htmlOf(run));
  for (const [at, { steps }] of run.cases.entries()) {
    for (const [number, { capture }] of steps.entries()) {
      const name = `case${at + 1}-step${number + 1}-${capture?.name}`;
      if (capture) await write(join(folder, 'captures', name), host, capture.data);
    }
  }
  return { junit, html };
}
