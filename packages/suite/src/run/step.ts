import {
  quote,
  TARGET_ARGUMENT,
  throwIfAborted,
  ThumbwrightError,
  type DeviceEvent,
} from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { Host } from '../host.ts';
import type { Project, Step } from '../project/types.ts';
import type { Arguments } from './arguments.ts';
import type { Lane } from './lane.ts';
import type { Locator } from './locators.ts';
import { suggestedSteps } from './suggest.ts';
import type { Args, StepResult, ToolResult } from './types.ts';

/** The app under test crashed or hung, which no Condition may take for an answer. */
export class AppFailure extends ThumbwrightError {}

/** What a keyword works with. It fills in the step's result. */
export class StepContext {
  readonly lane: Lane;
  readonly project: Project;
  readonly host: Host;
  readonly secrets: Secrets;
  readonly signal: AbortSignal;
  readonly result: StepResult;
  readonly #step: Step;
  readonly #args: Arguments;

  constructor(lane: Lane, step: Step, args: Arguments, result: StepResult) {
    this.lane = lane;
    this.project = lane.project;
    this.host = lane.options.host;
    this.secrets = lane.variables.secrets;
    this.signal = lane.options.signal;
    this.result = result;
    this.#step = step;
    this.#args = args;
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
    if (reply.plainText) this.result.params = this.#step.params;
    if (error) throw error;
    if (typeof data.verdict === 'string') this.result.verdict = data.verdict;
    const fatal = events.find(({ kind, app }) => kind !== 'toast' && app && app === this.lane.app);
    if (!fatal) return reply;
    const cause = `${fatal.app} ${fatal.kind === 'crash' ? 'crashed' : 'stopped responding'}`;
    throw new AppFailure('EXPECT_FAILED', cause, 'See get_crashes.', {
      details: fatal.frames,
    });
  }

  found({ target, pixels }: Locator): void {
    this.result.target = target;
    if (pixels) this.note('read by OCR');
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

  /** Makes a call that found no target once more, with repairs. Throws unless that does the step. */
  async heal(
    { tool, args, error }: { tool: string; args: Args; error: ThumbwrightError },
    locators: Record<string, Locator[]>,
  ): Promise<ToolResult> {
    const argument = TARGET_ARGUMENT[tool] ?? '';
    const targets = locators[argument]?.map(({ target }) => target);
    if (!this.lane.heals || !targets) throw error;
    throwIfAborted(this.signal);
    const reply = await this.lane.call(tool, args, { fallbacks: targets });
    const { heal_summary: summary, suggested_steps: calls } = reply.data;
    if (reply.error && typeof summary === 'string') this.note(summary);
    this.accept(reply);
    if (!Array.isArray(calls)) return reply;
    const cell = this.#args.cell(argument === 'from' ? 'from' : 'element');
    const repaired = { step: this.result, cell, argument, targets };
    this.result.healing = {
      summary: String(summary),
      suggestedSteps: suggestedSteps(calls as Args[], repaired),
    };
    return reply;
  }
}
