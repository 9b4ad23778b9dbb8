import type { App } from './app.ts';
import { dialer, messages } from './comms.ts';
import { demo } from './demo/index.ts';
import { fixed } from './fixed.ts';
import { game } from './game/index.ts';
import { launcher } from './launcher.ts';
import { panel } from './panel.ts';

export const APPS: App[] = [launcher, demo, panel, fixed, game, messages, dialer];
