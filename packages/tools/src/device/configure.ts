import { configure, type Changed } from '@thumbwright/android/device';
import { asError, badArgument, ThumbwrightError } from '@thumbwright/core';
import { displayTool, flag, type Report } from '@thumbwright/runtime';
import * as z from 'zod';
import { changesOf } from './changes.ts';

export const configureDevice = displayTool({
  name: 'configure_device',
  description:
    'Wake the device, or set its rotation, dark mode or font scale. Changes are undone when the session ends, unless keep is set.',
  effect: 'change',
  args: {
    wake: flag.describe('False turns the screen off'),
    rotation: z.enum(['auto', 'portrait', 'landscape', '0', '90', '180', '270']).optional(),
    dark_mode: flag,
    font_scale: z
      .number()
      .min(0.5)
      .max(3)
      .optional()
      .describe('1 is normal; Settings offers 0.85 to 2'),
    keep: flag,
  },
  check({ wake, rotation, dark_mode, font_scale }) {
    if ([wake, rotation, dark_mode, font_scale].some((value) => value !== undefined)) return;
    const hint = 'Give wake, rotation, dark_mode or font_scale.';
    throw badArgument('there is nothing to set', hint);
  },
  async run({ display: id = 0, wake, rotation, dark_mode, font_scale, keep }, context) {
    const { device, signal } = context;
    const displays = await device.displays({ signal });
    const display = displays.find((one) => one.id === id);
    if (!display) {
      const hint = `Use ${displays.map((one) => one.id).join(' or ')}.`;
      throw new ThumbwrightError('UNKNOWN_DISPLAY', `there is no display ${id}`, hint);
    }
    const wanted = { display, wake, rotation, darkMode: dark_mode, fontScale: font_scale, keep };
    const [android, changes] = [await context.android(), await changesOf(context)];
    const changed: Changed[] = [];
    const notes: string[] = [];
    let error: Report['error'];
    try {
      const progress = configure(android, device.driver.id, changes, wanted, signal);
      for await (const { note, ...one } of progress) {
        changed.push(one);
        if (note) notes.push(note);
      }
    } catch (thrown) {
      error = asError(thrown);
    }
    const temporary = changed.some(({ backTo }) => backTo !== undefined);
    return { lines: changed.map(changeLine), notes, error, data: { changed, temporary } };
  },
});

function changeLine({ name, from, to, backTo }: Changed): string {
  const later = backTo === undefined ? '' : `; back to ${backTo} when the session ends`;
  return `${name} ${from === to ? `was already ${to}` : `is now ${to}, was ${from}`}${later}`;
}
