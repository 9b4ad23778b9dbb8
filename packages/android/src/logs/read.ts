import { StringDecoder } from 'node:string_decoder';
import type { AdbDevice } from '@thumbwright/adb';
import { badArgument, quote, type LaunchMark } from '@thumbwright/core';
import { readClock } from '../clock.ts';
import { commandFailed, runReadOnly } from '../commands.ts';
import { ErrorCollector } from '../error-collector.ts';
import { createAppLogMatcher } from './app.ts';
import { formatEntries, parseEntry } from './entry.ts';
import { compileFilter } from './filter.ts';
import { LogTail } from './tail.ts';

const LEVELS = ['verbose', 'debug', 'info', 'warn', 'error', 'fatal'] as const;
const LETTERS = 'VDIWEFA';
const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };
const LOGCAT = { timeoutMs: 40_000, maxBytes: 512 * 1024 * 1024 };
// Far beyond the 4 KiB that Android allows an entry.
const MAX_LINE = 64 * 1024;

export type LogLevel = (typeof LEVELS)[number];

export interface LogQuery {
  /** A case-insensitive regular expression, or plain text. */
  filter?: string;
  /** `launch` (the default), `all`, or a span such as `30s` or `5m`. */
  since?: string;
  /** What `launch` stands for, such as `Device.lastLaunch`. Without it, the whole log is searched. */
  launch?: LaunchMark;
  /** Only what this app wrote, and what the system wrote about it. */
  app?: string;
  /** The lowest level to keep. */
  level?: LogLevel;
  /** How many of the last lines to give. 100 by default. */
  lines?: number;
}

export interface Logs {
  lines: string[];
  /** How many lines matched, before the limit on `lines` was applied. */
  matched: number;
  /** What was searched, in words: "since com.example was launched, warn and above". */
  scope: string;
  /** Why lines may be missing. Absent when the search was complete. */
  notes?: string[];
}

export async function readLogs(
  device: AdbDevice,
  query: LogQuery,
  signal?: AbortSignal,
): Promise<Logs> {
  const filter = compileFilter(query.filter);
  const lowest = LEVELS.indexOf(query.level ?? 'verbose');
  const collector = new ErrorCollector(signal);
  const [start, app] = await Promise.all([
    findStart(device, query.since ?? 'launch', query.launch, signal),
    query.app ? createAppLogMatcher(device, query.app, collector, signal) : undefined,
  ]);
  const tail = new LogTail(query.lines ?? 100, app);
  const decoder = new StringDecoder();
  let unfinished = '';
  let parsed = 0;
  const take = (text: string): void => {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop()?.slice(0, MAX_LINE) ?? '';
    const entries = lines.flatMap((line) => parseEntry(line) ?? []);
    const hits = filter(entries);
    parsed += entries.length;
    for (const [index, entry] of entries.entries()) {
      // Levels are filtered here rather than by logcat, as process starts are logged at info.
      app?.learn(entry);
      if (LETTERS.indexOf(entry.level) >= lowest) tail.add(entry, hits[index] ?? false);
    }
  };

  const format = ['-v', 'threadtime', ...(app ? ['-v', 'uid'] : [])];
  const argv = ['logcat', '-d', ...format, ...(start.at ? ['-t', start.at] : [])];
  const onStdout = (chunk: Buffer): void => take(decoder.write(chunk));
  const result = await runReadOnly(device, argv, { ...LOGCAT, signal, onStdout });
  take(`${decoder.end()}\n`);
  if (result.exitCode !== 0 && parsed === 0) throw commandFailed(argv, result);

  const lines = formatEntries(tail.finish());
  const scope = [
    start.words,
    app && `for ${app.app}`,
    lowest > 0 && `${query.level} and above`,
    result.exitCode !== 0 && 'cut short by logcat',
  ];
  const logs = { lines, matched: tail.matched, scope: scope.filter(Boolean).join(', ') };
  const notes = collector.notes.map((note) => `lines may be missing, as ${note}`);
  return notes.length > 0 ? { ...logs, notes } : logs;
}

/** The time always has a fraction, since logcat reads a whole number as a count of lines. */
export async function findStart(
  device: AdbDevice,
  since: string,
  launch: LaunchMark | undefined,
  signal?: AbortSignal,
): Promise<{ at?: string; words: string }> {
  // Logcat::Run: https://github.com/LineageOS/android_system_logging/blob/2f90d40/logcat/logcat.cpp#L769
  if (since === 'launch' && launch) {
    return { at: Number(launch.at).toFixed(3), words: `since ${launch.app} was launched` };
  }
  if (since === 'launch' || since === 'all') return { words: 'in the whole log' };
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(since.trim()) ?? [];
  const seconds = SECONDS[unit];
  if (!seconds) {
    const cause = `${quote(since, 40)} does not say since when`;
    throw badArgument(cause, 'Give launch, all, or a span such as 30s or 5m.');
  }
  const at = Number(await readClock(device, signal)) - Number(amount) * seconds;
  return { at: at > 0 ? at.toFixed(3) : undefined, words: `in the last ${amount}${unit}` };
}
