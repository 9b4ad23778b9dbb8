import { ThumbwrightError } from '@thumbwright/core';
import * as z from 'zod';
import { oneOf, text, whole } from '../fields.ts';
import { defineCommand, type CommandType } from '../types.ts';
import { LOCATION } from './location.ts';
import { addMedia } from './media.ts';
import { recordChange } from './notes.ts';

/** Each is a quarter turn on from the one before, starting at the display's natural orientation. */
const ORIENTATIONS = ['PORTRAIT', 'LANDSCAPE_LEFT', 'UPSIDE_DOWN', 'LANDSCAPE_RIGHT'] as const;

const letters = (name: string): string => name.replaceAll('_', '').toLowerCase();
const orientation = text
  .transform((given) => ORIENTATIONS.find((name) => letters(name) === letters(given)) ?? given)
  .pipe(z.enum(ORIENTATIONS));
const switched = z.strictObject({ value: oneOf('enabled', 'disabled') });
const nothing = z.strictObject({});

const setOrientation = defineCommand({
  name: 'setOrientation',
  shorthand: 'orientation',
  args: z.strictObject({ orientation, display: whole.optional() }),
  async run({ orientation: name, display }, step) {
    const rotation = String(ORIENTATIONS.indexOf(name) * 90);
    const { notes = [] } = await step.callTool('configure_device', { rotation, display });
    for (const note of notes) step.warn(note);
  },
});

const setAirplaneMode = defineCommand({
  name: 'setAirplaneMode',
  shorthand: 'value',
  args: switched,
  async run({ value }, step) {
    recordChange(step, await step.device.system.setAirplaneMode(value === 'enabled'));
  },
});

const toggleAirplaneMode = defineCommand({
  name: 'toggleAirplaneMode',
  args: nothing,
  async run(_args, step) {
    recordChange(step, await step.device.system.setAirplaneMode('toggle'));
  },
});

const setDarkMode = defineCommand({
  name: 'setDarkMode',
  shorthand: 'value',
  args: switched,
  async run({ value }, step) {
    await step.callTool('configure_device', { dark_mode: value === 'enabled' });
  },
});

const toggleDarkMode = defineCommand({
  name: 'toggleDarkMode',
  args: nothing,
  async run(_args, step) {
    const dark = await step.device.system.isDarkMode();
    await step.callTool('configure_device', { dark_mode: !dark });
  },
});

const assertMode = (name: string, dark: boolean): CommandType =>
  defineCommand({
    name,
    args: nothing,
    async run(_args, { device }) {
      if ((await device.system.isDarkMode()) === dark) return;
      const cause = `the device is in ${dark ? 'light' : 'dark'} mode`;
      throw new ThumbwrightError('EXPECT_FAILED', cause, 'setDarkMode changes that.');
    },
  });

export const DEVICE_SETTINGS: CommandType[] = [
  setOrientation,
  setAirplaneMode,
  toggleAirplaneMode,
  setDarkMode,
  toggleDarkMode,
  assertMode('assertDarkMode', true),
  assertMode('assertLightMode', false),
  addMedia,
  ...LOCATION,
];
