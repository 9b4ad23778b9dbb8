import type { ThumbwrightError } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { Args } from '../report.ts';

export interface ToolCall {
  tool: string;
  args: Args;
}

/** An action that failed. */
export interface FailedAction extends ToolCall {
  error: ThumbwrightError;
  /** Other targets for the same element, which found nothing either. */
  fallbacks?: readonly string[];
  /** Texts that must not reach a model, or a field that would show them. */
  secrets: Secrets;
}

export type HealOutcome =
  | { status: 'healed'; summary: string; steps: ToolCall[] }
  /** The repaired action went out or was refused, and failed with this. */
  | { status: 'failed'; summary: string; error: ThumbwrightError }
  | { status: 'unhealed'; summary: string };
