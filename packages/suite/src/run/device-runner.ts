import { asError, quote, throwIfAborted, type DeviceEvent } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { Screenshot, SuiteDevice } from '../device.ts';
import type { HostAccess } from '../host.ts';
import type { ErrorRules, SourceLocation } from '../project/types.ts';
import { marksOf } from '../report/element-lines.ts';
import type { Failure, StepResult } from '../results.ts';
import { firstFailing } from '../step/app-errors.ts';
import { AppFailure, type StepRunner } from '../step/running-step.ts';
import { failureOf } from './masking.ts';

const SCREENSHOT_EDGE = 640;
/** The report shows a failure's screen large enough to read. */
const FAILURE_EDGE = 1280;

export interface RunnerOptions {
  host: HostAccess;
  secrets: Secrets;
  signal: AbortSignal;
  /** Repair steps that find no target. */
  heal?: boolean;
  /** Which steps get a screenshot. Default: all. */
  screenshots?: 'all' | 'failures' | 'none';
}

/** One step. The last two are asked when `run` has ended. */
export interface StepWork {
  run(): Promise<void>;
  /** It typed text that reports do not show. */
  hidesText(): boolean;
  /** The display to take its screenshot of. */
  display(): number | undefined | 'none';
}

/** Runs steps on one device, one after another, for keyword suites and flows alike. */
export class DeviceRunner implements StepRunner {
  readonly device: SuiteDevice;
  readonly errorRules: ErrorRules;
  readonly options: RunnerOptions;
  /** Restores the device's settings to those that every case starts from. */
  restoreSettings: (() => Promise<string[]>) | undefined;
  /** The results of the running case's steps. */
  steps: StepResult[] = [];
  app: string | undefined;
  readonly appErrors: DeviceEvent[] = [];
  /** An error of the app does not stop a teardown, which is judged at its end. */
  inTeardown = false;
  protected readonly errorHint: string = 'Fix it, or list it under ignore_errors in config.yaml.';
  /** By error, the innermost step that failed with it. */
  readonly #origins = new WeakMap<Error, StepResult>();
  /** The reverse of `#origins`. */
  readonly #errors = new WeakMap<StepResult, Error>();
  /** By error, the steps that it has kept from running. */
  readonly #notRun = new WeakMap<Error, StepResult[]>();

  constructor(device: SuiteDevice, errorRules: ErrorRules, options: RunnerOptions) {
    this.device = device;
    this.errorRules = errorRules;
    this.options = options;
  }

  /** The failure that the errors since the last call amount to, if any. */
  judgeErrors(): AppFailure | undefined {
    const error = firstFailing(this.appErrors.splice(0), this.errorRules, this.app);
    if (!error) return undefined;
    const cause = `${error.app} logged the error ${quote(error.text, 300)}`;
    return new AppFailure(error, 'EXPECT_FAILED', cause, this.errorHint, { details: error.frames });
  }

  /** The failure of the step that threw, or else one at `at`. */
  failureOf(thrown: unknown, at?: SourceLocation): Failure {
    return this.#origins.get(asError(thrown))?.error ?? failureOf(thrown, this.options.secrets, at);
  }

  /** The steps that an error kept from running, then those of other failures, such as a subflow's hook's. */
  takeNotRun(thrown: unknown): StepResult[] {
    const others = this.steps.flatMap((step) => (step.error && this.#errors.get(step)) ?? []);
    return [asError(thrown), ...others].flatMap((error) => this.#takeNotRunOf(error));
  }

  #takeNotRunOf(error: Error): StepResult[] {
    const steps = this.#notRun.get(error) ?? [];
    this.#notRun.delete(error);
    return steps;
  }

  /** A screenshot that cannot be taken fails nothing. */
  screenshot(display: number | undefined, ofFailure: boolean): Promise<Screenshot | undefined> {
    const edge = ofFailure ? FAILURE_EDGE : SCREENSHOT_EDGE;
    return this.device.screenshot(display, edge).catch(() => undefined);
  }

  /** Runs items in order. If one throws, the steps of the rest are kept with its error, as not run. */
  protected async inTurn<Item>(
    items: Item[],
    run: (item: Item) => Promise<void>,
    stepsOf: (item: Item) => StepResult[],
  ): Promise<void> {
    for (const [at, item] of items.entries()) {
      const cancelled = this.options.signal.aborted;
      try {
        await run(item);
      } catch (thrown) {
        const error = asError(thrown);
        const rest = items.slice(cancelled ? at : at + 1).flatMap(stepsOf);
        const skipped = rest.map((step): StepResult => ({ ...step, status: 'skipped' }));
        this.#notRun.set(error, [...(cancelled ? [] : this.#takeNotRunOf(error)), ...skipped]);
        throw error;
      }
    }
  }

  /** Runs a step and keeps its result. Throws if it fails. */
  protected async perform(result: StepResult, work: StepWork): Promise<void> {
    const { signal, secrets, screenshots = 'all' } = this.options;
    throwIfAborted(signal);
    const start = performance.now();
    this.steps.push(result);
    try {
      await work.run();
      const failure = this.inTeardown ? undefined : this.judgeErrors();
      if (failure) throw failure;
    } catch (thrown) {
      const error = asError(thrown);
      result.status = 'failed';
      // A step that runs others fails with them, and only the innermost says why.
      const origin = this.#origins.get(error);
      if (!origin || !this.steps.includes(origin, this.steps.lastIndexOf(result))) {
        result.error = failureOf(error, secrets, result.at, work.hidesText());
        this.#origins.set(error, result);
        this.#errors.set(result, error);
      }
      throw error;
    } finally {
      result.durationMs = Math.round(performance.now() - start);
      const notable = result.status === 'failed' || result.healing !== undefined;
      const wanted = screenshots === 'all' || (screenshots === 'failures' && notable);
      const display = work.display();
      if (display !== 'none' && wanted && !signal.aborted) {
        result.screenshot ??= await this.screenshot(display, result.error !== undefined);
        if (result.error && result.screenshot) {
          const named = await marksOf(result.error, () =>
            this.device.elements({ display }).catch(() => []),
          );
          result.marks = [...(result.marks ?? []), ...named];
        }
      }
    }
  }
}
