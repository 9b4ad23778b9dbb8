import type { CommandType } from '../types.ts';
import { APPS } from './apps.ts';
import { ASSERTIONS } from './assertions.ts';
import { CONTROL } from './control.ts';
import { DEVICE_SETTINGS } from './device-settings.ts';
import { GESTURES } from './gestures.ts';
import { PICTURES } from './pictures.ts';
import { RANDOM_INPUT } from './random-input.ts';
import { RECORDING } from './recording.ts';
import { SCRIPTING } from './scripting.ts';
import { SCROLLING } from './scrolling.ts';
import { TAPS } from './taps.ts';
import { TYPING } from './typing.ts';
import { VISION } from './vision.ts';

export const COMMANDS: CommandType[] = [
  ...APPS,
  ...ASSERTIONS,
  ...CONTROL,
  ...DEVICE_SETTINGS,
  ...GESTURES,
  ...PICTURES,
  ...RANDOM_INPUT,
  ...RECORDING,
  ...SCRIPTING,
  ...SCROLLING,
  ...TAPS,
  ...TYPING,
  ...VISION,
];
