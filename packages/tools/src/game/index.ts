import type { Profile } from '@thumbwright/runtime';
import { gamepad } from './gamepad.ts';
import { gesture } from './gesture.ts';
import { recordFrames } from './record-frames.ts';
import { saveTemplate } from './save-template.ts';

export const game: Profile = {
  name: 'game',
  tools: [gesture, gamepad, recordFrames, saveTemplate],
};
