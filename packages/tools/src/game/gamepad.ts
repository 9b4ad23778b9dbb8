import { checkGamepad, checkKey, type GamepadInput } from '@thumbwright/device';
import { actionTool, lengthMs, type ArgsOf } from '@thumbwright/runtime';
import * as z from 'zod';

const stick = z.number().min(-1).max(1).optional();
const trigger = z.number().min(0).max(1).optional();

const axes = {
  left_x: stick.describe('-1 is left, 1 is right'),
  left_y: stick.describe('-1 is up'),
  right_x: stick,
  right_y: stick,
  left_trigger: trigger.describe('0 to 1'),
  right_trigger: trigger,
};

const args = {
  buttons: z.string().min(1).max(200).optional().describe('Such as A, START or L1+DPAD_UP'),
  action: z
    .enum(['press', 'down', 'up', 'release'])
    .optional()
    .describe('release lets go of everything'),
  ...axes,
  hold_ms: lengthMs.describe('Then let go; without it, sticks stay where they are put'),
};

function inputOf({ buttons, action, hold_ms, ...others }: ArgsOf<typeof args>): GamepadInput {
  const set = Object.entries(others).filter(([name]) => name in axes);
  return { buttons, action, axes: Object.fromEntries(set), holdMs: hold_ms };
}

export const gamepad = actionTool({
  name: 'gamepad',
  description:
    'Press or hold gamepad buttons, and move sticks and triggers. What is held stays so between calls.',
  args,
  check: (given) => checkGamepad(inputOf(given)),
  checkOn({ buttons }, device) {
    if (buttons !== undefined) checkKey(device.driver, buttons, 'gamepad');
  },
  anyAppInFront: ({ action }) => action === 'release',
  act: (given, options, { device }) => device.gamepad(inputOf(given), options),
});
