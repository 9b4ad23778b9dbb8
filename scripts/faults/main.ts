// Makes mixed calls while things go wrong, and counts what must never happen. See docs/faults.md.
// Usage: pnpm faults [--calls 10000] [--seed 1] [--jobs 4] [--round N] [--every 4] [--fault NAME]
import { parseArgs } from 'node:util';
import { hasAdb } from './adb-servers.ts';
import { FAULTS } from './faults.ts';
import { openFixture, type Setup } from './fixture.ts';
import { CAN_COUNT_HANDLES } from './handles.ts';
import { COUNTS } from './judge.ts';
import { playRound, type Outcome } from './round.ts';

const { values } = parseArgs({
  options: {
    calls: { type: 'string', default: '10000' },
    seed: { type: 'string', default: '1' },
    jobs: { type: 'string', default: '4' },
    round: { type: 'string' },
    every: { type: 'string', default: '4' },
    fault: { type: 'string' },
  },
});

function whole(name: keyof typeof values): number {
  const valid = /^[1-9]\d*$/.test(values[name] ?? '');
  return valid ? Number(values[name]) : refuse(`--${name} takes a whole number from 1.`);
}

function refuse(why: string): never {
  console.error(why);
  process.exit(2);
}

const [calls, seed, jobs] = [whole('calls'), whole('seed'), whole('jobs')];
const faultEvery = whole('every');
const faultNames = FAULTS.filter((name) => name === (values.fault ?? name));
if (faultNames.length === 0) refuse(`--fault takes one of ${FAULTS.join(', ')}.`);
const real = (await hasAdb()) ? 'real' : 'simulated';
if (real !== 'real')
  console.log("adb is not on the PATH, so every round uses the simulator's server.");
if (!CAN_COUNT_HANDLES) console.log('Without /proc, open sockets and files are not counted.');

// Android 11 runs `input` in a process that dies with its connection, and has no cancel event.
const setups = [35, 30].flatMap((api) =>
  (['simulated', real] as const).flatMap((server) =>
    (['adb', 'agent'] as const).map((backend): Setup => ({ api, server, backend })),
  ),
);
const only = values.round === undefined ? undefined : whole('round');
const waiting = [...setups.entries()].filter(([index]) => only === undefined || only === index + 1);
if (waiting.length === 0) refuse(`--round goes up to ${setups.length}.`);
const outcomes: Outcome[] = [];
const start = performance.now();

async function work(): Promise<void> {
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const [index, setup] = next;
    const fixture = await openFixture(setup);
    const share = Math.floor((calls + index) / setups.length);
    const round = { seed: seed * setups.length + index, calls: share, faultEvery, faultNames };
    const outcome = await playRound(fixture, round).finally(fixture.close);
    outcomes.push(outcome);
    const name = `${setup.backend} backend, ${setup.server} adb server, API ${setup.api}`;
    console.log(`round ${index + 1}: ${name}, ${outcome.tally.calls ?? 0} calls`);
    for (const { count, why, during } of outcome.findings) {
      console.log(`  ${count}: ${why}\n    in ${during}`);
    }
  }
}
await Promise.all(Array.from({ length: jobs }, work));

const row = (name: string, value: number): void => console.log(`${name.padEnd(44)}${value}`);
const findings = outcomes.flatMap((outcome) => outcome.findings);
const counted = (name: string): number => findings.filter(({ count }) => count === name).length;
console.log(
  `\nOn the simulator, seed ${seed}, in ${Math.round((performance.now() - start) / 1000)} s`,
);
for (const name of [...new Set(outcomes.flatMap(({ tally }) => Object.keys(tally)))].toSorted()) {
  row(
    name,
    outcomes.reduce((sum, { tally }) => sum + (tally[name] ?? 0), 0),
  );
}
console.log();
for (const name of COUNTS) row(name, counted(name));
process.exitCode = COUNTS.some((name) => counted(name) > 0) ? 1 : 0;
