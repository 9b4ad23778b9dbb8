import { quote, ThumbwrightError } from '@thumbwright/core';
import { formatCost, type VisionAnswer } from '@thumbwright/device';
import type { Args } from '@thumbwright/runtime';
import * as z from 'zod';

export const question = z.string().min(1).max(4000);

/** The answer is quoted, as a model that has read the screen can be steered by it. */
export function answerLines(answer: VisionAnswer): string[] {
  const saved = answer.screenshot ? `; it saw ${answer.screenshot}` : '';
  const alert = answer.alert ? [`cost alert: ${answer.alert}`] : [];
  return [`answer ${quote(answer.text)} (${formatCost(answer)})${saved}`, ...alert];
}

export function answerData({
  text,
  costUsd,
  todayUsd,
  uncountedCalls,
  screenshot,
}: VisionAnswer): Args {
  return {
    answer: text,
    cost_usd: costUsd,
    today_usd: uncountedCalls ? null : todayUsd,
    screenshot,
  };
}

/** For a question that failed after the actions before it had gone out. */
export function onlyQuestionFailed({ code, message, hint }: ThumbwrightError): ThumbwrightError {
  return new ThumbwrightError(code, `only the question failed: ${message}`, hint, {
    delivery: 'sent',
  });
}
