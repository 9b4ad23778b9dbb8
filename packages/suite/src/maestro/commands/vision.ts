import type { CommandType } from '../types.ts';

export const VISION: CommandType[] = [];
