import { asError, hasCode, throwIfAborted } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { Host } from '../host.ts';
import { bad } from '../problems.ts';
import type { Project, Step } from '../project/types.ts';
import { Arguments } from './arguments.ts';
import { failureOf } from './masking.ts';
import { keywordOf, moduleOf } from './names.ts';
import { AppFailure, StepContext } from './step.ts';
import { hideTyped, learnPassword } from './typed-text.ts';
import type { Args, CallTool, Connection, StepResult } from './types.ts';
import type { Variables } from './variables.ts';

/** Only a module that is named by a variable can get past the check for cycles. */
const MAX_DEPTH = 50;
const PICTURE_SIZE = 640;

export interface LaneOptions {
  host: Host;
  secrets: Secrets;
  signal: AbortSignal;
  /** Repair steps that find no target. */
  heal?: boolean;
  /** Which steps get a screenshot. Default: all. */
  screenshots?: 'all' | 'failures' | 'none';
}

/** Runs steps on one device, one after another. */
export class Lane {
  readonly project: Project;
  readonly options: LaneOptions;
  readonly device: string;
  readonly call: CallTool;
  readonly browser: boolean;
  /** By target, the ref that OCR last gave it. Only text that it has read can be seen to be gone. */
  readByOcr = new Map<string, string>();
  /** Puts the device's settings back to those that every case starts from. */
  restoreSettings: (() => Promise<string[]>) | undefined;
  variables: Variables;
  /** Those of the case that is running. */
  steps: StepResult[] = [];
  /** What Launch App started last. */
  app: string | undefined;
  #testing = 0;

  constructor(
    project: Project,
    { device, call, browser = false }: Connection,
    variables: Variables,
    options: LaneOptions,
  ) {
    this.project = project;
    this.device = device;
    this.call = call;
    this.browser = browser;
    this.variables = variables;
    this.options = options;
  }

  /** Within a Condition's test, where a miss is the answer. */
  get testing(): boolean {
    return this.#testing > 0;
  }

  get heals(): boolean {
    return !this.testing && this.options.heal === true;
  }

  async runModule(name: string, depth: number): Promise<void> {
    const module = moduleOf(this.project, name);
    if (depth > MAX_DEPTH) throw bad('the modules call each other without end', 'Use Run Loop.');
    for (const step of module.steps) await this.runStep(step, module.name, depth);
  }

  async tryModule(name: string, depth: number): Promise<boolean> {
    const from = this.steps.length;
    this.#testing++;
    try {
      await this.runModule(name, depth);
      return true;
    } catch (error) {
      // A lost device or a refusal says nothing about the screen.
      if (!hasCode(error, 'NOT_FOUND', 'EXPECT_FAILED', 'COVERED', 'OFF_SCREEN', 'API_FAILED'))
        throw error;
      if (error.inconclusive || error instanceof AppFailure) throw error;
      for (const step of this.steps.slice(from).filter(({ status }) => status === 'failed')) {
        Object.assign(step, { status: 'skipped', error: undefined });
        step.notes.push(`the test is false: ${error.message}`);
      }
      return false;
    } finally {
      this.#testing--;
    }
  }

  async runStep(step: Step, module: string, depth: number): Promise<void> {
    const { signal, secrets, screenshots = 'all' } = this.options;
    throwIfAborted(signal);
    const start = performance.now();
    const result: StepResult = {
      keyword: step.keyword,
      params: hideTyped(step),
      at: step.at,
      module,
      depth,
      status: 'passed',
      durationMs: 0,
      notes: [],
    };
    this.steps.push(result);
    let onDevice = false;
    let args: Arguments | undefined;
    try {
      const { keyword, cells } = keywordOf(this.project, step);
      onDevice = !keyword.offDevice;
      args = new Arguments(keyword, cells, this.variables, this);
      learnPassword(args, secrets);
      await keyword.run(args, new StepContext(this, step, args, result));
    } catch (thrown) {
      const error = asError(thrown);
      result.status = 'failed';
      // A step that runs a module fails with it, and only the innermost says why.
      const inner = this.steps.at(-1) !== result && this.steps.at(-1)?.status === 'failed';
      if (!inner) result.error = failureOf(error, secrets, step.at, result.params !== step.params);
      throw error;
    } finally {
      result.durationMs = Math.round(performance.now() - start);
      const notable = result.status === 'failed' || result.healing !== undefined;
      if (
        onDevice &&
        !signal.aborted &&
        (screenshots === 'all' || (screenshots === 'failures' && notable))
      ) {
        result.screenshot ??= await this.#picture(displayOf(args));
      }
    }
  }

  async #picture(display: Args): Promise<StepResult['screenshot']> {
    return (await this.call('take_picture', { size: PICTURE_SIZE, ...display })).image;
  }
}

function displayOf(args: Arguments | undefined): Args {
  const cell = args?.cell('display') ?? '';
  return /^\d+$/.test(cell) ? { display: Number(cell) } : {};
}
