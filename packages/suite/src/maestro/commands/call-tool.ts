import * as z from 'zod';
import { text } from '../fields.ts';
import { withImagesIn } from '../selector-target.ts';
import { defineCommand } from '../types.ts';

/** The arguments of any tool that hold targets. */
const TARGETS = /^(target|from|to|until|crop|masks|expect|expect_absent|find)$/;

/** The value, with the pictures in its targets named from the flow's folder. */
function withImages(value: unknown, folder: string): unknown {
  if (Array.isArray(value)) return value.map((each) => withImages(each, folder));
  return typeof value === 'string' ? withImagesIn(folder, value) : value;
}

export const callTool = defineCommand({
  name: 'callTool',
  args: z.strictObject({ tool: text, args: z.record(z.string(), z.unknown()).default({}) }),
  shorthand: 'tool',
  toolCall: (call) => call,
  async run({ tool, args }, step) {
    const given = Object.entries(args)
      // A condition that a flow kept would reach the next one.
      .filter(([name]) => tool !== 'configure_device' || name !== 'keep')
      .map(([name, value]): [string, unknown] => [
        name,
        TARGETS.test(name) ? withImages(value, step.command.folder) : value,
      ]);
    const reply = await step.callTool(tool, Object.fromEntries(given));
    // The reply of app_data holds what the app has stored, and reports get passed around.
    if (tool !== 'app_data') step.result.output = reply.text;
  },
});
