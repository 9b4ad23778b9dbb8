import { access, constants, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, ThumbwrightError } from '@thumbwright/core';
import type { Host } from '../host.ts';
import type { RunResult } from '../run/types.ts';
import { htmlOf } from './html.ts';
import { junitOf } from './junit.ts';

/** Makes the file's folder, runs `work` on its real path, and gives that path. */
async function at(
  path: string,
  host: Host,
  work: (real: string) => Promise<void>,
): Promise<string> {
  const real = await host.writable(path);
  try {
    await mkdir(dirname(real), { recursive: true });
    await work(real);
    return real;
  } catch (error) {
    const cause = `${real} cannot be written: ${messageOf(error)}`;
    throw new ThumbwrightError('STORAGE_FAILED', cause, 'Name another folder for the reports.');
  }
}

/** Fails now if it would fail after the run. */
export async function prepareReports(folder: string, host: Host): Promise<void> {
  await at(join(folder, 'junit.xml'), host, (real) => access(dirname(real), constants.W_OK));
}

export async function writeReports(
  run: RunResult,
  folder: string,
  host: Host,
): Promise<{ junit: string; html: string }> {
  const write = (name: string, data: string | Uint8Array): Promise<string> =>
    at(join(folder, name), host, (real) => writeFile(real, data));
  const junit = await write('junit.xml', junitOf(run));
  const html = await write('report.html', htmlOf(run));
  for (const [place, { steps }] of run.cases.entries()) {
    for (const [number, { capture }] of steps.entries()) {
      if (capture)
        await write(`captures/case${place + 1}-step${number + 1}-${capture.name}`, capture.data);
    }
  }
  return { junit, html };
}
