export { ledgerFromEnv } from './from-env.ts';
export { Ledger } from './ledger.ts';
export { formatUsd } from './money.ts';
export type * from './types.ts';
