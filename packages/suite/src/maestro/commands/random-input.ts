import type { CommandType } from '../types.ts';

export const RANDOM_INPUT: CommandType[] = [];
