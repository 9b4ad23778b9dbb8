import { hasCode, quote, ThumbwrightError } from '@thumbwright/core';
import { deviceTool } from '@thumbwright/runtime';
import * as z from 'zod';

const MAX_SHOWN = 8000;

const count = (text: string): number => Array.from(text).length;

export const clipboard = deviceTool({
  name: 'clipboard',
  description: 'Read the clipboard or, with text, set it. Needs the on-device agent or scrcpy.',
  effect: 'change',
  usesClipboard: true,
  args: { text: z.string().max(50_000).optional() },
  // The text is masked, since people copy passwords.
  traced: (args) => (args.text === undefined ? args : { ...args, text: '***', masked: true }),
  async run({ text }, { android, device, signal }) {
    const { clipboard: board } = (await android()).driver(device.driver.id);
    if (text === undefined) {
      const held = await board.read(signal);
      const cut = count(held) > MAX_SHOWN ? ` (${MAX_SHOWN} of ${count(held)} characters)` : '';
      return {
        lines: [held ? `clipboard ${quote(held, MAX_SHOWN)}${cut}` : 'the clipboard holds no text'],
        data: { text: Array.from(held).slice(0, MAX_SHOWN).join(''), length: count(held) },
      };
    }
    await board.write(text, signal);
    const held = await board.read(signal).catch((error: unknown) => {
      // A locked device takes a clip, and does not give it back.
      if (!hasCode(error, 'UNSUPPORTED')) throw error;
    });
    if (held !== text) {
      const cause = 'the clipboard does not hold the text that was written';
      throw new ThumbwrightError('COMMAND_FAILED', cause, 'Unlock the device, then retry.');
    }
    return {
      lines: [`the clipboard holds the text (length ${count(text)})`],
      data: { length: count(text) },
    };
  },
});
