import type { DeviceEvent, ErrorCode, Rect } from '@thumbwright/core';
import type { Screenshot } from './device.ts';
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
  /** The crash, hang or logged error behind it, with its stack. */
  appError?: DeviceEvent;
}

/** A place that the report draws on a screenshot. */
export interface Mark {
  /**
   * `touched` is where input went, on the screen as it was before the step. The others are on the
   * screen after it: the `target` that was refused, or `near` matches of one that was not found.
   */
  kind: 'touched' | 'target' | 'near';
  /** In the display's pixels. A point has no width or height. */
  bounds: Rect;
  /** Such as `button "Save"`. */
  label?: string;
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
  /** The screen after the step. */
  screenshot?: Screenshot;
  marks?: Mark[];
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
  /** The steps that a failure kept from running. */
  notRun?: StepResult[];
  /** The end of the app's log at the failure, a line each. */
  log?: string[];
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
  /**
   * It records a session, and is no test: it goes on after a failed step, so the page counts steps
   * and gives no verdict on the whole. The `status` of its cases is not shown.
   */
  session?: boolean;
  startedAt: string;
  durationMs: number;
  dryRun: boolean;
  interrupted: boolean;
  cases: CaseResult[];
  notices: string[];
}
