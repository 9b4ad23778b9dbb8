// Times calls, start-up and memory on the sides that it is given.
import { begin, CALLS, type Call } from './calls.ts';
import { limitMs } from './limit.ts';
import { residentMb } from './processes.ts';
import type { Side } from './side.ts';
import { mean, median } from './statistics.ts';

export interface Figures {
  ms: number;
  cpuMs: number;
  bytes: number;
  trips: number;
  limitMs: number;
  /** Each call's time over its own limit, since an app's reaction varies. */
  overLimit: number;
}

export interface Pace {
  runs: number;
  thinkMs: number;
  /** Prints each call, with its reply and the commands that the phone ran. */
  verbose: boolean;
}

const MEMORY_CALLS = ['observe-changed', 'tap-checkbox', 'tap-activity', 'point-tap', 'screenshot'];
const MEMORY_THINK_MS = 20;

async function timeOnce(side: Side, call: Call, { thinkMs, verbose }: Pace): Promise<Figures> {
  const { traffic, commandLines } = side.phone;
  const step = await call.next(side);
  // Drawing and PNG encoding are the phone's work, which the timing model charges for.
  const { screenCapture, main } = side.phone.phone;
  const frame = screenCapture.capture(main);
  await (call.kind === 'screenshot' ? frame.png() : frame.raw());
  commandLines.length = 0;
  const before = { cpuMs: side.cpuMs(), bytes: traffic.bytes, trips: traffic.trips };
  const start = performance.now();
  const reply = await step.run();
  const ms = performance.now() - start;
  const limit = await limitMs(side, call);
  if (!(await step.isRight(reply))) throw new Error(`The result is wrong: ${reply.text}`);
  await side.rest(thinkMs);
  const [bytes, trips] = [traffic.bytes - before.bytes, traffic.trips - before.trips];
  if (verbose) {
    const head = `${call.name}: ${ms.toFixed(1)} ms, ${bytes} bytes, ${trips} trips`;
    console.log([head, ...commandLines.map((line) => `  $ ${line}`), reply.text, ''].join('\n'));
  }
  const cpuMs = side.cpuMs() - before.cpuMs;
  return { ms, cpuMs, bytes, trips, limitMs: limit, overLimit: ms / limit };
}

function summarise(samples: Figures[]): Figures {
  const all = (key: keyof Figures): number[] => samples.map((sample) => sample[key]);
  return {
    ms: median(all('ms')),
    // CPU time comes in steps of 10 ms, which only a mean evens out.
    cpuMs: mean(all('cpuMs')),
    bytes: median(all('bytes')),
    trips: median(all('trips')),
    limitMs: median(all('limitMs')),
    overLimit: median(all('overLimit')),
  };
}

/** The sides take turns, so that the host's noise falls on both. Each side's first call is not counted. */
export async function timeCall(sides: Side[], call: Call, pace: Pace): Promise<Figures[]> {
  const samples = sides.map((): Figures[] => []);
  for (const side of sides) {
    await begin(side, call);
    await side.rest(pace.thinkMs);
  }
  for (let run = 0; run <= pace.runs; run++) {
    for (const [at, side] of sides.entries()) {
      const sample = await timeOnce(side, call, pace);
      if (run > 0) samples[at]?.push(sample);
    }
  }
  return samples.map(summarise);
}

export interface StartUp {
  ms: number;
  cpuMs: number;
  /** The size of the tool list. */
  tokens: number;
}

/** From the start of the process to its tool list. */
export async function timeStartUp(sides: Side[], runs: number): Promise<StartUp[]> {
  // Its tables would lengthen this process's collections, and so the simulator's answers.
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base');
  const samples = sides.map((): StartUp[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [at, side] of sides.entries()) {
      await side.stop();
      const [cpuMs, start] = [side.cpuMs(), performance.now()];
      const { tools } = await (await side.start()).client.listTools();
      const ms = performance.now() - start;
      await side.rest(200);
      if (!tools.some(({ name }) => name.endsWith('screenshot')))
        throw new Error('It has no tools.');
      const sent = tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        inputSchema,
      }));
      samples[at]?.push({
        ms,
        cpuMs: side.cpuMs() - cpuMs,
        tokens: countTokens(JSON.stringify(sent)),
      });
      await side.stop();
    }
  }
  return samples.map((list) => ({
    ms: median(list.map(({ ms }) => ms)),
    cpuMs: mean(list.map(({ cpuMs }) => cpuMs)),
    tokens: list[0]?.tokens ?? NaN,
  }));
}

export interface Memory {
  atStart: number;
  /** The most that it held after any call. */
  afterCalls: number;
  /** The most that it held at any moment. */
  peak: number;
  /** The most that it held after any call, less the code of Node and libvips. */
  own: number;
}

/** A new server's resident MB, over native observes, taps and screenshots in quick succession. */
export async function measureMemory(side: Side, runs: number): Promise<Memory> {
  const { client, pid } = await side.start();
  await client.listTools();
  const atStart = residentMb(pid).now;
  let [afterCalls, own] = [0, 0];
  for (const call of CALLS.filter(({ name }) => MEMORY_CALLS.includes(name))) {
    await begin(side, call);
    for (let run = 0; run < runs; run++) {
      await timeOnce(side, call, { runs, thinkMs: MEMORY_THINK_MS, verbose: false });
      const held = residentMb(pid);
      [afterCalls, own] = [Math.max(afterCalls, held.now), Math.max(own, held.own)];
    }
  }
  return { atStart, afterCalls, peak: residentMb(pid).peak, own };
}
