import type { Element, Rect, ResolvedTarget, ThumbwrightError } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { Args } from '../report.ts';

export interface ToolCall {
  tool: string;
  args: Args;
}

/** An action that failed. */
export interface Broken extends ToolCall {
  error: ThumbwrightError;
  /** Other targets for the same thing, which found nothing either. */
  fallbacks?: readonly string[];
  /** What must not reach a model, or a field that would show it. */
  secrets: Secrets;
}

/** One display of one device. */
export interface Workbench {
  /** Goes through the dispatcher, and is not itself healed. */
  call: (call: ToolCall) => Promise<{ error?: ThumbwrightError; verdict?: string }>;
  /** Every element, or those that a target matches. */
  look: (target?: string) => Promise<Element[]>;
  keyboardShown: () => Promise<boolean>;
  /** How to find an element that is on the screen in another run. */
  describe: (element: Element) => Promise<ResolvedTarget['targets']>;
  /** A metered question about the screen, with `hidden` painted over. Absent without a provider. */
  ask?: (question: string, hidden: Rect[]) => Promise<string>;
}

export type Outcome =
  | { status: 'healed'; summary: string; steps: ToolCall[] }
  /** The repaired action went out or was refused, and failed with this. */
  | { status: 'failed'; summary: string; error: ThumbwrightError }
  | { status: 'unhealed'; summary: string };
