import { resolve } from 'node:path';
import { badArgument, counted, messageOf, quote, ThumbwrightError } from '@thumbwright/core';
import {
  bare,
  isSessionRunning,
  readStoredSteps,
  storedTraces,
  type StoredTrace,
} from '@thumbwright/runtime';
import {
  JSON_FLAG,
  print,
  readArguments,
  wholeNumber,
  writeOut,
  type Command,
} from '../command.ts';
import { overviewOf, type Overview } from '../trace/overview.ts';

const FLAGS = { out: { type: 'string' }, limit: { type: 'string' }, ...JSON_FLAG } as const;
const DEFAULT_LIMIT = 20;
const MAX_LIMIT = 10_000;
const MAX_CANDIDATES = 10;
const MAX_CELL = 48;

type Listed = Overview & { id: string; running: boolean };

export const trace: Command = {
  usage: '[id | last] [--out FILE]',
  summary: 'List recent sessions, or write one as a page',
  help: () => [
    'With no id it lists the sessions on this machine, the latest first.',
    'With an id, a part of one or "last", it writes that session as one HTML file.',
    '--out FILE   Where the page goes (default: session-<id>.html)',
    `--limit N    How many sessions to list (default: ${DEFAULT_LIMIT})`,
    'The page has screens if the session ran with --trace-screens.',
  ],
  async run(argv) {
    const { settings, flags, positionals } = readArguments(argv, FLAGS, 1);
    const { home } = settings;
    const [wanted] = positionals;
    const limit = wholeNumber('limit', flags.limit, MAX_LIMIT) ?? DEFAULT_LIMIT;
    if (wanted === undefined && flags.out !== undefined) {
      throw badArgument('--out needs a session', 'Give its id, or "last".');
    }
    const all = await storedTraces(home).catch((error: unknown) => {
      const hint = 'Set THUMBWRIGHT_HOME to a folder that you can read.';
      throw new ThumbwrightError('STORAGE_FAILED', messageOf(error), hint);
    });
    if (wanted === undefined) {
      const sessions = await describe(all.slice(0, limit));
      if (flags.json) print(JSON.stringify({ sessions, total: all.length }));
      else if (all.length === 0) print(`No session has left a trace in ${home}.`);
      else print([...tableOf(sessions), '', footer(all.length - sessions.length)].join('\n'));
      return 0;
    }

    const chosen = await choose(wanted, all, home);
    const [{ sessionRun }, { htmlOf }] = await Promise.all([
      import('../trace/session-run.ts'),
      import('@thumbwright/suite'),
    ]);
    const { run, overview, running } = await sessionRun(home, chosen, all);
    const path = resolve(flags.out ?? `session-${chosen.id}.html`);
    await writeOut(path, htmlOf(run));
    const counts = `${counted(overview.steps, 'step')}, ${counted(overview.errors, 'error')}`;
    if (flags.json) print(JSON.stringify({ id: chosen.id, ...overview, running, path }));
    else print(`Session ${chosen.id}: ${counts}${running ? ', still running' : ''}\n${path}`);
    return 0;
  },
};

async function choose(wanted: string, all: StoredTrace[], home: string): Promise<StoredTrace> {
  const exact = wanted === 'last' ? all[0] : all.find(({ id }) => id === wanted);
  const matches = exact ? [exact] : all.filter(({ id }) => wanted !== '' && id.includes(wanted));
  if (matches[0] && matches.length === 1) return matches[0];
  if (all.length === 0) {
    const hint = 'Use the THUMBWRIGHT_HOME of the server. For a rig, run this on its machine.';
    throw new ThumbwrightError('NOT_FOUND', `no session has left a trace in ${home}`, hint);
  }
  const candidates = (matches.length > 0 ? matches : all).slice(0, MAX_CANDIDATES);
  const details = tableOf(await describe(candidates));
  const name = quote(wanted, 60);
  const cause =
    matches.length > 0 ? `${name} is in ${matches.length} ids` : `there is no session ${name}`;
  const code = matches.length > 0 ? 'BAD_ARGUMENT' : 'NOT_FOUND';
  throw new ThumbwrightError(code, cause, 'Give one of these ids, or "last".', { details });
}

/** One at a time, since a trace may be tens of megabytes. */
async function describe(traces: StoredTrace[]): Promise<Listed[]> {
  const listed: Listed[] = [];
  for (const each of traces) {
    const { steps } = await readStoredSteps(each);
    listed.push({ id: each.id, ...overviewOf(steps), running: await isSessionRunning(each.id) });
  }
  return listed;
}

function tableOf(sessions: Listed[]): string[] {
  const names = ([first = '-', ...more]: string[]): string =>
    bare(first, MAX_CELL) + (more.length > 0 ? ` +${more.length}` : '');
  const rows = [
    ['ID', 'LAST STEP', 'CLIENT', 'DEVICE', 'APPS', 'STEPS', 'ERRORS', ''],
    ...sessions.map(({ id, last, clients, devices, apps, steps, errors, running }) => [
      id,
      last ? localTime(new Date(last)) : '-',
      ...[clients, devices, apps].map(names),
      String(steps),
      String(errors),
      running ? 'running' : '',
    ]),
  ];
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => width(column)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

function localTime(date: Date): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace('T', ' ');
}

function footer(more: number): string {
  const older = more > 0 ? `${more} more: raise --limit. ` : '';
  return `${older}Write one as a page with: thumbwright trace <id>`;
}
