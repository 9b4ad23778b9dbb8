import { quote, throwIfAborted, ThumbwrightError, type DeviceEvent } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { Host } from '../host.ts';
import type { Project, Step } from '../project/types.ts';
import type { Arguments } from './arguments.ts';
import type { Lane } from './lane.ts';
import type { Locator } from './locators.ts';
import type { Args, FailedStep, StepResult, ToolResult } from './types.ts';

/** What a keyword works with. It fills in the step's result. */
export class StepContext {
  readonly lane: Lane;
  readonly project: Project;
  readonly host: Host;
  readonly secrets: Secrets;
  readonly signal: AbortSignal;
  readonly result: StepResult;
  readonly #step: Step;

  constructor(lane: Lane, step: Step, result: StepResult) {
    this.lane = lane;
    this.project = lane.project;
    this.host = lane.options.host;
    this.secrets = lane.variables.secrets;
    this.signal = lane.options.signal;
    this.result = result;
    this.#step = step;
  }

  /** A failure is in the reply. */
  call(tool: string, args: Args): Promise<ToolResult> {
    throwIfAborted(this.signal);
    return this.lane.call(tool, args);
  }

  /** A failure is thrown. */
  async send(tool: string, args: Args): Promise<ToolResult> {
    return this.accept(await this.call(tool, args));
  }

  accept(reply: ToolResult): ToolResult {
    const { error, data } = reply;
    const events = (data.events ?? []) as DeviceEvent[];
    for (const { kind, text } of events) this.note(`${kind} ${quote(text, 200)}`);
    if (error) throw error;
    if (typeof data.verdict === 'string') this.result.verdict = data.verdict;
    const fatal = events.find(({ kind, app }) => kind !== 'toast' && app && app === this.lane.app);
    if (!fatal) return reply;
    const cause = `${fatal.app} ${fatal.kind === 'crash' ? 'crashed' : 'stopped responding'}`;
    throw new ThumbwrightError('EXPECT_FAILED', cause, 'See get_crashes.', {
      details: fatal.frames,
    });
  }

  found({ target, by }: Locator, label?: string): void {
    this.result.target = target;
    if (by === 'pixels') this.note('read by OCR');
    else if (by && label) this.note(`only the start of ${quote(label, 80)} matches`);
  }

  note(text: string): void {
    if (!this.result.notes.includes(text)) this.result.notes.push(text);
  }

  /** What the step read or worked out. It is stored too, if `args` name a variable. */
  give(output: string, args?: Arguments): void {
    const name = args?.output();
    if (name !== undefined) this.lane.variables.set(name, output);
    this.result.output = output;
  }

  attach(name: string, data: string | Uint8Array): void {
    this.result.capture = { name, data };
  }

  runModule(name: string): Promise<void> {
    return this.lane.runModule(name, this.result.depth + 1);
  }

  /** Whether the module passes. Its failure is an answer, and fails nothing. */
  tryModule(name: string): Promise<boolean> {
    return this.lane.tryModule(name, this.result.depth + 1);
  }

  /** Throws the error again unless the step is repaired. */
  async heal(failed: Pick<FailedStep, 'tool' | 'args' | 'targets' | 'error'>): Promise<void> {
    const { lane, signal } = this;
    const history = lane.steps.slice(0, -1);
    const call = lane.call;
    this.result.healing = await lane.healer?.({
      ...failed,
      step: this.#step,
      history,
      call,
      signal,
    });
    if (!this.result.healing) throw failed.error;
  }
}
