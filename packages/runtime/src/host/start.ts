import { basename } from 'node:path';
import type { Settings } from '@thumbwright/settings';
import { Dispatcher } from '../dispatcher.ts';
import type { Session } from '../session/session.ts';
import { Host, type HostOptions } from './host.ts';

/** What lets a later process go on with the same refs, and the same simulated device. */
export interface Saved {
  session?: unknown;
  simulator?: unknown;
}

export interface StartOptions extends Omit<HostOptions, 'simulatorState'> {
  /** What `close` gave in an earlier process. */
  saved?: Saved;
}

export interface Running {
  host: Host;
  session: Session;
  dispatcher: Dispatcher;
  close: () => Promise<Saved>;
}

/** A host with one session, for a process that serves one client. */
export function start(settings: Settings, { saved = {}, ...options }: StartOptions): Running {
  const host = new Host(settings, { ...options, simulatorState: saved.simulator });
  const name = `process ${process.pid} in ${basename(process.cwd())}`;
  const session = host.open({ name, sole: true, saved: saved.session });
  const close = async (): Promise<Saved> => {
    await session.close();
    const simulator = host.connection.simulatorState;
    await host.close();
    return { session: session.toJSON(), simulator };
  };
  return { host, session, dispatcher: new Dispatcher(session, host.catalogue), close };
}
