import type { ActionResult, Args } from '../../device.ts';
import { bad } from '../../problems.ts';
import type { StepResult } from '../../results.ts';
import { RunningStep, type StepRunner } from '../../step/running-step.ts';
import type { Scripts } from '../script/scripts.ts';
import type { Command, FlowState, FlowStep } from '../types.ts';
import { typedTextOf } from './typed-text.ts';
import { shownAs } from './step-result.ts';

/** What lasts for one attempt at a flow. */
export interface Attempt {
  readonly scripts: Scripts;
  readonly state: FlowState;
  readonly outputFolder: string;
  readonly newBaselines?: Set<string>;
  run(commands: Command[], part: string, depth: number): Promise<void>;
  /** Turns the failures from `result` onwards into warnings. */
  forgive(error: unknown, why: string, result: StepResult): boolean;
}

/** The `FlowStep` that commands get. */
export class CommandStep extends RunningStep<StepRunner> implements FlowStep {
  readonly command: Command;
  readonly scripts: Scripts;
  readonly state: FlowState;
  readonly outputFolder: string;
  readonly newBaselines?: Set<string>;
  readonly mayHeal: boolean;
  /** Its text went into a field that is known not to be a password. */
  typedPlainly = false;
  readonly #attempt: Attempt;

  constructor(runner: StepRunner, attempt: Attempt, command: Command, result: StepResult) {
    super(runner, result);
    this.command = command;
    this.scripts = attempt.scripts;
    this.state = attempt.state;
    this.outputFolder = attempt.outputFolder;
    this.newBaselines = attempt.newBaselines;
    this.mayHeal = runner.options.heal === true && !command.optional;
    this.#attempt = attempt;
  }

  protected showTypedText(): void {
    this.typedPlainly = true;
    if (typedTextOf(this.command) !== undefined)
      this.result.text = shownAs(this.command, this.command.written);
  }

  override record<T extends ActionResult>(result: T): T {
    this.state.lastInteraction = performance.now();
    if (result.verdict === 'unsettled') this.state.mayBeMoving = true;
    this.runner.app = result.app ?? this.runner.app;
    return super.record(result);
  }

  async callTool(tool: string, args: Args): Promise<ActionResult & { text: string }> {
    return this.record(await this.device.callTool(tool, args));
  }

  async appId(named?: string): Promise<string> {
    const { appId = '', written, type } = this.command;
    const id = (named ?? (await this.scripts.interpolate(appId))).trim();
    if (!/^(undefined|null)?$/.test(id)) return id;
    const source = typeof written.appId === 'string' ? written.appId : appId;
    if (source === '') throw bad(`${type.name} names no app`, "Give appId in the flow's header.");
    throw bad(`the appId ${source} has no value`, 'Set its variable, as with -e NAME=VALUE.');
  }

  warn(text: string): void {
    this.result.warnings = [...new Set([...(this.result.warnings ?? []), text])];
  }

  skip(reason: string): void {
    this.result.status = 'skipped';
    this.note(reason);
  }

  run(commands: Command[], part = this.result.module): Promise<void> {
    return this.#attempt.run(commands, part, this.result.depth + 1);
  }

  forgive(error: unknown, why: string): boolean {
    return this.#attempt.forgive(error, why, this.result);
  }
}
