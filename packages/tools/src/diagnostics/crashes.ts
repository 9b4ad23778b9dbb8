import type { Crashes } from '@thumbwright/android/diagnostics';
import { counted, quote } from '@thumbwright/core';
import { bare, deviceTool, whole } from '@thumbwright/runtime';
import * as z from 'zod';
import { adbOf, app, listed, namedApps } from '../shared.ts';

const KINDS = { java: 'crash', native: 'native crash', anr: 'anr' };

export const getCrashes = deviceTool({
  name: 'get_crashes',
  description:
    'List Java crashes, native crashes and ANRs, newest first, each with its root cause and top frames.',
  effect: 'read',
  args: {
    app: app.optional(),
    since: z.string().optional().describe('all (default), launch, or a span such as 5m'),
    limit: whole(1, 10).optional().describe('Default 5'),
  },
  apps: namedApps,
  async run(query, context) {
    const { readCrashes } = await import('@thumbwright/android/diagnostics');
    const { device, signal } = context;
    const phone = await adbOf(context);
    const found = await readCrashes(phone, { ...query, launch: device.lastLaunch }, signal);
    const { notes, ...data } = found;
    const { crashes, lastExit } = found;
    const lines = [heading(found), ...crashes.flatMap(crashLines)];
    if (lastExit) {
      const why = listed([lastExit.reason, lastExit.description], ': ');
      lines.push(`last exit ${lastExit.time}: ${quote(why, 200)}`);
    }
    return { lines, notes, data };
  },
});

function heading({ crashes, total, now, app: name, period }: Crashes): string {
  const count =
    total === 0 ? 'no crashes or ANRs' : counted(total, 'crash or ANR', 'crashes or ANRs');
  const left = total - crashes.reduce((sum, crash) => sum + crash.count, 0);
  return listed(
    [
      listed([count, name && `of ${name}`, period ?? 'on record'], ' '),
      total > 0 && `the device's time is ${now.slice(0, 19)}`,
      left > 0 && `${left} older left out (narrow it with app or since, or raise limit)`,
    ],
    '; ',
  );
}

function crashLines(crash: Crashes['crashes'][number]): string[] {
  const { kind, process, pid, time, thread, count, cause, wrappedIn, frames } = crash;
  const where = listed([
    `pid ${pid}`,
    thread && `thread ${quote(thread, 60)}`,
    count > 1 && `${count} times`,
  ]);
  return [
    `${time} ${KINDS[kind]} ${bare(process, 120)} (${where}) ${quote(cause, 500)}`,
    ...frames.map((frame) => `  at ${bare(frame, 200)}`),
    ...(wrappedIn ? [`  wrapped in ${quote(wrappedIn, 120)}`] : []),
  ];
}
