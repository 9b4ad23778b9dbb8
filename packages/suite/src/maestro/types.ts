// What loading makes of Maestro's flows and workspaces, and what a command runs with. See docs/flows.md.
import type { Secrets } from '@thumbwright/policy';
import type * as z from 'zod';
import type { Action, ActionResult, Args, SuiteDevice } from '../device.ts';
import type { HostAccess } from '../host.ts';
import type { StepResult } from '../results.ts';
import type { ErrorRules, SourceLocation } from '../project/types.ts';
import type { Script, Scripts } from './script/scripts.ts';

/** One kind of command, such as `tapOn`: what it takes, and what it does. */
export interface CommandType<Args = unknown> {
  name: string;
  /**
   * Its keys, without `label` and `optional`. Any value may hold `${…}`: loading passes over such
   * a value, and the arguments are parsed again when the command runs and the value is known.
   */
  args: z.ZodType<Args>;
  /** The key that a plain value stands for, as `text` in `tapOn: Save`. */
  shorthand?: string;
  /** Keys whose `${…}` the command evaluates by itself, such as a loop's condition. */
  unevaluated?: string[];
  optionalByDefault?: boolean;
  /** It does not use the device, so its step gets no screenshot. */
  offDevice?: boolean;
  /** The files that it reads, as written. Loading checks those without `${…}`. */
  files?(written: Record<string, unknown>): string[];
  /** The call that it makes, for a tool that can check its arguments without a device. */
  toolCall?(args: Args): { tool: string; args: Record<string, unknown> };
  run(args: Args, step: FlowStep): Promise<void>;
}

/** Infers `Args` from the schema. */
export const defineCommand = <Args>(type: CommandType<Args>): CommandType<Args> => type;

/** A command in a flow. */
export interface Command {
  type: CommandType;
  /** Its arguments before `${…}` is evaluated, with the shorthand spelt out, and without `commands`. */
  written: Record<string, unknown>;
  label?: string;
  /** Its failure is only a warning. */
  optional: boolean;
  at: SourceLocation;
  /** The absolute folder of its file, which relative paths start from. */
  folder: string;
  /** The `appId` in the header of its file, as written. */
  appId?: string;
  /** The `commands` of `runFlow`, `repeat` and `retry`. */
  commands?: Command[];
  /** The `file` of `runFlow` and `retry`. */
  flow?: Flow;
  /** The `file` of `runScript`. */
  script?: Script;
}

export interface Flow {
  /** The header's, or else the file's without its extension. */
  name: string;
  at: SourceLocation;
  /** As written. */
  appId?: string;
  tags: string[];
  /** In the order written, before `${…}` is evaluated. */
  env: Record<string, string>;
  properties: Record<string, string>;
  onStart: Command[];
  commands: Command[];
  onComplete: Command[];
}

/** The flows that a run is to play. */
export interface Workspace {
  name: string;
  /** The absolute folder that locations are relative to. */
  root: string;
  /** Those of `executionOrder`, which run first, in this order and on one device. */
  ordered: Flow[];
  /** Whether the ordered flows go on after one of them has failed. */
  continueOnFailure: boolean;
  others: Flow[];
  /** The config's `testOutputDir`. */
  output?: string;
  disableAnimations: boolean;
  errorRules: ErrorRules;
  /** What was read differently than written, or not at all. */
  notices: string[];
}

/** What lasts from the first command of a flow to its last, subflows included. */
export interface FlowState {
  /** When input last went out, by `performance.now()`. Look-ups count their time from it. */
  lastInteraction: number;
  /** The screen was last seen changing, so the next look-up waits for its element to stop. */
  mayBeMoving?: boolean;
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
