import type { ErrorCode } from '@thumbwright/core';
import type { Image } from './device.ts';
import type { ErrorDefinition, SourceLocation, Step } from './project/types.ts';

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
  at?: SourceLocation;
}

/** Secrets are masked in every field. */
export interface StepResult {
  module: string;
  keyword: string;
  params: string[];
  /** A flow's command as it is written, such as `tapOn: Save`. Reports show it in place of `keyword`. */
  text?: string;
  /** What the flow calls the command. */
  label?: string;
  at?: SourceLocation;
  /** How many control-flow steps enclose this one. */
  depth: number;
  /** `warned`: it failed, and its flow went on because of `optional` or `retry`. */
  status: Status | 'warned';
  durationMs: number;
  target?: string;
  verdict?: string;
  /** What the keyword read or computed. */
  output?: string;
  notes: string[];
  /** What a person should know even though the case may pass. The console shows these too. */
  warnings?: string[];
  screenshot?: Image;
  /** A file to save beside the reports. */
  capture?: { name: string; data: string | Uint8Array };
  healing?: Healing;
  error?: Failure;
}

export interface CaseLabel {
  name: string;
  /** A flow's file, tags and properties. */
  file?: string;
  tags?: string[];
  properties?: Record<string, string>;
}

export interface CaseResult extends CaseLabel {
  /** Set for a suite's setup or teardown. */
  hook?: boolean;
  device?: string;
  status: Status;
  durationMs: number;
  /** The steps of the last attempt. */
  steps: StepResult[];
  /** Why each earlier attempt failed. */
  retried: Failure[];
  error?: Failure;
  /** The error definitions that matched the last screen. */
  screenErrors: ErrorDefinition[];
  /** The case failed because its device could not be opened, or was lost. */
  noDevice?: boolean;
  /** A flow passed, though each of its checks was skipped or only warned. */
  checkedNothing?: boolean;
  /** How many steps of a flow's long loops are left out of `steps`. */
  unlistedSteps?: number;
  /** Why the case was skipped. */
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
