import { mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, ThumbwrightError, writeFileAtomic } from '@thumbwright/core';
import type { HostAccess } from '../host.ts';
import type { RunResult } from '../results.ts';
import { unfinishedRun } from '../run/outcomes.ts';
import { forPeople } from './for-people.ts';
import { htmlOf } from './html.ts';
import { junitOf } from './junit.ts';

/** Makes the file's folder, runs `work` on its real path, and gives that path. */
export async function withWritable(
  path: string,
  host: HostAccess,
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

const CAPTURE = /^case\d+-step\d+-/;

/**
 * Replaces the reports of an earlier run with ones that say that this run has not finished. It
 * fails now if the folder could not take the reports afterwards.
 */
export async function beginReports(name: string, folder: string, host: HostAccess): Promise<void> {
  const remove = (path: string): Promise<string> =>
    withWritable(path, host, (real) => rm(real, { force: true }));
  try {
    await writeReports(unfinishedRun(name), folder, host);
  } catch (error) {
    // Even on a full disk, CI must not find the last run's result.
    for (const file of ['junit.xml', 'report.html'])
      await remove(join(folder, file)).catch(() => undefined);
    throw error;
  }
  const captures = join(folder, 'captures');
  const files = await host
    .locate(captures)
    .then((real) => readdir(real))
    .catch(() => []);
  for (const file of files.filter((each) => CAPTURE.test(each))) await remove(join(captures, file));
}

export async function writeReports(
  run: RunResult,
  folder: string,
  host: HostAccess,
): Promise<{ junit: string; html: string }> {
  const write = (name: string, data: string | Uint8Array): Promise<string> =>
    withWritable(join(folder, name), host, (real) => writeFileAtomic(real, data));
  const reworded = forPeople(run);
  const junit = await write('junit.xml', junitOf(reworded));
  const html = await write('report.html', htmlOf(reworded));
  for (const [index, { steps }] of run.cases.entries()) {
    for (const [number, { capture }] of steps.entries()) {
      if (capture)
        await write(`captures/case${index + 1}-step${number + 1}-${capture.name}`, capture.data);
    }
  }
  return { junit, html };
}
