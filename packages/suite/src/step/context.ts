import { TARGET_ARGUMENT, type ThumbwrightError } from '@thumbwright/core';
import type { Action, ActionResult } from '../device.ts';
import type { Project, Step } from '../project/types.ts';
import type { StepResult } from '../results.ts';
import type { Arguments } from './arguments.ts';
import type { Locator } from './locators.ts';
import { RunningStep, type StepRunner } from './running-step.ts';
import { suggestedSteps } from './suggest.ts';
import type { Variables } from './variables.ts';

/** What a step needs of whatever runs it. It lasts from one step to the next. */
export interface Runner extends StepRunner {
  readonly project: Project;
  readonly variables: Variables;
  /** By target, the ref that OCR last gave it. Only text that OCR has read can be proved gone. */
  readonly ocrRefs: Map<string, string>;
  /** The step is part of a Condition's test, where a miss means false and is never healed. */
  readonly inCondition: boolean;
  /** Undoes what a case changed on the device. Absent in the suite's own setup and teardown. */
  readonly restoreSettings: (() => Promise<string[]>) | undefined;
  runModule(name: string, depth: number): Promise<void>;
  tryModule(name: string, depth: number): Promise<boolean>;
}

/** What a keyword works with. It fills in the step's result. */
export class StepContext extends RunningStep<Runner> {
  readonly project: Project;
  readonly #step: Step;
  readonly #args: Arguments;

  constructor(runner: Runner, step: Step, args: Arguments, result: StepResult) {
    super(runner, result);
    this.project = runner.project;
    this.#step = step;
    this.#args = args;
  }

  protected showTypedText(): void {
    this.result.params = this.#step.params;
  }

  recordTarget({ target, pixels }: Locator): void {
    this.result.target = target;
    if (pixels) this.note('read by OCR');
  }

  /** Reports what the step read or computed, and stores it if `args` name a variable. */
  setOutput(output: string, args?: Arguments): void {
    const name = args?.output();
    if (name !== undefined) this.runner.variables.set(name, output);
    this.result.output = output;
  }

  attach(name: string, data: string | Uint8Array): void {
    this.result.capture = { name, data };
  }

  runModule(name: string): Promise<void> {
    return this.runner.runModule(name, this.result.depth + 1);
  }

  /** Whether the module passes. Its failure does not fail the step. */
  tryModule(name: string): Promise<boolean> {
    return this.runner.tryModule(name, this.result.depth + 1);
  }

  /** Repeats an action that found no target, this time with healing. Throws unless that succeeds. */
  async heal(
    action: Action,
    error: ThumbwrightError,
    locators: Record<string, Locator[]>,
  ): Promise<ActionResult> {
    const argument = TARGET_ARGUMENT[action.tool];
    const targets = argument && locators[argument]?.map(({ target }) => target);
    if (!this.runner.options.heal || this.runner.inCondition || !targets) throw error;
    const result = await this.device.act(action, { fallbacks: targets });
    const { repair } = result;
    if (result.error && repair) this.note(repair.summary);
    this.record(result);
    if (!repair?.steps) return result;
    const cell = this.#args.cell(argument === 'from' ? 'from' : 'element');
    this.result.healing = {
      summary: repair.summary,
      suggestedSteps: suggestedSteps(repair.steps, this.result, cell, targets),
    };
    return result;
  }
}
