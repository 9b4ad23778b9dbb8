// Commands that run other commands.
import { setImmediate } from 'node:timers/promises';
import { counted, throwIfAborted } from '@thumbwright/core';
import * as z from 'zod';
import { bad } from '../../problems.ts';
import { decimal, text, variables, whole } from '../fields.ts';
import { condition, holds, whyNot } from '../run/condition.ts';
import { isForgivable } from '../run/forgivable.ts';
import { defineAll } from '../run/variables.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';

const MAX_ROUNDS = 10_000;
/** Maestro's own cap. */
const MAX_RETRIES = 3;

/** Runs the step's `commands` or `file`. A file's own `env` outranks the one that it is given. */
function runBlock(step: FlowStep, env: Record<string, unknown> = {}): Promise<void> {
  const { flow, commands = [] } = step.command;
  return step.scripts.scoped(async () => {
    await defineAll(env, step.scripts);
    if (!flow) return step.run(commands);
    await defineAll(flow.env, step.scripts);
    const complete = (): Promise<void> => step.run(flow.onComplete, 'onFlowComplete');
    try {
      await step.run(flow.onStart, 'onFlowStart');
      await step.run(flow.commands);
    } catch (error) {
      // The first failure counts, unless forgiving it would hide a worse one of the hook.
      await complete().catch((late: unknown) => {
        if (isForgivable(error) && !isForgivable(late)) throw late;
      });
      throw error;
    }
    await complete();
  });
}

const runFlow = defineCommand({
  name: 'runFlow',
  args: z.strictObject({
    file: text.optional(),
    when: condition.optional(),
    env: variables.optional(),
  }),
  shorthand: 'file',
  unevaluated: ['file', 'when', 'env'],
  offDevice: true,
  async run({ when, env }, step) {
    if (await holds(when, step)) await runBlock(step, env);
  },
});

const repeat = defineCommand({
  name: 'repeat',
  args: z.strictObject({
    times: decimal.transform(Math.trunc).optional(),
    while: condition.optional(),
  }),
  unevaluated: ['while'],
  offDevice: true,
  async run({ times = Infinity, while: test }, step) {
    if (!test && times > MAX_ROUNDS && times < Infinity)
      throw bad(`repeat runs at most ${MAX_ROUNDS} rounds`, 'Give it fewer times.');
    let rounds = 0;
    let reason: string | undefined;
    while (rounds < times && (reason = await whyNot(test, step)) === undefined) {
      if (rounds === MAX_ROUNDS) {
        const hint = 'Give it fewer times, or a while that becomes false.';
        throw bad(`repeat has not ended after ${MAX_ROUNDS} rounds`, hint);
      }
      await runBlock(step);
      rounds++;
      // A loop that never waits for the device would keep a cancel from arriving.
      await setImmediate();
      throwIfAborted(step.signal);
    }
    if (rounds === 0) step.skip(reason ?? `times is ${times}`);
    else step.note(counted(rounds, 'round'));
  },
});

const retry = defineCommand({
  name: 'retry',
  args: z.strictObject({
    maxRetries: whole.pipe(z.number().min(0)).default(1),
    file: text.optional(),
    env: variables.optional(),
  }),
  unevaluated: ['file', 'env'],
  offDevice: true,
  async run({ maxRetries, env }, step) {
    if (maxRetries > MAX_RETRIES) step.note(`maxRetries is capped at ${MAX_RETRIES}`);
    for (let attempt = 1; ; attempt++) {
      try {
        return await runBlock(step, env);
      } catch (error) {
        const last = attempt > Math.min(maxRetries, MAX_RETRIES);
        if (last || !step.forgive(error, `attempt ${attempt} failed`)) throw error;
      }
    }
  },
});

export const CONTROL: CommandType[] = [runFlow, repeat, retry];
