import type { AdbDevice } from '@thumbwright/adb';
import type { ErrorCollector } from '../error-collector.ts';
import { findPackage, FIRST_APP_UID, readAppId, readPids, UIDS_PER_USER } from '../packages.ts';
import type { LogEntry } from './entry.ts';

const STARTED = /^Start proc (\d+):([\w.]+)/;
const CRASHED = /^Process: ([\w.]+)\S*, PID: (\d+)/;
// The lines in which a crash, a tombstone and an ANR report name their app.
const SUBJECT = /^(?:Process: |Cmdline: |ANR in |pid: .*>>> )([\w.]+)/;

/** Recognises the lines that an app wrote, or that the system wrote about it. */
export class AppLogMatcher {
  readonly app: string;
  readonly #uid: number | undefined;
  readonly #pids: Set<number>;
  readonly #mention: RegExp;

  constructor(app: string, uid: number | undefined, pids: number[]) {
    this.app = app;
    this.#uid = uid !== undefined && uid >= FIRST_APP_UID ? uid : undefined;
    this.#pids = new Set(pids);
    this.#mention = new RegExp(`(?<![\\w.])${app.replaceAll('.', '\\.')}(?!\\w|\\.[a-z])`);
  }

  /** Tracks the app's pids from process starts, so ended ones are known. Give it every entry. */
  learn({ message }: LogEntry): void {
    const [, pid, app] = STARTED.exec(message) ?? [];
    if (app === this.app) this.#pids.add(Number(pid));
    else if (pid) this.#pids.delete(Number(pid));
    const crash = CRASHED.exec(message);
    if (crash?.[1] === this.app) this.#pids.add(Number(crash[2]));
  }

  /** Which entries of one message or stack trace are about the app. */
  concerns(entries: readonly LogEntry[]): boolean[] {
    const subject = entries.map(({ message }) => SUBJECT.exec(message)?.[1]).find(Boolean);
    // Another app's ANR report names every busy process.
    return entries.map(({ message }) =>
      subject ? subject === this.app : this.#mention.test(message),
    );
  }

  /** Whether the app wrote an entry. Call it as each entry arrives, since pids are reused. */
  wrote({ uid, pid }: LogEntry): boolean {
    return this.#pids.has(pid) || Number(uid) % UIDS_PER_USER === this.#uid;
  }
}

/** The uid or the pids alone can find lines, so a failure is only noted in `collector`. */
export async function createAppLogMatcher(
  device: AdbDevice,
  name: string,
  collector: ErrorCollector,
  signal?: AbortSignal,
): Promise<AppLogMatcher> {
  const app = await findPackage(device, name, signal);
  const [uid, pids = []] = await Promise.all([
    collector.attempt(`the uid of ${app}`, readAppId(device, app, signal)),
    collector.attempt(`the pid of ${app}`, readPids(device, app, signal)),
  ]);
  return new AppLogMatcher(app, uid, pids);
}
