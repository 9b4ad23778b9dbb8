import type { CommandType } from '../types.ts';

export const DEVICE_SETTINGS: CommandType[] = [];
