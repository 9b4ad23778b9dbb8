import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, parseJson, writeFileAtomic } from '@thumbwright/core';
import {
  Borrower,
  emptySession,
  findOwnServer,
  isSavedSession,
  repositoryOf,
  start,
  takeCommandTurn,
  type Running,
  type SavedSession,
  type ServerEntry,
} from '@thumbwright/runtime';
import type { Settings } from '@thumbwright/settings';
import { hostOptions } from './offer.ts';

interface Kept {
  session: SavedSession;
  simulator?: unknown;
}

export interface KeptSession extends Omit<Running, 'close'> {
  borrower: Borrower;
  /** Its trace is that of an MCP server. */
  hasServer: boolean;
  /** With `newTrace`, later commands start a trace of their own. It never rejects. */
  close: (options?: { newTrace: boolean }) => Promise<void>;
}

/** The MCP server whose devices, refs and trace this command shares. */
export async function ownServer(settings: Settings): Promise<ServerEntry | undefined> {
  return settings.share && !settings.simulator ? findOwnServer(settings.home) : undefined;
}

/** Goes on with the session of the project's earlier commands, which is kept on disk. */
export async function openKeptSession(settings: Settings): Promise<KeptSession> {
  const path = pathOf(settings);
  const turn = { home: settings.home, key: path, waitMs: settings.shareWaitMs };
  const lockFile = (): Promise<() => Promise<void>> =>
    takeCommandTurn({ ...turn, device: settings.simulator ? 'simulator' : path });
  const [server, options] = await Promise.all([ownServer(settings), hostOptions(settings)]);

  const unlock = await lockFile();
  const found = await load(path);
  const kept = found ?? { session: emptySession() };
  // Commands that start together have to agree on the id, which names their trace.
  if (!found) await store(path, kept).catch(() => undefined);
  // The built-in simulator lives in the file, so the file stays locked while it runs.
  if (!settings.simulator) await unlock();

  const session = { ...kept.session, id: server?.session ?? kept.session.id };
  const running = start(settings, { ...options, saved: { ...kept, session } });
  running.session.client = 'command line';
  running.host.connection.savesSimulator = true;
  const borrower = new Borrower(running, {
    server,
    recall: async (device) => new Map((await load(path))?.session.devices).get(device),
  });

  const save = async (newTrace: boolean): Promise<void> => {
    const { simulator } = await running.close();
    const done = settings.simulator ? unlock : await lockFile();
    try {
      // Commands on other devices may have ended meanwhile.
      const latest = ((await load(path)) ?? kept).session;
      const devices = new Map(latest.devices);
      for (const id of borrower.devices) devices.set(id, running.session.stateOf(id));
      const { id } = newTrace ? emptySession() : latest;
      const merged = { ...running.session.toJSON(), id, devices: [...devices] };
      await store(path, { session: merged, simulator });
    } finally {
      await done();
    }
  };
  let closing: Promise<void> | undefined;
  const close: KeptSession['close'] = (options) =>
    (closing ??= save(options?.newTrace ?? false)
      .catch((error: unknown) =>
        running.host.log('warn', `refs were not kept: ${messageOf(error)}`),
      )
      .then(() => borrower.giveBack()));
  return { ...running, borrower, hasServer: server !== undefined, close };
}

/** Each Git repository has a session, so that one project's steps stay out of another's export. */
function pathOf({ home, simulator }: Settings): string {
  const repository = repositoryOf(process.cwd());
  const project = repository && createHash('sha256').update(repository).digest('hex').slice(0, 16);
  const name = ['cli', simulator && 'simulator', project].filter(Boolean).join('-');
  return join(home, 'sessions', `${name}.json`);
}

/** A file that is missing or damaged only makes the old refs stale. */
async function load(path: string): Promise<Kept | undefined> {
  const kept = parseJson(await readFile(path, 'utf8').catch(() => '')) as Kept | null | undefined;
  return isSavedSession(kept?.session) ? kept : undefined;
}

async function store(path: string, kept: Kept): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(path, JSON.stringify(kept), { mode: 0o600 });
}
