// Many clients on one rig, with clients killed and devices unplugged. See docs/figures.md.
// Usage: pnpm load [--clients 50] [--devices 20] [--seconds 300] [--seed 1]   (it needs adb)
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { privateAdb } from '../private-adb.ts';
import { startRig } from '../rig.ts';
import { SeededRandom } from '../seeded-random.ts';
import { runClient, type Run } from './client.ts';
import { LoadDevice } from './devices.ts';

const WARM_UP_S = 60;
/** Memory is the median of this many samples, a second apart, since it swings between collections. */
const SAMPLES = 15;
const SESSION_IDLE_MS = 20_000;

const number = (fallback: number): { type: 'string'; default: string } => ({
  type: 'string',
  default: String(fallback),
});
const { values } = parseArgs({
  options: { clients: number(50), devices: number(20), seconds: number(300), seed: number(1) },
});
const [seconds, seed] = [Number(values.seconds), Number(values.seed)];
const home = mkdtempSync(join(tmpdir(), 'thumbwright-load-'));
const servers = { a: await privateAdb(home), b: await privateAdb(home) };
const phones = new Map<string, LoadDevice>();
const counts = new Map<string, number>();
const count = (what: string): void => void counts.set(what, (counts.get(what) ?? 0) + 1);

function percentile(numbers: number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * share)] ?? NaN;
}

async function unplugAtRandom({ endsAt }: Run, random: SeededRandom): Promise<void> {
  while (performance.now() < endsAt) {
    await pause(random.below(10_000));
    count('devices unplugged');
    await random.pick([...phones.values()]).unplugFor(500 + random.below(4000));
  }
}

try {
  for (let index = 0; index < Number(values.devices); index++) {
    const name = index % 2 === 0 ? 'a' : 'b';
    const phone = new LoadDevice(index, servers[name]);
    phones.set(`${name}/${await phone.plugIn()}`, phone);
  }
  const rig = await startRig(home, [
    ...Object.entries(servers).map(([name, { port }]) => `--adb-server=${name}=127.0.0.1:${port}`),
    `--session-idle-ms=${SESSION_IDLE_MS}`,
  ]);
  const started = performance.now();
  const run: Run = { url: rig.url, phones, endsAt: started + seconds * 1000, times: [], count };
  const megabytes: number[] = [];
  async function watchMemory(): Promise<void> {
    for (let second = 1; second <= seconds; second++) {
      await pause(started + second * 1000 - performance.now());
      megabytes.push((await rig.metric('process_resident_memory_bytes')) / 1e6);
    }
  }
  const clients = Array.from({ length: Number(values.clients) }, (_, index) =>
    runClient(run, new SeededRandom(seed * 1000 + index)),
  );
  await Promise.all([...clients, unplugAtRandom(run, new SeededRandom(seed)), watchMemory()]);
  // The rig needs this long to give up on the last client that was killed.
  await pause(SESSION_IDLE_MS + 5000);

  const all = [...phones.values()];
  for (const phone of all) phone.tally();
  const sum = (of: (phone: LoadDevice) => number): number =>
    all.reduce((total, s) => total + of(s), 0);
  const faults = {
    'touches on a wrong device or lease': sum((phone) => phone.strays),
    'leases begun with a finger down': sum((phone) => phone.dirty),
    'fingers left down': sum((phone) => Number(phone.phone.fingerDown)),
    'leases left': await rig.metric('thumbwright_leases'),
    'sessions left': await rig.metric('thumbwright_sessions'),
  };
  const early = percentile(megabytes.slice(WARM_UP_S, WARM_UP_S + SAMPLES), 0.5);
  const late = percentile(megabytes.slice(-SAMPLES), 0.5);
  const rows = {
    ...Object.fromEntries(counts),
    'touches checked': sum((phone) => phone.touches),
    'calls a second': (run.times.length / seconds).toFixed(1),
    'median, p95 (ms)': [0.5, 0.95].map((at) => Math.round(percentile(run.times, at))).join(', '),
    'MB after a minute, at the end': `${Math.round(early)}, ${Math.round(late)}`,
    'MB every 30 s': megabytes
      .filter((_, at) => at % 30 === 29)
      .map(Math.round)
      .join(' '),
    ...faults,
  };
  console.log(`On the simulator: ${values.clients} clients, ${all.length} devices, ${seconds} s`);
  for (const [name, value] of Object.entries(rows)) console.log(`${name.padEnd(40)}${value}`);
  const sound = Object.values(faults).every((value) => value === 0) && late < early * 1.1;
  process.exitCode = sound && sum((phone) => phone.touches) > 0 ? 0 : 1;
  await rig.stop();
} finally {
  await Promise.allSettled(Object.values(servers).map(({ adb }) => adb('kill-server')));
  await Promise.all([...phones.values()].map(({ phone }) => phone.close()));
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
