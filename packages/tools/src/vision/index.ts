import { asError, sleep } from '@thumbwright/core';
import { requireVision } from '@thumbwright/device';
import { formatSpend, formatUsd, type SpendReport } from '@thumbwright/ledger';
import {
  displayTool,
  hostTool,
  lengthMs,
  target,
  type DeviceContext,
  type DeviceTool,
  type Profile,
  type Report,
} from '@thumbwright/runtime';
import { answerData, answerLines, onlyQuestionFailed, question } from './answers.ts';

const WAIT_MS = 500;

async function askScreen(
  text: string,
  where: { display?: number; crop?: string },
  { device, signal }: DeviceContext,
): Promise<Report> {
  const answer = await device.ask(text, { ...where, signal });
  return { lines: answerLines(answer), data: answerData(answer) };
}

const ask = displayTool({
  name: 'ask',
  description:
    'Ask a paid vision model a short question about the screen. Try observe first: it is free and exact.',
  effect: 'read',
  args: {
    question: question.describe('Best with a yes/no, number or one-word answer'),
    crop: target.optional(),
  },
  run: ({ question: text, display, crop }, context) => askScreen(text, { display, crop }, context),
});

const spendReport = hostTool({
  name: 'vision_spend_report',
  description: "Today's vision spend and its limits. Free.",
  effect: 'read',
  args: {},
  async run(_, context) {
    const report = await requireVision(context.vision).ledger.report();
    const unknown = report.uncountedCalls > 0 && { todayUsd: null, remainingUsd: null };
    return { lines: spendLines(report), data: { ...report, ...unknown } };
  },
});

function spendLines(report: SpendReport): string[] {
  const { date, calls, maxCalls, unknownCostCalls, open, abandoned, skippedLines, alertUsd } =
    report;
  const spent = `${formatSpend(report)} of ${formatUsd(report.capUsd)}`;
  const alert = alertUsd === undefined ? 'far above its usual cost' : `over ${formatUsd(alertUsd)}`;
  const held = (usd: number): string =>
    formatSpend({ todayUsd: usd, uncountedCalls: usd > 0 ? 0 : report.uncountedCalls });
  return [
    `${date} (UTC): ${spent}; calls: ${calls}${maxCalls === undefined ? '' : ` of ${maxCalls}`}`,
    unknownCostCalls > 0 && `of unknown cost: ${unknownCostCalls}`,
    open.calls > 0 && `in flight: ${open.calls}, reserving ${held(open.usd)}`,
    abandoned.calls > 0 && `never settled: ${abandoned.calls}, counted as ${held(abandoned.usd)}`,
    skippedLines > 0 && `unreadable ledger lines: ${skippedLines}`,
    `alert when a call is ${alert}; ledger ${report.path}`,
  ].filter((line) => line !== false);
}

function withQuestion(action: DeviceTool): DeviceTool {
  return {
    ...action,
    args: {
      ...action.args,
      ask: question.optional().describe('Then ask the vision model this'),
      wait_ms: lengthMs,
    },
    async run(args, context) {
      const report = await action.run(args, context);
      const { ask: text, wait_ms: waitMs } = args as { ask?: string; wait_ms?: number };
      if (report.error) return report;
      try {
        // A verdict has already waited for the screen to settle.
        await sleep(
          waitMs ?? (text === undefined || report.action?.verdict ? 0 : WAIT_MS),
          context.signal,
        );
        if (text === undefined) return report;
        return { ...report, ...(await askScreen(text, { display: report.display }, context)) };
      } catch (error) {
        return { ...report, error: onlyQuestionFailed(asError(error)) };
      }
    },
  };
}

export const vision: Profile = {
  name: 'vision',
  tools: [ask, spendReport],
  extendAction: withQuestion,
};
