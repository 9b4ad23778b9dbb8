// What loading makes of Maestro's flows and workspaces. See docs/flows.md.
import type * as z from 'zod';
import type { ErrorRules, SourceLocation } from '../project/types.ts';
import type { Script } from './script/scripts.ts';
import type { FlowStep } from './step.ts';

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

export type { Script };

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
