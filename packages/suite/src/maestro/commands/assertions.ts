// Assertions on what is visible. They are never healed.
import { ThumbwrightError } from '@thumbwright/core';
import * as z from 'zod';
import { milliseconds } from '../fields.ts';
import { notFound } from '../look-up.ts';
import { templatesOf } from '../own-keys.ts';
import { LOOK_UP_MS, timeLeft, waitUntil, waitUntilAbsent } from '../presence.ts';
import { nameOf } from '../selector-target.ts';
import { selector, type Selector } from '../selector.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';

const isWait = ({ command }: FlowStep): boolean => command.type.name === 'extendedWaitUntil';

/** In Maestro an optional assertion waits as long as a required one. */
async function expectVisible(sought: Selector, step: FlowStep, ms = LOOK_UP_MS): Promise<void> {
  const miss = await waitUntil(sought, 'visible', step, timeLeft(step, ms));
  if (!miss) return;
  const remedy = isWait(step) ? 'raise the timeout, or use scrollUntilVisible' : undefined;
  const { message, hint, details, inconclusive } = notFound(sought, miss, remedy);
  throw new ThumbwrightError('EXPECT_FAILED', message, hint, { details, inconclusive });
}

async function expectAbsent(sought: Selector, step: FlowStep, ms = LOOK_UP_MS): Promise<void> {
  const failure = await waitUntilAbsent(sought, step, timeLeft(step, ms));
  if (!failure) return;
  if (failure.inconclusive) throw failure;
  const hint = `Check the screen, or ${isWait(step) ? 'raise the timeout' : 'allow more time with extendedWaitUntil'}.`;
  const { details } = failure;
  throw new ThumbwrightError('EXPECT_FAILED', `${nameOf(sought)} is visible`, hint, { details });
}

const assertion = { args: selector, shorthand: 'text', files: templatesOf };

export const ASSERTIONS: CommandType[] = [
  defineCommand({ ...assertion, name: 'assertVisible', run: expectVisible }),
  defineCommand({ ...assertion, name: 'assertNotVisible', run: expectAbsent }),
  defineCommand({
    name: 'extendedWaitUntil',
    args: z
      .strictObject({
        visible: selector.optional(),
        notVisible: selector.optional(),
        timeout: milliseconds.optional(),
      })
      .refine(({ visible, notVisible }) => visible ?? notVisible, 'give visible or notVisible'),
    files: ({ visible, notVisible }) => templatesOf(visible, notVisible),
    async run({ visible, notVisible, timeout }, step) {
      if (visible) await expectVisible(visible, step, timeout);
      if (notVisible) await expectAbsent(notVisible, step, timeout);
    },
  }),
];
