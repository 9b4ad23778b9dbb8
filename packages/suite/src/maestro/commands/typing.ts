import type { CommandType } from '../types.ts';

export const TYPING: CommandType[] = [];
