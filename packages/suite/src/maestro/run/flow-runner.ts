import { basename, extname } from 'node:path';
import { asError, isRecord } from '@thumbwright/core';
import { Secrets } from '@thumbwright/policy';
import type { SuiteDevice } from '../../device.ts';
import type { ErrorRules } from '../../project/types.ts';
import type { CaseLabel, CaseResult, StepResult } from '../../results.ts';
import type { CaseWork } from '../../run/case.ts';
import { DeviceRunner, type RunnerOptions } from '../../run/device-runner.ts';
import { learnSecret, maskCase } from '../../run/masking.ts';
import { folderOf } from '../saved-files.ts';
import { crashAmong } from '../../step/running-step.ts';
import { openScripts } from '../script/scripts.ts';
import type { Command, Flow } from '../types.ts';
import { argumentsOf, unsetVariablesOf } from './arguments.ts';
import { CommandStep, type Attempt } from './command-step.ts';
import { isForgivable } from './forgivable.ts';
import { typedTextOf } from './typed-text.ts';
import { checksNothing } from './checks-nothing.ts';
import { StepList } from './step-list.ts';
import { newStepResult } from './step-result.ts';
import { defineAll } from './variables.ts';

/** A script's requests may make the app change, so Maestro starts the time of look-ups anew after one. */
const MAY_CHANGE_APP = /^(evalScript|runScript)$/;

/** What all the flows of a run share. */
export interface FlowSetting {
  /** From `-e` and the shell. */
  given: Map<string, string>;
  /** The variables whose values may be typed. */
  typedVariables: Set<string>;
  outputFolder: string;
  newBaselines?: Set<string>;
  disableAnimations: boolean;
  errorRules: ErrorRules;
}

/** Runs flows on one device. */
export class FlowRunner extends DeviceRunner {
  protected override readonly errorHint =
    'Fix it, or give a part of it to --ignore-errors, or to ignore_errors in config.yaml.';
  readonly #setting: FlowSetting;
  readonly #shard: number;
  /** Typed texts that have not been seen to go into a plain field. */
  readonly #unshown = new Set<string>();
  #startedAt = 0;
  #list = new StepList();

  /** `shard` counts the run's devices from 0. */
  constructor(device: SuiteDevice, shard: number, setting: FlowSetting, options: RunnerOptions) {
    super(device, setting.errorRules, options);
    this.#setting = setting;
    this.#shard = shard;
  }

  workOf(flow: Flow, label: CaseLabel): CaseWork {
    let attempt: Attempt | undefined;
    return {
      label,
      at: flow.at,
      run: async () => {
        this.#unshown.clear();
        this.#list = new StepList();
        this.#startedAt = performance.now();
        attempt = await this.#open(flow);
        await this.#begin(flow, attempt);
        await this.#runParts(
          attempt,
          [
            ['onFlowStart', flow.onStart],
            ['', flow.commands],
          ],
          0,
        );
        await this.#throwIfCrashed();
      },
      tearDown:
        flow.onComplete.length > 0
          ? async () => attempt?.run(flow.onComplete, 'onFlowComplete', 0)
          : undefined,
      async close() {
        const ended = attempt;
        attempt = undefined;
        if (ended) await close(ended);
      },
      finish: (result) => this.#finish(result),
    };
  }

  #finish(result: CaseResult): CaseResult {
    const hidden = new Secrets();
    for (const text of this.#unshown) learnSecret(text, hidden);
    return {
      ...maskCase(result, hidden),
      checkedNothing: (result.status === 'passed' && checksNothing(result.steps)) || undefined,
      unlistedSteps: this.#list.unlisted || undefined,
    };
  }

  async #open(flow: Flow): Promise<Attempt> {
    const attempt: Attempt = {
      scripts: await openScripts(this.options),
      state: { lastInteraction: performance.now(), cleanUps: [], savedFiles: new Map() },
      outputFolder: folderOf(flow.at.file, this.#setting.outputFolder),
      newBaselines: this.#setting.newBaselines,
      run: (commands, part, depth) => this.#runParts(attempt, [[part, commands]], depth),
      forgive: (error, why, result) => this.#forgive(error, why, result),
    };
    return attempt;
  }

  /** A later definition outranks an earlier one, so the header outranks `-e`. */
  async #begin({ at, env, appId }: Flow, { scripts, state }: Attempt): Promise<void> {
    const own = {
      MAESTRO_FILENAME: basename(at.file, extname(at.file)),
      MAESTRO_DEVICE_UDID: this.device.id,
      MAESTRO_SHARD_ID: String(this.#shard + 1),
      MAESTRO_SHARD_INDEX: String(this.#shard),
    };
    for (const [name, value] of [...this.#setting.given, ...Object.entries(own)])
      await scripts.define(name, value);
    await defineAll(env, scripts);
    // An appId may read what a hook stores later. Then a launch names the app.
    const app = await scripts.interpolate(appId ?? '').catch(() => '');
    this.app = app.includes('.') ? app : undefined;
    if (this.#setting.disableAnimations) {
      const { error } = await this.device.callTool('configure_device', { animations: false });
      if (error) throw error;
    }
    state.lastInteraction = performance.now();
  }

  #runParts(attempt: Attempt, parts: [string, Command[]][], depth: number): Promise<void> {
    return this.inTurn(
      parts.flatMap(([part, commands]) => commands.map((command) => ({ command, part }))),
      ({ command, part }) => this.#runCommand(command, attempt, part, depth),
      ({ command, part }) => [newStepResult(command, this.#setting.typedVariables, part, depth)],
    );
  }

  async #runCommand(
    command: Command,
    attempt: Attempt,
    part: string,
    depth: number,
  ): Promise<void> {
    const { type, label } = command;
    const { scripts } = attempt;
    const result = newStepResult(command, this.#setting.typedVariables, part, depth);
    const step = new CommandStep(this, attempt, command, result);
    let values: Record<string, unknown> = {};
    const keepLogs = (): void => {
      const logs = scripts.takeLogs();
      if (logs.length > 0) result.output = [result.output ?? [], logs].flat().join('\n');
    };
    const run = async (): Promise<void> => {
      let typed: string | undefined;
      try {
        const args = await argumentsOf(command, scripts);
        if (isRecord(args)) values = args;
        for (const name of await unsetVariablesOf(command, scripts))
          step.warn(`${name} is not set, so it reads as the word undefined`);
        typed = typedTextOf({ type, written: values });
        if (typed !== undefined) this.#unshown.add(typed);
        if (label !== undefined) result.label = await scripts.interpolate(label);
        keepLogs();
        await type.run(args, step);
        if (MAY_CHANGE_APP.test(type.name)) attempt.state.lastInteraction = performance.now();
      } catch (error) {
        // A crash is the real cause of a miss, and must not be forgiven as one.
        if (!type.offDevice && isForgivable(error)) await this.#throwIfCrashed();
        throw error;
      } finally {
        keepLogs();
        if (step.typedPlainly) this.#unshown.delete(typed ?? scripts.copiedText ?? '');
      }
    };
    this.#list.begin(result);
    try {
      await this.perform(result, {
        run,
        hidesText: () => !step.typedPlainly,
        display() {
          // The screen helps to explain any failure, such as that of an assertTrue on copied text.
          if (type.offDevice && (!result.error || command.optional)) return 'none';
          return typeof values.display === 'number' ? values.display : undefined;
        },
      });
    } catch (error) {
      if (!command.optional || !this.#forgive(error, `optional ${type.name} failed`, result))
        throw error;
    } finally {
      this.steps = this.#list.end(result, this.steps);
    }
  }

  /** An action reports only a crash that comes while it lasts. */
  async #throwIfCrashed(): Promise<void> {
    if (this.app === undefined) return;
    const events = await this.device
      .takeCrashes?.(this.app, this.#startedAt)
      .catch((thrown: unknown) => {
        const { code, message } = asError(thrown);
        this.steps.at(-1)?.notes.push(`not checked for crashes: ${code}: ${message}`);
      });
    const crash = crashAmong(events ?? [], this.app);
    if (crash) throw crash;
  }

  #forgive(error: unknown, why: string, from: StepResult): boolean {
    if (!isForgivable(error) || this.options.signal.aborted) return false;
    for (const step of this.steps.slice(this.steps.lastIndexOf(from))) {
      if (step.status !== 'failed') continue;
      step.status = 'warned';
      if (step.error)
        (step.warnings ??= []).push(`${why}: ${step.error.code}: ${step.error.message}`);
      step.error = undefined;
    }
    return true;
  }
}

/** Does every clean-up, the latest first, and throws the first failure. */
async function close({ state, scripts }: Attempt): Promise<void> {
  const failures: unknown[] = [];
  for (const cleanUp of [...state.cleanUps.toReversed(), () => scripts.close()])
    await cleanUp().catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}
