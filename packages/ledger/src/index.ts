export { ledgerFromEnv } from './from-env.ts';
export { Ledger } from './ledger.ts';
export { UnknownPriceError } from './limits.ts';
export { formatSpend, formatUsd } from './money.ts';
export { SessionSpend } from './spend.ts';
export type * from './types.ts';
