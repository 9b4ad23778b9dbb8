import { packageOf, type CrashEvidence } from './crash.ts';

/** How a process ended, as the activity manager recorded it. */
export interface Exit {
  app: string;
  process: string;
  pid: number;
  time: string;
  /** One of ApplicationExitInfo's REASON_ constants. */
  code: number;
  /** Android's words for the code, such as `LOW_MEMORY`. */
  reason: string;
  /** The exit status, or the signal. */
  status: number;
  description?: string;
}

const REASONS = { signalled: 2, crash: 4, nativeCrash: 5, anr: 6 };
const FAULT_SIGNALS = new Map([
  [4, 'SIGILL'],
  [5, 'SIGTRAP'],
  [6, 'SIGABRT'],
  [7, 'SIGBUS'],
  [8, 'SIGFPE'],
  [11, 'SIGSEGV'],
  [31, 'SIGSYS'],
]);

/** Reads `dumpsys activity exit-info`, newest first. Android 11 gives each field its own line. */
export function parseExits(dump: string): Exit[] {
  // ApplicationExitInfo.dump: https://github.com/AndroidSDKSources/android-sdk-sources-for-api-level-30/blob/b1072b8/android/app/ApplicationExitInfo.java#L950
  return dump
    .split(/^(?= *package: )/m)
    .flatMap((section) => {
      const [heading = '', ...blocks] = section.split(/^ *ApplicationExitInfo #\d+:/m);
      const app = /package: (\S+)/.exec(heading)?.[1];
      return blocks.flatMap((block) => parseExit(block, app) ?? []);
    })
    .sort((a, b) => b.time.localeCompare(a.time));
}

function parseExit(block: string, app: string | undefined): Exit | undefined {
  const field = (pattern: RegExp): string | undefined => pattern.exec(block)?.[1];
  const time = field(/\btimestamp=(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3})/);
  const process = field(/\bprocess=(\S+)/);
  const [, code, reason = ''] = /\breason=(\d+) \((.*?)\)(?=\s|$)/.exec(block) ?? [];
  if (!time || !process || !code) return undefined;
  const description = field(/\bdescription=(.*?)(?: state=.*)?$/m);
  return {
    app: app ?? packageOf(process),
    process,
    pid: Number(field(/\bpid=(\d+)/) ?? 0),
    time,
    code: Number(code),
    reason,
    status: Number(field(/\bstatus=(-?\d+)/) ?? 0),
    description: description === 'null' ? undefined : description,
  };
}

/** The crash that an exit record shows. Undefined for an orderly end, or a kill. */
export function evidenceOf(exit: Exit): CrashEvidence | undefined {
  const { app, process, pid, time, code, status, description } = exit;
  const seen = (kind: CrashEvidence['kind'], cause: string): CrashEvidence => {
    return { source: 'exit', kind, app, process, pid, time, cause, frames: [] };
  };
  const signal = FAULT_SIGNALS.get(status);
  if (code === REASONS.crash) return seen('java', 'an uncaught exception that is not in the log');
  // An engine with its own signal handler dies without the system calling it a crash.
  if (code === REASONS.nativeCrash || (code === REASONS.signalled && signal)) {
    return seen('native', signal ?? 'a fatal signal');
  }
  if (code !== REASONS.anr) return undefined;
  const reason = description?.replace(/^(user request after error|bg anr):? ?/, '');
  return seen('anr', reason || 'no reason was given');
}
