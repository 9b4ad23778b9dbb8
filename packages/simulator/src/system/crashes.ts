import { classOf, componentOf, type App } from '../apps/app.ts';
import { appendBounded } from './bounded-log.ts';
import type { Log } from './log.ts';

interface AppProcess {
  app: App;
  pid: number;
}

/** One of ApplicationExitInfo's records. */
export interface Exit {
  /** Milliseconds since the epoch. */
  time: number;
  packageName: string;
  pid: number;
  uid: number;
  reason: 'crash' | 'native' | 'anr' | 'stopped';
  description: string;
}

/** A thread dump, as DropBox keeps it. */
export interface AnrTrace {
  time: number;
  packageName: string;
  pid: number;
  activity: string;
}

const DUMPER_PID = 7301;
const LIBC = '/apex/com.android.runtime/lib64/bionic/libc.so';

export function startupTrace(app: App): string {
  const cause = 'java.lang.NullPointerException: No settings file';
  return `java.lang.RuntimeException: Unable to start activity ComponentInfo{${componentOf(app)}}: ${cause}
\tat android.app.ActivityThread.performLaunchActivity(ActivityThread.java:3782)
Caused by: ${cause}
\tat java.util.Objects.requireNonNull(Objects.java:235)
\tat ${classOf(app)}.onCreate(MainActivity.kt:18)
\t... 11 more`;
}

/** The records and log lines that the system writes when an app dies or hangs. */
export class CrashRecords {
  exits: Exit[] = [];
  traces: AnrTrace[] = [];
  private readonly log: Log;

  constructor(log: Log) {
    this.log = log;
  }

  exit(
    { app: { packageName, uid }, pid }: AppProcess,
    reason: Exit['reason'],
    description: string,
  ): void {
    appendBounded(this.exits, { time: Date.now(), packageName, pid, uid, reason, description });
  }

  /** crash_dump writes a line at a time, so other processes get in between. */
  tombstone({ app, pid }: AppProcess): void {
    const fatal = { uid: app.uid, level: 'F', buffer: 'crash' };
    const name = app.packageName.slice(-15);
    const signal = 'signal 6 (SIGABRT), code -1 (SI_QUEUE)';
    const message = `Fatal ${signal} in tid ${pid} (${name}), pid ${pid} (${name})`;
    this.log.add({ ...fatal, pid, tag: 'libc', message });
    const library = `/data/app/~~c2ltdWxhdG9y==/${app.packageName}-AQ==/lib/arm64/libmixer.so`;
    const lines = [
      Array(16).fill('***').join(' '),
      "ABI: 'arm64'",
      `pid: ${pid}, tid: ${pid}, name: ${name}  >>> ${app.packageName} <<<`,
      `uid: ${app.uid}`,
      `${signal}, fault addr --------`,
      "Abort message: 'voice 9 is out of range'",
      '    x0  0000000000000000  x1  0000000000000fa5  x2  0000000000000006  x3  0000007fd1c3e2a0',
      'backtrace:',
      `      #00 pc 000000000005b730  ${LIBC} (abort+168) (BuildId: 1f0e2d3c4b5a6978)`,
      `      #01 pc 0000000000001a2c  ${library} (Mixer::play(int, float)+92) (BuildId: 8796a5b4)`,
      `      #02 pc 0000000000001b80  ${library} (Java_playSound+24) (BuildId: 8796a5b4)`,
    ];
    for (const line of lines) {
      this.log.add({ ...fatal, pid: DUMPER_PID, tag: 'DEBUG', message: line });
      this.log.noise();
    }
  }

  /** Records an ANR, and returns its reason. */
  anr({ app, pid }: AppProcess): string {
    const { packageName } = app;
    const window = `5d1e0a7 ${packageName}/${classOf(app)} (server)`;
    const reason = `Input dispatching timed out (${window} is not responding. Waited 5001ms for MotionEvent)`;
    const event = `[0,${pid},${packageName},550026822,${reason}]`;
    this.log.add({ tag: 'am_anr', buffer: 'events', message: event });
    const report = `ANR in ${packageName} (${componentOf(app)})\nPID: ${pid}\nReason: ${reason}\nLoad: 1.2 / 0.8 / 0.5`;
    this.log.system('ActivityManager', report, 'E');
    appendBounded(this.traces, { time: Date.now(), packageName, pid, activity: classOf(app) });
    return reason;
  }
}
