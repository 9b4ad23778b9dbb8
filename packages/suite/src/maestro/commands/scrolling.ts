import type { CommandType } from '../types.ts';

export const SCROLLING: CommandType[] = [];
