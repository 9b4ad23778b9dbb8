import type { CommandType } from '../types.ts';

export const ASSERTIONS: CommandType[] = [];
