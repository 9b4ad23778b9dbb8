// Times Thumbwright on each backend beside mobile-mcp, on the simulator. See docs/figures.md.
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { messageOf } from '@thumbwright/core';
import { CALLS, type Call } from './calls.ts';
import { prepareLimit } from './limit.ts';
import { measureMemory, timeCall, timeStartUp, type Figures, type Pace } from './measure.ts';
import { emptyNodeMb } from './processes.ts';
import {
  BACKENDS,
  LATENCIES,
  OURS,
  withSides,
  type Backend,
  type Latency,
  type Side,
  type SideOptions,
} from './side.ts';
import { callCells, printCallHeading, printRow } from './table.ts';
import { MEMORY_MB, START_UP_SHARE, targetsOf, type Target } from './targets.ts';

const RIVAL = 'mobile-mcp';
const ROWS = [...CALLS.map(({ name }) => name), 'start-up', 'memory'];
const USAGE = `Usage: pnpm compare [mobile-mcp's lib/index.js] [options]
  --latency LIST  Any of ${LATENCIES.join(', ')}
  --backend LIST  Any of ${BACKENDS.join(', ')}
  --only LIST     Any of ${ROWS.join(', ')}. A * stands for any text.
  --runs N        Timed calls in a row: 20 with no latency, and 5 on a link
  --think MS      The pause after a call: 100 with no latency, and 1000 on a link
  --profile DIR   Writes CPU profiles of our server there
  --verbose       Prints each reply, and the shell commands behind it`;

function refuse(cause: string): never {
  console.error(`${cause}\n${USAGE}`);
  process.exit(2);
}

const TEXT = { type: 'string' } as const;
const FLAGS = {
  latency: TEXT,
  backend: TEXT,
  only: TEXT,
  runs: TEXT,
  think: TEXT,
  profile: TEXT,
  verbose: { type: 'boolean' },
} as const;
const SYNTAX = { options: FLAGS, allowPositionals: true } as const;

function readArguments(): ReturnType<typeof parseArgs<typeof SYNTAX>> {
  try {
    return parseArgs(SYNTAX);
  } catch (error) {
    return refuse(messageOf(error));
  }
}

function chosen<Name extends string>(all: readonly Name[], list = '*'): Name[] {
  const picked = list.split(',').flatMap((word) => {
    const pattern = new RegExp(`^${word.replace(/[^\w*-]/g, '\\$&').replaceAll('*', '.*')}$`);
    const names = all.filter((name) => pattern.test(name));
    return names.length > 0 ? names : refuse(`"${word}" is none of ${all.join(', ')}.`);
  });
  return all.filter((name) => picked.includes(name));
}

function count(name: string, text?: string): number | undefined {
  if (text === undefined) return undefined;
  return /^[1-9]\d*$/.test(text) ? Number(text) : refuse(`--${name} takes a whole number above 0.`);
}

const { values, positionals } = readArguments();
const [rival] = positionals;
const [latencies, backends] = [chosen(LATENCIES, values.latency), chosen(BACKENDS, values.backend)];
const rows = chosen(ROWS, values.only);
const calls = CALLS.filter(({ name }) => rows.includes(name));
const [runs, thinkMs] = [count('runs', values.runs), count('think', values.think)];
if (rival !== undefined && !existsSync(rival)) refuse(`There is no file ${rival}.`);
if (!existsSync(OURS)) refuse('Run pnpm build first.');

const profiling = values.profile ? ['--cpu-prof', `--cpu-prof-dir=${values.profile}`] : [];
const ours = (latency: Latency, backend: Backend): SideOptions => ({
  args: [...profiling, OURS],
  latency,
  backend,
});
const theirs = (latency: Latency): SideOptions[] => (rival ? [{ args: [rival], latency }] : []);
const targets: Target[] = [];

/** A row that fails is reported, and the others still run. */
async function attempt(names: [string, string], work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    printRow(names, [`  FAILED: ${messageOf(error)}`]);
    process.exitCode = 1;
  }
}

function report(names: [string, string], cells: (number | undefined)[], own: Target[] = []): void {
  targets.push(...own);
  printRow(names, cells, own);
}

/**
 * With no latency the sides take turns. On a link mobile-mcp goes first, since its calls of
 * several seconds would lengthen our pauses.
 */
async function compareCalls(latency: Latency): Promise<void> {
  const hostOnly = latency === 'none';
  const pace: Pace = {
    runs: runs ?? (hostOnly ? 20 : 5),
    thinkMs: thinkMs ?? (hostOnly ? 100 : 1000),
    verbose: values.verbose ?? false,
  };
  const known = new Map<Call, Figures>();
  const groups = hostOnly
    ? backends.map((backend) => [ours(latency, backend), ...theirs(latency)])
    : [...theirs(latency), ...backends.map((backend) => ours(latency, backend))].map((one) => [
        one,
      ]);
  console.log(`\nLatency ${latency}: medians of ${pace.runs} calls, ${pace.thinkMs} ms apart`);
  printCallHeading(hostOnly);
  for (const group of groups) {
    const backend = group[0]?.backend;
    await withSides(group, async (sides) => {
      for (const call of calls) {
        await attempt([backend ?? RIVAL, call.name], async () => {
          if (backend && !hostOnly) await prepareLimit(call);
          const figures = await timeCall(sides, call, pace);
          const [own, other = known.get(call)] = backend ? figures : [undefined, ...figures];
          if (other && (hostOnly || !own)) {
            known.set(call, other);
            report([RIVAL, call.name], callCells(true, other).slice(0, hostOnly ? 4 : 3));
          }
          if (!own || !backend) return;
          const aims = targetsOf(call, latency, backend, own, other);
          report([backend, call.name], callCells(hostOnly, own, other), aims);
        });
      }
    });
  }
}

async function compareStartUp(sides: Side[]): Promise<void> {
  console.log(`\nStart-up to the tool list: medians of ${runs ?? 9} starts`);
  printRow(['', ''], ['ms', 'CPU ms', 'tokens', 'share']);
  const [own, other] = await timeStartUp(sides, runs ?? 9);
  if (other) report([RIVAL, 'start-up'], [other.ms, other.cpuMs, other.tokens]);
  if (!own) return;
  const share = other && own.ms / other.ms;
  const aims = share ? [{ name: 'share', value: share, most: START_UP_SHARE }] : [];
  report(['ours', 'start-up'], [own.ms, own.cpuMs, own.tokens, share], aims);
}

async function compareMemory(): Promise<void> {
  console.log(`\nResident MB of the server, over ${runs ?? 20} each of five native calls`);
  printRow(['', ''], ['start', 'after', 'peak', 'no code']);
  printRow(['empty Node', ''], [await emptyNodeMb()]);
  for (const options of [...theirs('none'), ...backends.map((one) => ours('none', one))]) {
    const names: [string, string] = [options.backend ?? RIVAL, 'memory'];
    await attempt(names, () =>
      withSides([options], async ([side]) => {
        if (!side) return;
        const { atStart, afterCalls, peak, own } = await measureMemory(side, runs ?? 20);
        const aims = options.backend ? [{ name: 'after', value: afterCalls, most: MEMORY_MB }] : [];
        report(names, [atStart, afterCalls, peak, own], aims);
      }),
    );
  }
}

console.log(
  `The simulator, on Node ${process.version}. The links' timings are a model of a phone.`,
);
if (calls.length > 0) for (const latency of latencies) await compareCalls(latency);
if (latencies.includes('none') && rows.includes('start-up')) {
  await withSides([ours('none', 'adb'), ...theirs('none')], compareStartUp);
}
if (latencies.includes('none') && rows.includes('memory')) await compareMemory();
const met = targets.filter(({ value, most }) => value <= most);
console.log(`\n${met.length} of ${targets.length} targets met`);
