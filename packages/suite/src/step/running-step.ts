import { quote, ThumbwrightError, type DeviceEvent } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { Action, ActionResult, SuiteDevice } from '../device.ts';
import type { HostAccess } from '../host.ts';
import type { Mark, StepResult } from '../results.ts';
import { eventNote } from './app-errors.ts';

/** The app under test crashed, hung or logged an error. That is neither a false condition nor optional. */
export class AppFailure extends ThumbwrightError {
  readonly event: DeviceEvent;

  constructor(event: DeviceEvent, ...error: ConstructorParameters<typeof ThumbwrightError>) {
    super(...error);
    this.event = event;
  }
}

const isFatal = ({ kind }: DeviceEvent): boolean => kind === 'crash' || kind === 'anr';

/** The failure that the events amount to, if the app crashed or hung. */
export function crashAmong(events: DeviceEvent[], app: string | undefined): AppFailure | undefined {
  const fatal = events.find((each) => isFatal(each) && app && each.app === app);
  if (!fatal) return undefined;
  const cause = `${app} ${fatal.kind === 'crash' ? 'crashed' : 'stopped responding'}: ${quote(fatal.text, 300)}`;
  return new AppFailure(fatal, 'EXPECT_FAILED', cause, 'See get_crashes.', {
    details: fatal.frames,
  });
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
    // An app that crashes as it starts has not become the app under test.
    const starting = error?.code === 'LAUNCH_FAILED' ? events.find(isFatal)?.app : undefined;
    const crash = crashAmong(events, starting ?? this.runner.app);
    if (!error || error.delivery === 'sent') this.#markTouch(result);
    if (error && crash)
      throw new AppFailure(crash.event, error.code, error.message, error.hint, error);
    if (error) throw error;
    if (verdict) this.result.verdict = verdict;
    if (crash) throw crash;
    return result;
  }

  #markTouch({ element, point }: ActionResult): void {
    const marks: Mark[] = [];
    if (element) {
      const label = element.label ? `${element.role} ${quote(element.label, 200)}` : element.role;
      marks.push({ kind: 'touched', bounds: element.bounds, label });
    }
    if (point) {
      const { x, y } = point;
      marks.push({ kind: 'touched', bounds: { left: x, top: y, right: x, bottom: y } });
    }
    if (marks.length > 0) this.result.marks = marks;
  }

  note(text: string): void {
    if (!this.result.notes.includes(text)) this.result.notes.push(text);
  }
}
