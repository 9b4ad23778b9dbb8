import { basename } from 'node:path';
import type { Settings } from '@thumbwright/settings';
import type { Dispatcher } from '../dispatcher.ts';
import { Host, type HostOptions } from './host.ts';

export interface Saved {
  session?: unknown;
  simulator?: unknown;
}

export interface StartOptions extends Pick<HostOptions, 'profiles' | 'jobs'> {
  /** What `close` gave in an earlier process. */
  saved?: Saved;
}

export interface Running extends Pick<Host, 'connection' | 'ocr' | 'vision' | 'log'> {
  dispatcher: Dispatcher;
  /** Opens more sessions on the same devices. */
  host: Host;
  close: () => Promise<Saved>;
}

/** A host with one session, for a process that serves one client. */
export function start(settings: Settings, { saved = {}, ...options }: StartOptions): Running {
  const host = new Host(settings, { ...options, simulatorState: saved.simulator });
  const { connection, ocr, vision, log } = host;
  const name = `process ${process.pid} in ${basename(process.cwd())}`;
  const dispatcher = host.open({ name, role: 'alone', saved: saved.session });
  const close = async (): Promise<Saved> => {
    await dispatcher.close();
    const simulator = connection.simulatorState;
    await host.close();
    return { session: dispatcher.session.toJSON(), simulator };
  };
  return { dispatcher, host, connection, ocr, vision, log, close };
}
