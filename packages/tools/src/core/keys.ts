import { checkKey } from '@thumbwright/device';
import { actionTool, flag, lengthMs, nth, target } from '@thumbwright/runtime';
import * as z from 'zod';

export const typeText = actionTool({
  name: 'type_text',
  description:
    'Type into a field, or set a picker (7, 14:30, 2027-03-15), slider (40, 40%) or dropdown, and check that it then holds the text.',
  args: {
    text: z.string().max(10_000),
    target: target.optional().describe('Default: the focused field'),
    nth,
    clear: flag.describe('Empty it first; default true with a target'),
    submit: flag.describe('Then press Enter'),
  },
  checkOn: ({ text, target }, device) => {
    // A target may be a dropdown, whose options need no keys.
    if (target === undefined) device.driver.keys.checkText(text);
  },
  // Unless the field is known to be a plain one, the text may be a password.
  traced: (args, { action }) =>
    action?.plainText || args.text === '' ? args : { ...args, text: '***', masked: true },
  act: ({ text, target, nth, clear, submit }, options, { device }) =>
    device.type(text, { ...options, target, nth, clear, submit }),
});

export const pressKey = actionTool({
  name: 'press_key',
  description:
    'Press an Android key by name or code (BACK, HOME, ENTER, DPAD_DOWN, BUTTON_A), or several together (CTRL+A). hide_keyboard is safe to repeat.',
  args: {
    key: z.string().min(1).max(200),
    action: z.enum(['press', 'long_press', 'double_press', 'down', 'up']).optional(),
    source: z.enum(['keyboard', 'dpad', 'gamepad']).optional(),
    hold_ms: lengthMs,
  },
  checkOn: ({ key, source }, device) => checkKey(device.driver, key, source),
  anyAppInFront: ({ key, action = 'press' }) =>
    action === 'up' || (action === 'press' && /^((keycode_)?(back|home)|3|4)$/i.test(key.trim())),
  act: ({ key, action, source, hold_ms }, options, { device }) =>
    device.pressKey(key, { ...options, action, source, holdMs: hold_ms }),
});
