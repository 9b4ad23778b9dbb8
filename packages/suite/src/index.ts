export type * from './project/types.ts';
export type * from './run/types.ts';
