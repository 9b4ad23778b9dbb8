import { ThumbwrightError, type DeviceEvent } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { Action, ActionResult, SuiteDevice } from '../device.ts';
import type { HostAccess } from '../host.ts';
import type { StepResult } from '../results.ts';
import { eventNote } from './app-errors.ts';

/** The app under test crashed, hung or logged an error. That is neither a false condition nor optional. */
export class AppFailure extends ThumbwrightError {}

/** The failure that the events amount to, if the app crashed or hung. */
export function crashAmong(events: DeviceEvent[], app: string | undefined): AppFailure | undefined {
  const fatal = events.find((each) => /^(crash|anr)$/.test(each.kind) && app && each.app === app);
  if (!fatal) return undefined;
  const cause = `${app} ${fatal.kind === 'crash' ? 'crashed' : 'stopped responding'}`;
  return new AppFailure('EXPECT_FAILED', cause, 'See get_crashes.', { details: fatal.frames });
}

/** What any step needs of whatever runs it. */
export interface StepRunner {
  readonly device: SuiteDevice;
  readonly options: { host: HostAccess; secrets: Secrets; signal: AbortSignal; heal?: boolean };
  /** The app that was launched last. */
  app: string | undefined;
  /** The errors that apps have logged, and that have not been judged yet. */
  readonly appErrors: DeviceEvent[];
}

/** What a suite's keywords and a flow's commands have in common: they act, and fill in a result. */
export abstract class RunningStep<Runner extends StepRunner> {
  readonly runner: Runner;
  readonly device: SuiteDevice;
  readonly host: HostAccess;
  readonly secrets: Secrets;
  readonly signal: AbortSignal;
  readonly result: StepResult;

  constructor(runner: Runner, result: StepResult) {
    this.runner = runner;
    this.device = runner.device;
    this.host = runner.options.host;
    this.secrets = runner.options.secrets;
    this.signal = runner.options.signal;
    this.result = result;
  }

  /** The step's text went into a field that is known not to be a password. */
  protected abstract showTypedText(): void;

  /** Sends the action once, and throws if it fails. */
  async send(action: Action): Promise<ActionResult> {
    return this.record(await this.device.act(action));
  }

  /**
   * Copies an action's events and verdict into the step's result. Throws if the action or the app
   * failed.
   */
  record<T extends ActionResult>(result: T): T {
    const { error, events = [], plainText, verdict } = result;
    for (const event of events) this.note(eventNote(event));
    // They are judged when the step ends, by which time a launch has named the app under test.
    this.runner.appErrors.push(...events.filter(({ kind }) => kind === 'error'));
    if (plainText) this.showTypedText();
    const crash = crashAmong(events, this.runner.app);
    if (error) throw crash ? new AppFailure(error.code, error.message, error.hint, error) : error;
    if (verdict) this.result.verdict = verdict;
    if (crash) throw crash;
    return result;
  }

  note(text: string): void {
    if (!this.result.notes.includes(text)) this.result.notes.push(text);
  }
}
