// The commands that Maestro answers in its cloud. Here the vision provider answers them.
import { quote, ThumbwrightError } from '@thumbwright/core';
import * as z from 'zod';
import { bad } from '../../problems.ts';
import { text, whole } from '../fields.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';

const ABSENT = 'NOT_SHOWN';
const words = text.pipe(z.string().trim().min(1).max(3500));
const display = whole.optional();

/** The word stands alone or ends at a mark, which "no idea" and "yes or no" do not. */
const VERDICT =
  /^[\s"'*`]*(?:answer:[\s*]*)?(yes|no(?: (?:visible )?defects?)?)[ "'*`]*(?:$|[\n.,:;!(–—-])/i;
const DOUBT =
  /\b(but|however|although|except|maybe|perhaps|probably|partly|partially|unsure|unclear|not sure|cannot|can['’]t)\b|\W(yes|no)\W*$/i;

async function ask(question: string, step: FlowStep, on?: number): Promise<string> {
  if (step.secrets.within(question)) {
    const cause = 'the question holds a secret, and those are kept from the vision provider';
    throw bad(cause, 'Check it with assertVisible.');
  }
  const answer = await step.device.ask(question, on);
  for (const note of answer.notes) step.note(note);
  step.result.output = answer.text;
  return answer.text;
}

/** Passes only if the answer is plainly `wanted`. It is quoted, as the screen can steer a model. */
function expectAnswer(answer: string, wanted: 'yes' | 'no', failure: string): void {
  const [opening = '', word] = VERDICT.exec(answer) ?? [];
  const said = `the model answered ${quote(answer, 400)}`;
  if (word !== undefined && !word.toLowerCase().startsWith(wanted)) {
    throw new ThumbwrightError('EXPECT_FAILED', `${failure}: ${said}`, 'See the screenshot.');
  }
  if (word === undefined || DOUBT.test(answer.slice(opening.length - 1))) {
    const hint = 'Ask something that the screen settles, or use another model.';
    throw new ThumbwrightError('UNCONFIRMED', `${said}, which is neither yes nor no`, hint, {
      inconclusive: true,
    });
  }
}

export const VISION: CommandType[] = [
  defineCommand({
    name: 'assertWithAI',
    args: z.strictObject({ assertion: words, display }),
    shorthand: 'assertion',
    optionalByDefault: true,
    async run({ assertion, display: on }, step) {
      const question = `Is this statement true of the screenshot? Answer "yes", or "no:" and a few words on what is shown instead.\nStatement: ${assertion}`;
      const answer = await ask(question, step, on);
      expectAnswer(answer, 'yes', `${quote(assertion, 200)} does not hold`);
    },
  }),
  defineCommand({
    name: 'assertNoDefectsWithAI',
    args: z.strictObject({ display }),
    optionalByDefault: true,
    async run({ display: on }, step) {
      const question =
        'Does this screenshot of an app show a clear defect, such as text that is cut off, overlapping or in mixed languages, or a broken layout? Answer "no", or "yes:" and a few words on each defect.';
      expectAnswer(await ask(question, step, on), 'no', 'the screen may have a defect');
    },
  }),
  defineCommand({
    name: 'extractTextWithAI',
    args: z.strictObject({ query: words, outputVariable: words.default('aiOutput'), display }),
    shorthand: 'query',
    optionalByDefault: true,
    async run({ query, outputVariable, display: on }, step) {
      const question = `Give only the text that is asked for, exactly as the screenshot shows it and without quotes. If it is not there, answer ${ABSENT}.\nAsked for: ${query}`;
      const answer = await ask(question, step, on);
      if (answer.includes(ABSENT)) {
        const cause = `the model does not see ${quote(query, 200)}`;
        throw new ThumbwrightError('NOT_FOUND', cause, 'See the screenshot.');
      }
      if (answer.endsWith('…')) step.note('the text ends in an ellipsis, so it may be cut short');
      await step.scripts.define(outputVariable, answer);
    },
  }),
];
