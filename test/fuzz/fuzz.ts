import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createContext, Script } from 'node:vm';
import { ThumbwrightError } from '@thumbwright/core';
import { SeededRandom } from '../../scripts/seeded-random.ts';
import { mutate } from './mutate.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);
const SEED = Number(process.env.TEST_SEED ?? 20261225);
const HANG_MS = Number(process.env.FUZZ_HANG_MS ?? 10_000);

/** Each input has a deadline of its own, so a test needs none. */
export const UNTIMED = { timeout: 0 };

export type Parse = (bytes: Buffer, random: SeededRandom) => unknown;

const context = createContext({});
const script = new Script('work()');

/** A timer cannot stop a loop or a regular expression, but a script's timeout can. */
async function within(timeout: number, work: () => unknown) {
  context.work = work;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error('It timed out')), timeout);
  });
  try {
    await Promise.race([script.runInContext(context, { timeout }), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Every change of a sample has to give a value or a coded error, in time. */
export async function fuzz(samples: (Buffer | string)[], parse: Parse, hangMs = HANG_MS) {
  const random = new SeededRandom(SEED);
  const whole = samples.map((sample) => Buffer.from(sample));
  // A sample that is refused as it stands would take its changes no further than the first check.
  if (whole.length === 0) throw new Error('There is no sample');
  for (const sample of whole) await parse(Buffer.from(sample), random);
  for (let run = 1; run <= RUNS; run++) {
    const input = mutate(random.pick(whole), random);
    try {
      await within(hangMs, () => parse(Buffer.from(input), random));
    } catch (error) {
      if (error instanceof ThumbwrightError && error.code !== 'INTERNAL') continue;
      const folder = process.env.FUZZ_KEEP && mkdtempSync(join(tmpdir(), 'thumbwright-fuzz-'));
      if (folder) writeFileSync(join(folder, 'input'), input);
      const kept = folder ? `, kept in ${folder}` : '';
      throw new Error(`Input ${run} of seed ${SEED}${kept}: ${String(error)}`, { cause: error });
    }
  }
}

/** The bytes as a socket might deliver them. */
export function* inPieces(bytes: Buffer, random: SeededRandom) {
  for (let at = 0; at < bytes.length;) {
    const length = 1 + random.below(random.pick([8, 4096, 65_536]));
    yield bytes.subarray(at, (at += length));
  }
}
