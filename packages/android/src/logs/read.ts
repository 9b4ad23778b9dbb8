import type { AdbDevice } from '@thumbwright/adb';
import { badArgument, quote, type LaunchMark, type LogCursor } from '@thumbwright/core';
import { readClock } from '../clock.ts';
import { ifAvailable, readText } from '../commands.ts';
import { ErrorCollector } from '../error-collector.ts';
import { createAppLogMatcher } from './app.ts';
import { CursorReader, DATED_FORMAT, logcatTime, OVERLAP_MS } from './cursor.ts';
import { formatEntries, parseEntry, type LogEntry } from './entry.ts';
import { compileFilter } from './filter.ts';
import { launchOf, type KnownLaunches } from './launch.ts';
import { Repeats, type FoldedLog } from './repeats.ts';
import { dumpLog } from './stream.ts';
import { LogTail } from './tail.ts';

const LEVELS = ['verbose', 'debug', 'info', 'warn', 'error', 'fatal'] as const;
const LETTERS = 'VDIWEFA';
const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };
const DROPPED = "the device's log has dropped lines since the last read, or was cleared";

export type LogLevel = (typeof LEVELS)[number];

export interface LogQuery extends KnownLaunches {
  /** A case-insensitive regular expression, or plain text. */
  filter?: string;
  /** `launch` (the default), `new`, `all`, or a span such as `30s` or `5m`. */
  since?: string;
  /** What `new` continues from: the `cursor` of an earlier read. Without it, `new` is `launch`. */
  cursor?: LogCursor;
  /** Only what this app wrote, and what the system wrote about it. */
  app?: string;
  /** The lowest level to keep. */
  level?: LogLevel;
  /** How many of the last lines to give. 100 by default. */
  lines?: number;
  /** Also give the lines as `folded`. */
  fold?: boolean;
}

export interface Logs {
  lines: string[];
  folded?: FoldedLog;
  /** How many lines matched, before the limit on `lines` was applied. */
  matched: number;
  /** What was searched, in words: "since com.example was launched, warn and above". */
  scope: string;
  /** Where this read ended. */
  cursor: LogCursor;
  /** Why lines may be missing. Absent when the search was complete. */
  notes?: string[];
}

export async function readLogs(
  device: AdbDevice,
  query: LogQuery,
  signal?: AbortSignal,
): Promise<Logs> {
  const askedAt = performance.now();
  const filter = compileFilter(query.filter);
  const lowest = LEVELS.indexOf(query.level ?? 'verbose');
  const collector = new ErrorCollector(signal);
  const app = query.app
    ? await createAppLogMatcher(device, query.app, collector, signal)
    : undefined;
  const start = await findQueryStart(
    device,
    { ...query, launch: launchOf(app?.app, query) },
    askedAt,
    signal,
  );
  const limit = query.lines ?? 100;
  const tail = new LogTail(limit, app);
  const repeats = query.fold ? new Repeats() : undefined;
  tail.onMatch = repeats?.add.bind(repeats);
  const reader = new CursorReader(
    start.cursor ?? { from: Math.round(Number(start.at ?? 0) * 1000), seen: {} },
  );
  const take = (all: LogEntry[]): void => {
    const entries = all.filter((entry) => reader.isNew(entry));
    const hits = filter(entries);
    for (const [index, entry] of entries.entries()) {
      // Levels are filtered here rather than by logcat, as process starts are logged at info.
      app?.learn(entry);
      if (LETTERS.indexOf(entry.level) >= lowest) tail.add(entry, hits[index] ?? false);
    }
  };

  const format = [...DATED_FORMAT, ...(app ? ['-v', 'uid'] : [])];
  const argv = ['logcat', '-d', ...format, ...(start.at ? ['-t', start.at] : [])];
  const result = await dumpLog(device, argv, take, signal);
  const dropped =
    start.cursor && (reader.overlapLost || (await startsAfter(device, start.cursor, signal)));

  const lines = formatEntries(tail.finish());
  const scope = [
    start.words,
    app && `for ${app.app}`,
    lowest > 0 && `${query.level} and above`,
    result.exitCode !== 0 && 'cut short by logcat',
  ];
  const notes = [
    ...collector.notes,
    ...(dropped ? [DROPPED] : []),
    ...(start.note ? [start.note] : []),
  ].map((note) => `lines may be missing, as ${note}`);
  return {
    lines,
    ...(repeats && { folded: repeats.finish(limit) }),
    matched: tail.matched,
    scope: scope.filter(Boolean).join(', '),
    cursor: reader.cursor(),
    ...(notes.length > 0 && { notes }),
  };
}

async function findQueryStart(
  device: AdbDevice,
  { since = 'launch', launch, cursor }: LogQuery,
  askedAt: number,
  signal: AbortSignal | undefined,
): Promise<{ at?: string; words: string; cursor?: LogCursor; note?: string }> {
  if (since !== 'new') return findStart(device, since, launch, signal, askedAt);
  if (!cursor) return findStart(device, 'launch', launch, signal);
  if (cursor.from <= Number(await readClock(device, signal)) * 1000)
    return { at: logcatTime(cursor.from), words: 'since the last read', cursor };
  return { words: 'in the whole log', note: "the device's clock was set back" };
}

/** Each buffer drops its own oldest lines, and that of apps fills first. */
async function startsAfter(
  device: AdbDevice,
  { from, seen }: LogCursor,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const argv = ['logcat', '-d', '-b', 'main', ...DATED_FORMAT, '-m', '1'];
  const text = (await ifAvailable(readText(device, argv, { signal }))) ?? '';
  const [oldest] = text.split('\n').flatMap((line) => parseEntry(line) ?? []);
  return Object.keys(seen).length > 0 && (oldest?.epoch ?? 0) > from + OVERLAP_MS;
}

/**
 * The time always has a fraction, since logcat reads a whole number as a count of lines. A span ends at
 * `askedAt`, by `performance.now()`, so that the calls before this one do not shorten it.
 */
export async function findStart(
  device: AdbDevice,
  since: string,
  launch: LaunchMark | undefined,
  signal?: AbortSignal,
  askedAt = performance.now(),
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
  const sentAt = performance.now();
  const clock = Number(await readClock(device, signal));
  const lateMs = (sentAt + performance.now()) / 2 - askedAt;
  const at = clock - lateMs / 1000 - Number(amount) * seconds;
  return { at: at > 0 ? at.toFixed(3) : undefined, words: `in the last ${amount}${unit}` };
}
