// Runs the flows for ApiDemos and the gallery on framework devices, with and without bugs planted in
// the apps. It exits with 1 if a flow fails, leaves the wrong state, or misses a bug.
import { parseArgs } from 'node:util';
import { BACKENDS } from '../../jobs/job.ts';
import { openFrameworkDevice } from '../../jobs/test-device.ts';
import { CHECKS } from './checks.ts';
import { faultOf, type Trial } from './trial.ts';

const USAGE =
  'Usage: pnpm flows [--backend agent|adb] [--repeat N] [--only NAME]... [--no-bugs] [--devices N]';
const OPTIONS = {
  backend: { type: 'string', default: 'agent' },
  repeat: { type: 'string', default: '1' },
  only: { type: 'string', multiple: true },
  'no-bugs': { type: 'boolean' },
  devices: { type: 'string', default: '1' },
} as const;

function refuse(fault: string): never {
  console.error(`${fault}\n${USAGE}`);
  process.exit(2);
}

function readFlags(): ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'] {
  try {
    return parseArgs({ options: OPTIONS }).values;
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const flags = readFlags();
const count = (name: 'repeat' | 'devices', least: number): number =>
  /^\d+$/.test(flags[name]) && Number(flags[name]) >= least
    ? Number(flags[name])
    : refuse(`--${name} takes a whole number from ${least}.`);
const [repeat, devices] = [count('repeat', 0), count('devices', 1)];
const backend =
  BACKENDS.find((name) => name === flags.backend) ?? refuse('--backend takes agent or adb.');
const offered = CHECKS.filter(({ agentOnly }) => backend === 'agent' || !agentOnly);
const names = offered.map(({ flow }) => flow);
const unknown = flags.only?.find((name) => !names.includes(name));
if (unknown !== undefined) refuse(`No flow here is named "${unknown}". Try: ${names.join(', ')}.`);
const checks = offered.filter(({ flow }) => flags.only?.includes(flow) ?? true);

const round = (): Trial[] => checks.map((check) => ({ check, backend }));
const withBugs = flags['no-bugs']
  ? []
  : round().flatMap((trial) => trial.check.bugs?.map((planted) => ({ ...trial, planted })) ?? []);
const trials = [...withBugs, ...Array.from({ length: repeat }, round).flat()];
if (trials.length === 0) refuse('These flags leave nothing to run.');

const waiting = [...trials];
const good = new Set<Trial>();
async function work(): Promise<void> {
  const device = await openFrameworkDevice();
  try {
    for (let trial = waiting.shift(); trial; trial = waiting.shift()) {
      const started = performance.now();
      const fault = await faultOf(trial, device);
      const what = `${trial.check.flow}${trial.planted ? ` with ${trial.planted.bug.join(' ')}` : ''}`;
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      console.error(`${fault ? 'FAILED' : 'ok'} ${what} (${seconds} s)`);
      if (fault) console.log(`${what}: ${fault}\n`);
      else good.add(trial);
    }
  } finally {
    await device.close();
  }
}
const workers = await Promise.allSettled(Array.from({ length: devices }, work));
const broken = workers.filter((worker) => worker.status === 'rejected');
for (const { reason } of broken) console.error(`A device failed: ${(reason as Error).message}`);

const score = (some: Trial[]): string =>
  some.length > 0 ? `${some.filter((trial) => good.has(trial)).length}/${some.length}` : '';
function row(name: string, own: Trial[]): string {
  const clean = own.filter(({ planted }) => !planted);
  return `| ${name} | ${score(clean)} | ${score(own.filter(({ planted }) => planted))} |`;
}
console.log(`| Flow | Passed on ${backend} | Bugs caught |\n| --- | --- | --- |`);
for (const check of checks) {
  const own = trials.filter((trial) => trial.check === check);
  console.log(row(check.flow, own));
}
console.log(row(`All ${checks.length}`, trials));
process.exitCode = good.size === trials.length ? 0 : 1;
