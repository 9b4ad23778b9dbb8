import type { AdbDevice } from '@thumbwright/adb';
import { read } from '../commands.ts';
import type { LogEntry } from './entry.ts';

const FIRST_APP_UID = 10_000;
const UIDS_PER_USER = 100_000;
const STARTED = /^Start proc (\d+):([\w.]+)/;
const CRASHED = /^Process: ([\w.]+)\S*, PID: (\d+)/;
// How a crash, a tombstone and an ANR report say whose they are.
const SUBJECT = /^(?:Process: |Cmdline: |ANR in |pid: .*>>> )([\w.]+)/;

/** Tells the lines that an app wrote, or that the system wrote about it. */
export class AppLines {
  readonly app: string;
  readonly #uid: number | undefined;
  readonly #pids: Set<number>;
  readonly #mention: RegExp;

  constructor(app: string, uid: number | undefined, pids: number[]) {
    this.app = app;
    // System apps such as Settings share their uid with the whole system server.
    this.#uid = uid !== undefined && uid >= FIRST_APP_UID ? uid : undefined;
    this.#pids = new Set(pids);
    this.#mention = new RegExp(`(?<![\\w.])${app.replaceAll('.', '\\.')}(?!\\w|\\.[a-z])`);
  }

  /** Follows processes as they start, which is how dead ones are known. Takes every entry. */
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

  /** Ask as each entry arrives, since pids are reused. */
  wrote({ uid, pid }: LogEntry): boolean {
    return this.#pids.has(pid) || Number(uid) % UIDS_PER_USER === this.#uid;
  }
}

export async function findAppLines(
  device: AdbDevice,
  app: string,
  signal?: AbortSignal,
): Promise<AppLines> {
  // Either may fail: pidof when the app is not running, and -U on old versions.
  const [packages, running] = await Promise.all([
    read(device, ['pm', 'list', 'packages', '-U', app], { signal }),
    read(device, ['pidof', app], { signal }),
  ]);
  const listed = Array.from(packages.stdout.toString().matchAll(/^package:(\S+) uid:(\d+)/gm));
  const uid = listed.find(([, name]) => name === app)?.[2];
  const pids = running.stdout.toString().match(/\d+/g) ?? [];
  return new AppLines(app, uid ? Number(uid) % UIDS_PER_USER : undefined, pids.map(Number));
}
