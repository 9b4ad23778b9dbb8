import type { ErrorCode, ThumbwrightError } from '@thumbwright/core';
import type { ErrorDefinition, Place, Step } from '../project/types.ts';

export type Args = Record<string, unknown>;

/** A tool's answer. `data` is that of its structured reply. */
export interface ToolResult {
  text: string;
  data: Args;
  image?: { data: Uint8Array; mimeType: string };
  error?: ThumbwrightError;
  /** Typed text went into a field that is known not to be a password. */
  plainText?: boolean;
}

/**
 * Calls a tool on one device. A failure is a result with `error`, never a rejection. Only with `heal`
 * is a call that finds no target repaired; its `fallbacks` are other targets for the same thing.
 */
export type CallTool = (
  tool: string,
  args: Args,
  heal?: { fallbacks: readonly string[] },
) => Promise<ToolResult>;

/** One device or browser, ready for calls. */
export interface Connection {
  device: string;
  call: CallTool;
  /** It is a web page, where a bare locator may be CSS. */
  browser?: boolean;
  /** Reads the device's settings, and gives a function that puts them back and says what it changed. */
  saveSettings?: () => Promise<() => Promise<string[]>>;
}

export interface Healing {
  summary: string;
  /** What to write in place of the step, so that it passes unaided. */
  suggestedSteps: Step[];
}

export type Status = 'passed' | 'failed' | 'skipped';

export interface Failure {
  code: ErrorCode;
  message: string;
  hint: string;
  details: readonly string[];
  /** The screen gave no evidence either way. */
  inconclusive?: boolean;
  /** The step that failed. */
  at?: Place;
}

/** Secrets are masked in all of it. */
export interface StepResult {
  module: string;
  keyword: string;
  params: string[];
  at?: Place;
  /** How many control-flow steps it lies within. */
  depth: number;
  status: Status;
  durationMs: number;
  target?: string;
  verdict?: string;
  /** What the keyword read or worked out. */
  output?: string;
  notes: string[];
  screenshot?: { data: Uint8Array; mimeType: string };
  /** A file to save beside the reports. */
  capture?: { name: string; data: string | Uint8Array };
  healing?: Healing;
  error?: Failure;
}

export interface CaseResult {
  name: string;
  /** Set for a suite's setup or teardown. */
  hook?: boolean;
  device?: string;
  status: Status;
  durationMs: number;
  /** Those of the last attempt. */
  steps: StepResult[];
  /** Why each earlier attempt failed. */
  retried: Failure[];
  error?: Failure;
  /** The error definitions that matched the last screen. */
  screenErrors: ErrorDefinition[];
  /** It failed because its device could not be opened, or was lost. */
  noDevice?: boolean;
  /** Why it was skipped. */
  reason?: string;
}

export interface RunResult {
  name: string;
  startedAt: string;
  durationMs: number;
  dryRun: boolean;
  interrupted: boolean;
  cases: CaseResult[];
  notices: string[];
}
