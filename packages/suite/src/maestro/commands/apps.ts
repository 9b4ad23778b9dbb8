import type { CommandType } from '../types.ts';

export const APPS: CommandType[] = [];
