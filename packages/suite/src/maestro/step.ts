import type { Secrets } from '@thumbwright/policy';
import type { Action, ActionResult, Args, SuiteDevice } from '../device.ts';
import type { HostAccess } from '../host.ts';
import type { StepResult } from '../results.ts';
import type { Scripts } from './script/scripts.ts';
import type { Command } from './types.ts';

/** What lasts from the first command of a flow to its last, subflows included. */
export interface FlowState {
  /** When input last went out, by `performance.now()`. Look-ups count their time from it. */
  lastInteraction: number;
  /** Work for the end of the flow, whether it passed or not, such as stopping a recording. */
  readonly cleanUps: (() => Promise<void>)[];
  /** From the path that the flow gave a file, to where it was saved. */
  readonly savedFiles: Map<string, string>;
  /** Set while a recording runs. */
  stopRecording?: () => Promise<void>;
}

/** What a command works with. It fills in the step's result. */
export interface FlowStep {
  readonly command: Command;
  readonly device: SuiteDevice;
  readonly host: HostAccess;
  readonly secrets: Secrets;
  readonly signal: AbortSignal;
  readonly result: StepResult;
  readonly scripts: Scripts;
  readonly state: FlowState;
  /** Where this flow's commands save their files. */
  readonly outputFolder: string;
  /** Set if the run records baselines: those that it has saved so far. */
  readonly newBaselines?: Set<string>;
  /** Healing is on, and this command is not optional. */
  readonly mayHeal: boolean;
  /** The app that a command names, or else its flow's. */
  appId(named?: string): Promise<string>;
  /** Sends the action once, and throws if it fails. */
  send(action: Action): Promise<ActionResult>;
  /** Calls any tool that a step may call, and throws if it fails. */
  callTool(tool: string, args: Args): Promise<ActionResult & { text: string }>;
  /** Copies an action's events and verdict into the result. Throws if the action or the app failed. */
  record<T extends ActionResult>(result: T): T;
  note(text: string): void;
  /** A note that the console shows too, such as a choice among several matches. Keep it brief. */
  warn(text: string): void;
  /** Reports the step as skipped. */
  skip(reason: string): void;
  /** Runs commands as steps within this one. `part` names them in reports, as for a hook. */
  run(commands: Command[], part?: string): Promise<void>;
  /**
   * Turns the error of a step within this one into a warning, if `optional` would forgive it.
   * `why` begins the warning.
   */
  forgive(error: unknown, why: string): boolean;
}
