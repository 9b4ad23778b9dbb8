import { core } from '@thumbwright/tools/core';
import { game } from '@thumbwright/tools/game';
import { vision } from '@thumbwright/tools/vision';

export const PROFILES = [core, game, vision];
