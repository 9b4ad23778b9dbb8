import type { CommandType } from '../types.ts';

export const GESTURES: CommandType[] = [];
