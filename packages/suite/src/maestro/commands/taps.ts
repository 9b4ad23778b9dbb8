import type { CommandType } from '../types.ts';

export const TAPS: CommandType[] = [];
