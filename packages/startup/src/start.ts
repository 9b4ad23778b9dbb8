import { join } from 'node:path';
import { messageOf } from '@thumbwright/core';
import { ledgerFromEnv } from '@thumbwright/ledger';
import { Ocr } from '@thumbwright/ocr';
import { Questions } from '@thumbwright/perception';
import { Session } from '@thumbwright/session';
import type { Settings } from '@thumbwright/settings';
import { Catalogue, Dispatcher, type Finished, type Profile } from '@thumbwright/tools';
import { visionFromEnv, type Vision } from '@thumbwright/vision';
import { Connection } from './connection.ts';
import { createLog, type Log } from './log.ts';
import { createPolicy } from './policy.ts';

export interface Saved {
  session?: unknown;
  simulator?: unknown;
}

export interface StartOptions {
  /** What `--profile` can choose from. */
  profiles: readonly Profile[];
  /** Long calls go on as jobs, which only a process that stays can do. */
  jobs: boolean;
  /** What `close` gave in an earlier process. */
  saved?: Saved;
}

export interface Running {
  dispatcher: Dispatcher;
  connection: Connection;
  ocr?: Ocr;
  vision?: Vision;
  log: Log;
  close: () => Promise<Saved>;
}

/** Builds everything that the settings ask for. It touches no device until a tool needs one. */
export function start(settings: Settings, { profiles, jobs, saved = {} }: StartOptions): Running {
  const { home, env, templates, idleTimeoutMs, touchIdleMs } = settings;
  const log = createLog(settings.logLevel);
  const vision = visionFromEnv(env);
  const policy = createPolicy(settings, log);
  const wanted = [...settings.profiles, ...(vision ? ['vision'] : [])];
  const catalogue = new Catalogue(profiles, wanted, policy);
  if (catalogue.warning) log('warn', catalogue.warning);

  let troubled = false;
  const onTrouble = (error: unknown): void => {
    if (!troubled)
      log('warn', `${home} cannot be written, so nothing is kept: ${messageOf(error)}`);
    troubled = true;
  };
  const session = new Session<Finished>({ ...settings, saved: saved.session, onTrouble });
  const connection = new Connection(settings, saved.simulator);
  const ocr =
    settings.ocr === 'off'
      ? undefined
      : new Ocr({ engine: settings.ocr, models: settings.ocrModels, cacheDir: join(home, 'ocr') });
  const questions =
    vision &&
    new Questions({
      vision,
      ledger: ledgerFromEnv(env, home),
      session: session.id,
      save: async ({ data }) =>
        (await session.artifacts.save(`${session.nextId('f')}.jpg`, data)).path,
    });
  const dispatcher = new Dispatcher({
    catalogue,
    session,
    settings,
    policy,
    android: () => connection.android(),
    defaultDevice: settings.device,
    deviceOptions: {
      locateFile: (path) => policy.hostRoot.locate(path),
      ocr,
      questions,
      templates,
      idleTimeoutMs,
      touchIdleMs,
    },
    callTimeoutMs: jobs ? settings.callTimeoutMs : undefined,
    onFinished(tool, { report: { error }, durationMs }) {
      if (error?.code === 'INTERNAL') log('error', `${tool} failed`, { err: error.cause });
      else log('debug', tool, { durationMs, code: error?.code });
    },
  });

  const close = async (): Promise<Saved> => {
    await dispatcher.close();
    const simulator = connection.simulatorState;
    await Promise.all([connection.close(), ocr?.close()]);
    return { session: session.toJSON(), simulator };
  };
  return { dispatcher, connection, ocr, vision, log, close };
}
