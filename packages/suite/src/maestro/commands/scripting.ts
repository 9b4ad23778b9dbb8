import type { CommandType } from '../types.ts';

export const SCRIPTING: CommandType[] = [];
