import * as z from 'zod';
import { text, whole } from '../fields.ts';
import type { FlowStep } from '../step.ts';
import { defineCommand, type CommandType } from '../types.ts';

/** Types at the cursor of whatever has the focus. */
export async function typeText(typed: string, step: FlowStep, display?: number): Promise<void> {
  if (typed !== '') await step.send({ tool: 'type_text', text: typed, display });
}

export const TYPING: CommandType[] = [
  defineCommand({
    name: 'inputText',
    args: z.strictObject({ text, display: whole.optional() }),
    shorthand: 'text',
    run: (args, step) => typeText(args.text, step, args.display),
  }),
];
