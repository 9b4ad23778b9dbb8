import type { CommandType } from '../types.ts';

export const PICTURES: CommandType[] = [];
