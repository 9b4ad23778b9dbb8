import { audit } from '../audit/index.ts';
import { core } from '../core/index.ts';
import { game } from '../game/index.ts';
import type { Profile } from '../tool.ts';
import { vision } from '../vision/index.ts';

export const PROFILES: readonly Profile[] = [core, game, vision, audit];
