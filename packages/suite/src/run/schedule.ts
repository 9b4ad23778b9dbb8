// Spreads cases over devices, and tries failed ones again. A case is a keyword suite's, or a flow.
import { quote } from '@thumbwright/core';
import type { SuiteDevice } from '../device.ts';
import type { CaseLabel, CaseResult } from '../results.ts';
import { runCase, type CaseWork } from './case.ts';
import type { DeviceRunner, RunnerOptions } from './device-runner.ts';
import { maskCase } from './masking.ts';
import { failedHook, skipped } from './outcomes.ts';

export interface ScheduleOptions extends RunnerOptions {
  /**
   * Opens the devices that cases are spread over. It is called only after the suite has passed its
   * check.
   */
  connect: (cases: number) => Promise<SuiteDevice[]>;
  dryRun?: boolean;
  /** How often a failed case is tried again. */
  retries?: number;
  onCase?: (result: CaseResult, done: number, total: number) => void;
}

export interface Schedule<Case> {
  /** These two run once on each device. */
  suiteSetup?: Case[];
  suiteTeardown?: Case[];
  /** Cases that one device runs in this order, before it takes any of the others. */
  sequence?: { cases: Case[]; continueOnFailure: boolean };
  cases: Case[];
  labelOf(each: Case): CaseLabel;
  /** `index` counts the devices from 0. */
  open(
    device: SuiteDevice,
    index: number,
  ): { runner: DeviceRunner; workOf: (each: Case) => CaseWork };
}

async function withRetries(
  runner: DeviceRunner,
  work: CaseWork,
  retries: number,
): Promise<CaseResult> {
  const { signal } = runner.options;
  let result = await runCase(runner, work);
  while (result.error && result.retried.length < retries && !signal.aborted && !result.noDevice) {
    const { retried, error, durationMs } = result;
    result = await runCase(runner, work);
    result.retried = [...retried, error];
    result.durationMs += durationMs;
  }
  return result;
}

/** A failed attempt puts the settings back, so a retry first gets those that the case was handed. */
function withHandedSettings(work: CaseWork, device: SuiteDevice): CaseWork {
  let handBack: (() => Promise<unknown>) | undefined;
  return {
    ...work,
    async run() {
      if (handBack) await handBack();
      else handBack = await device.saveSettings();
      await work.run();
    },
  };
}

export async function runSchedule<Case>(
  schedule: Schedule<Case>,
  options: ScheduleOptions,
): Promise<CaseResult[]> {
  const { signal, secrets, retries = 0, onCase } = options;
  const { suiteSetup = [], suiteTeardown = [], sequence } = schedule;
  const all = [...(sequence?.cases ?? []), ...schedule.cases];
  // A device takes a whole group at a time.
  const waiting = [...(sequence ? [sequence.cases] : []), ...schedule.cases.map((each) => [each])];
  const results = new Map<Case, CaseResult>();
  const [before, after]: [CaseResult[], CaseResult[]] = [[], []];
  const reportProgress = (result: CaseResult): void =>
    onCase?.(maskCase(result, secrets), results.size, all.length);
  const reportCase = (each: Case, result: CaseResult): void => {
    results.set(each, result);
    reportProgress(result);
  };
  const reportNoDevice = (name: string, error: unknown): void =>
    void before.push({ ...failedHook(name, error, secrets), noDevice: true });
  let reason = 'the device was lost';

  async function runOnDevice(device: SuiteDevice, index: number): Promise<void> {
    const { runner, workOf } = schedule.open(device, index);
    async function hook(each: Case, into: CaseResult[]): Promise<boolean> {
      const result = await runCase(runner, workOf(each));
      into.push(result);
      reportProgress(result);
      return result.status === 'passed';
    }
    /** False if the device was lost. */
    async function runGroup(group: Case[]): Promise<boolean> {
      let failed: string | undefined;
      for (const each of group) {
        if (signal.aborted) break;
        if (failed !== undefined) {
          reportCase(
            each,
            skipped(schedule.labelOf(each), `${quote(failed, 80)} failed before it`),
          );
          continue;
        }
        const own = { ...workOf(each), keepsSettings: each !== group.at(-1) };
        const work = retries > 0 && each !== group[0] ? withHandedSettings(own, device) : own;
        const result = await withRetries(runner, work, retries);
        reportCase(each, result);
        if (result.noDevice) return false;
        if (result.error && !sequence?.continueOnFailure) failed = result.name;
      }
      return true;
    }

    let ready = true;
    for (const each of suiteSetup) ready &&= await hook(each, before);
    if (!ready) reason = "the suite's setup failed";
    try {
      if (ready) runner.restoreSettings = await device.saveSettings();
    } catch (error) {
      if (!signal.aborted) reportNoDevice("Read the device's settings", error);
      return;
    }
    for (let group; ready && !signal.aborted && (group = waiting.shift());) {
      if (!(await runGroup(group))) return;
    }
    runner.restoreSettings = undefined;
    for (const each of suiteTeardown) if (!signal.aborted) await hook(each, after);
  }

  let devices: SuiteDevice[] = [];
  try {
    devices = await options.connect(waiting.length);
  } catch (error) {
    reason = 'no device could be opened';
    reportNoDevice('Open the device', error);
  }
  await Promise.all(devices.map(runOnDevice));
  if (signal.aborted) reason = 'the run was interrupted';
  return [
    ...before,
    ...all.map((each) => results.get(each) ?? skipped(schedule.labelOf(each), reason)),
    ...after,
  ];
}
