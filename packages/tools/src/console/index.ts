import { counted } from '@thumbwright/core';
import { actionTool, type Profile } from '@thumbwright/runtime';
import * as z from 'zod';
import { connectDevice } from '../device/connect.ts';

/** `type_text` reads the tree to find the field, which is too slow for a person at a keyboard. */
const typeKeys = actionTool({
  name: 'type_keys',
  description: 'Type to whatever has the focus, without looking at the screen.',
  args: { text: z.string().min(1).max(10_000) },
  traced: (args) => ({ ...args, text: '***', masked: true }),
  act({ text }, options, { device }) {
    const { length } = Array.from(text);
    return device.performKeys(async ({ display, unfocused }, signal) => {
      await device.driver.keys.type(text, display, signal, unfocused);
      return { summary: `typed ${counted(length, 'character')}` };
    }, options);
  },
});

/** What a person at the console needs beside `core`. It is offered to no agent. */
export const consoleProfile: Profile = { name: 'console', tools: [typeKeys, connectDevice] };
