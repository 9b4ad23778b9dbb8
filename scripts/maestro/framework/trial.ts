// Runs one flow through the built CLI on a framework device, and judges the run.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { CaseResult } from '@thumbwright/suite';
import type { Backend } from '../../jobs/job.ts';
import type { openFrameworkDevice } from '../../jobs/test-device.ts';
import type { Check, PlantedBug } from './checks.ts';

const CLI = fileURLToPath(new URL('../../../apps/cli/dist/main.js', import.meta.url));
const FLOWS = fileURLToPath(new URL('flows', import.meta.url));
const RUN_MS = 600_000;
const FALLBACK_WARNING = /slower backend|will be started again/;

type Device = Awaited<ReturnType<typeof openFrameworkDevice>>;

export interface Trial {
  check: Check;
  backend: Backend;
  /** With a bug, the flow must fail at its line. Without one, it must pass and leave the expected state. */
  planted?: PlantedBug;
}

interface Run {
  exitCode: unknown;
  text: string;
  result?: CaseResult;
}

/** Gives what is wrong with the run, or undefined. */
export async function faultOf(trial: Trial, device: Device): Promise<string | undefined> {
  const { check, backend, planted } = trial;
  const file = join(FLOWS, `${check.flow}.yaml`);
  const source = await readFile(file, 'utf8');
  const app = /^appId: (\S+)/m.exec(source)?.[1] ?? '';
  // What an earlier run left must not pass for this one's work.
  await device.reset(app);
  await device.plant(planted?.bug);
  const { exitCode, text, result } = await run(file, backend, device).finally(() => device.plant());

  if (FALLBACK_WARNING.test(text)) return `the backend fell back\n${text}`;
  if (planted) {
    const line = lineOf(planted, source);
    const at = result?.error?.at;
    const caught = exitCode === 1 && at?.line === line && file.endsWith(at.file);
    return caught ? undefined : `it did not fail at line ${line}\n${text}`;
  }
  if (exitCode !== 0 || result?.status !== 'passed') return `it failed\n${text}`;
  const state = await device.state(app);
  const actual = check.read ? check.read(state) : state.preferences;
  if (isDeepStrictEqual(actual, check.expected)) return undefined;
  return `it passed, but the app has ${JSON.stringify(actual)}, not ${JSON.stringify(check.expected)}`;
}

function lineOf({ failsAt, nth = 1 }: PlantedBug, source: string): number {
  const starts = (line: string): boolean => line.startsWith(`- ${failsAt}`);
  const line = source.split('\n').flatMap((text, index) => (starts(text) ? [index + 1] : []))[
    nth - 1
  ];
  if (line === undefined) throw new Error(`The flow has no line "${failsAt}" number ${nth}.`);
  return line;
}

async function run(file: string, backend: Backend, device: Device): Promise<Run> {
  const home = await mkdtemp(join(tmpdir(), 'thumbwright-flows-'));
  const flags = ['--device', device.serial, '--backend', backend, '--out', join(home, 'reports')];
  const env = { ...process.env, ...device.env, THUMBWRIGHT_OFFLINE: '1', THUMBWRIGHT_HOME: home };
  const { exitCode, stdout, stderr } = await new Promise<{
    exitCode: unknown;
    stdout: string;
    stderr: string;
  }>((resolve) => {
    execFile(
      process.env.TEST_NODE ?? process.execPath,
      [CLI, 'run', file, ...flags, '--screenshots', 'failures', '--json'],
      { env, timeout: RUN_MS, maxBuffer: 16 << 20 },
      (error, stdout, stderr) => resolve({ exitCode: error ? error.code : 0, stdout, stderr }),
    );
  }).finally(() => rm(home, { recursive: true, force: true, maxRetries: 5 }));
  if (!stdout.startsWith('{')) return { exitCode, text: stdout + stderr };
  const reply = JSON.parse(stdout) as { text: string; data?: { cases?: CaseResult[] } };
  return { exitCode, text: reply.text, result: reply.data?.cases?.[0] };
}
