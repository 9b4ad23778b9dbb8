import { createRequire } from 'node:module';
import type { Logger, pino } from 'pino';
import { LOG_LEVELS, type Settings } from '../table.ts';

export type Log = (
  level: 'debug' | 'info' | 'warn' | 'error',
  message: string,
  fields?: object,
) => void;

/** Writes to stderr, since stdout may carry JSON-RPC. pino loads with the first line that passes. */
export function createLog(threshold: Settings['logLevel']): Log {
  let logger: Logger | undefined;
  return (level, message, fields = {}) => {
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(threshold)) return;
    logger ??= (createRequire(import.meta.url)('pino') as typeof pino)(
      { level: threshold, base: null },
      process.stderr,
    );
    logger[level](fields, message);
  };
}
