import type { CommandType } from '../types.ts';

export const CONTROL: CommandType[] = [];
