import { readFileSync } from 'node:fs';
import type { Frame } from '@thumbwright/core';
import { Ocr, type OcrOptions } from '../src/index.ts';
import { median } from '../src/pixels.ts';
import { load, withSprite } from './frames.ts';
import type { Screen } from './truth.ts';

/** Wall and processor time for each kind of read, a line each. */
export async function timeReads(options: OcrOptions, screens: Screen[]): Promise<string[]> {
  const samples = new Map<string, { wall: number; cpu: number }[]>();
  const ocr = new Ocr(options);
  const time = async (kind: string, frame: Frame): Promise<void> => {
    const [cpu, wall] = [cpuTime(), performance.now()];
    await ocr.read(frame);
    const sample = { wall: performance.now() - wall, cpu: cpuTime() - cpu };
    samples.set(kind, [...(samples.get(kind) ?? []), sample]);
  };
  await time('start-up', { width: 64, height: 64, data: new Uint8Array(64 * 64 * 4) });
  for (const screen of screens) {
    const { frame } = await load(screen);
    await time('cold (new frame)', frame);
    await time('cached (same frame)', { ...frame, data: Uint8Array.from(frame.data) });
    await time('small change', withSprite(frame));
  }
  await ocr.close();
  const ms = (value: number): string =>
    Number.isNaN(value) ? 'unknown' : `${Math.round(value)} ms`;
  return [...samples].map(([kind, taken]) => {
    const walls = taken.map(({ wall }) => wall);
    const cpu = median(taken.map((sample) => sample.cpu));
    return `${kind.padEnd(22)}${ms(median(walls)).padEnd(10)}CPU ${ms(cpu).padEnd(10)}slowest ${ms(Math.max(...walls))}`;
  });
}

/** Milliseconds used by this process and its running children. Only Linux tells the latter. */
function cpuTime(): number {
  try {
    const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g);
    const { user, system } = process.cpuUsage();
    return [...(children ?? [])].reduce(
      (sum, pid) => {
        const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
          .replace(/^.*\) /, '')
          .split(' ');
        // User and system time, in hundredths of a second.
        return sum + 10 * (Number(fields[11]) + Number(fields[12]));
      },
      (user + system) / 1000,
    );
  } catch {
    return NaN;
  }
}
