import type { AdbDevice } from '@thumbwright/adb';
import { AndroidDriver } from '@thumbwright/android';
import {
  collectDiagnostics,
  measurePerformance,
  readCrashes,
} from '@thumbwright/android/diagnostics';
import { ThumbwrightError } from '@thumbwright/core';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { answering, APP, logged } from './diagnosed.ts';
import { direct } from './rig.ts';

const GAME = 'dev.thumbwright.game';
const NOON = '12-31 11:59:00.000';

const java = (time: string, pid: number, trace: string, process = APP) =>
  logged(
    time,
    pid,
    'E AndroidRuntime',
    `FATAL EXCEPTION: main\nProcess: ${process}, PID: ${pid}\n${trace}`,
  );
const anrEvent = (time: string, reason: string) =>
  logged(time, 600, 'I am_anr', `[0,70,${APP},1,${reason}]`);
const anrReport = (time: string, reason: string) =>
  logged(time, 600, 'E ActivityManager', `ANR in ${APP}\nPID: 70\nReason: ${reason}`);
const exits = (...records: string[]) =>
  [
    `  package: ${APP}`,
    ...records.map((record, at) => `    ApplicationExitInfo #${at}:\n${record}`),
  ].join('\n');
const exit = (time: string, pid: number, reason: string, status = 0, description = 'null') =>
  `timestamp=2026-${time} pid=${pid} realUid=10001\nprocess=${APP} reason=${reason} subreason=0 (UNKNOWN) status=${status}\npss=0,00 description=${description} state=empty trace=null`;
const crashesIn = async (lines: string[], records = '') =>
  (
    await readCrashes(answering({ logcat: lines.join('\n'), 'dumpsys activity': records }), {
      limit: 99,
    })
  ).crashes;

describe('crashes', () => {
  test('the root cause is neither a suppressed exception nor a remote stack', async () => {
    const trace = [
      'java.lang.RuntimeException: outer',
      '\tat android.os.Looper.loop(Looper.java:1)',
      'Caused by: java.lang.SecurityException: first line',
      'second line',
      '\tat android.os.Parcel.readException(Parcel.java:2)',
      '\tat okhttp3.Call.run(Call.kt:3)',
      '\tat com.example.app.Sync.start(Sync.kt:4)',
      '\tSuppressed: java.io.IOException: close',
      '\t\tat com.example.app.Sync.close(Sync.kt:5)',
      '\tCaused by: java.io.EOFException',
      'Caused by: android.os.RemoteException: Remote stack trace:',
      '\tat com.android.server.am.Service.check(Service.java:6)',
    ];
    expect(await crashesIn(java(NOON, 70, trace.join('\n'), `${APP}:sync`))).toMatchObject([
      {
        app: APP,
        process: `${APP}:sync`,
        cause: 'java.lang.SecurityException: first line second line',
        wrappedIn: 'java.lang.RuntimeException: outer',
        frames: ['com.example.app.Sync.start(Sync.kt:4)'],
      },
    ]);
  });

  test('any interleaving of writers gives the same crashes', async () => {
    const writers = [
      java(NOON, 70, 'a.First: one\n\tat a.A.a(A:1)\nCaused by: a.Root\n\tat a.B.b(B:2)'),
      java('12-31 11:59:01.000', 71, 'b.Second: two\n\tat b.C.c(C:3)', 'org.other'),
      logged(
        '12-31 11:59:02.000',
        90,
        'F DEBUG',
        `*** *** ***\npid: 72, tid: 73, name: GL Thread  >>> org.game <<<\nsignal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0\nCause: null pointer dereference\n  #00 pc 00000000000000a0  /data/app/x/base.apk!libgame.so (offset 0x1000) ((anonymous namespace)::tick(int)+4)`,
      ),
      logged(NOON, 74, 'E AndroidRuntime', 'a.Handled: not fatal\n\tat a.D.d(D:4)'),
    ];
    const expected = await crashesIn(writers.flat());
    expect(expected.map(({ cause, frames }) => [cause, ...frames])).toEqual([
      ['SIGSEGV (SEGV_MAPERR): null pointer dereference', 'libgame.so+0xa0 tick'],
      ['b.Second: two', 'b.C.c(C:3)'],
      ['a.Root', 'a.B.b(B:2)'],
    ]);
    const turns = writers.flatMap((lines, writer) => lines.map(() => writer));
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(turns, { minLength: turns.length }), async (order) => {
        const queues = writers.map((lines) => [...lines]);
        expect(await crashesIn(order.map((writer) => queues[writer]!.shift()!))).toEqual(expected);
      }),
    );
  });

  test('a log or a record that is cut anywhere still gives a cause', async () => {
    const log = [
      ...java(NOON, 70, 'a.B: c\n\tat a.A.a(A:1)'),
      ...anrEvent(NOON, 'slow'),
      ...anrReport(NOON, 'slow'),
    ].join('\n');
    const records = exits(exit(NOON, 71, '5 (APP CRASH(NATIVE))', 11));
    await fc.assert(
      fc.asyncProperty(fc.nat(log.length), fc.nat(records.length), async (a, b) => {
        const crashes = await crashesIn([log.slice(0, a)], records.slice(0, b));
        expect(crashes.filter(({ cause }) => !cause)).toEqual([]);
      }),
    );
  });

  test('the log and the exit records are merged, and each fills in for the other', async () => {
    const log = [
      ...java('12-31 10:00:00.000', 50, 'a.Boom'),
      ...anrEvent('12-31 11:00:00.000', 'first, slow'),
      ...anrReport('12-31 11:00:13.000', 'first, slow'),
      ...anrEvent('12-31 11:01:00.000', 'second'),
      ...anrReport('12-31 11:01:09.000', 'second'),
    ];
    const records = exits(
      exit('12-31 11:30:00.000', 70, '6 (ANR)', 0, 'user request after error: second'),
      exit('12-31 10:00:00.250', 50, '4 (APP CRASH(EXCEPTION))'),
      exit('12-30 09:00:00.000', 50, '2 (SIGNALED)', 11),
      exit('12-29 09:00:00.000', 40, '2 (SIGNALED)', 9),
    );
    expect(
      (await crashesIn(log, records)).map(({ time, kind, cause, count }) => [
        time,
        kind,
        cause,
        count,
      ]),
    ).toEqual([
      ['2026-12-31 11:01:00.000', 'anr', 'second', 1],
      ['2026-12-31 11:00:00.000', 'anr', 'first, slow', 1],
      ['2026-12-31 10:00:00.000', 'java', 'a.Boom', 1],
      ['2026-12-30 09:00:00.000', 'native', 'SIGSEGV', 1],
    ]);
  });

  test("December's crash is last year's in January", async () => {
    const device = answering({
      date: '1798765200.000 -0030',
      logcat: java(NOON, 70, 'a.B').join('\n'),
    });
    expect(await readCrashes(device)).toMatchObject({
      now: '2027-01-01 00:30:00.000',
      crashes: [{ time: '2026-12-31 11:59:00.000' }],
    });
  });

  test("an action hears of what began after it did, by the device's clock and zone, once", async () => {
    const log = [
      ...java('12-31 11:58:00.000', 50, 'a.Earlier'),
      ...anrEvent('12-31 11:58:55.000', 'began earlier'),
      ...anrReport('12-31 11:59:08.000', 'began earlier'),
      ...java('12-31 11:59:30.000', 51, 'a.Later\n\tat com.example.app.Foo$1.bar(Foo.kt:12)'),
    ];
    const records = exits(exit('12-31 11:59:40.000', 52, '5 (APP CRASH(NATIVE))', 6));
    const driver = new AndroidDriver(
      answering({ logcat: log.join('\n'), 'dumpsys activity': records }),
    );
    const request = { since: performance.now() - 60_000, suspect: true, app: APP };
    expect(await driver.apps.events(request)).toEqual([
      { kind: 'crash', app: APP, text: 'a.Later', frames: ['Foo$1.bar(Foo.kt:12)'] },
      { kind: 'crash', app: APP, text: 'SIGABRT', frames: [] },
    ]);
    expect(await driver.apps.events(request)).toEqual([]);
  });
});

describe('performance', () => {
  test.each([30, 31, 35])('finds the surface and the exit records of API %i', async (api) => {
    const { android, device } = await direct({ api });
    const phone = android.adb.device('simulator');
    device.open('game');
    expect((await measurePerformance(phone, GAME, 0.8)).frames).toMatchObject([
      { source: 'latency', percentilesMs: { p50: 16.7, p99: 33.3 } },
    ]);
    await phone.shell(['am', 'force-stop', GAME]);
    expect((await readCrashes(phone, { app: GAME })).lastExit).toMatchObject({
      reason: 'USER REQUESTED',
      description: `stop ${GAME} due to from pid 2999`,
    });
  });

  test('overlapping polls count each frame once, and a hole between polls is not jank', async () => {
    const rows = (...ms: number[]) =>
      [
        '16666667',
        '0\t0\t0',
        ...ms.map((at) => `1\t${at}000000\t1`),
        '1\t9223372036854775807\t1',
      ].join('\n');
    const polls = [rows(10, 20), rows(10, 20, 30, 40, 50, 80), rows(300, 310)];
    const device = answering({
      pidof: '7',
      'dumpsys SurfaceFlinger --list': `RequestedLayerState{7ee25b4 ${APP}/.Native#5 parentId=4}\n${APP}.other/.Main#6`,
      // Answers only the window of this app, which has no SurfaceView.
      [`dumpsys SurfaceFlinger --latency 7ee25b4 ${APP}/.Native#5`]: () =>
        polls.shift() ?? rows(300, 310),
    });
    expect((await measurePerformance(device, APP, 1.2)).frames).toMatchObject([
      { frames: 5, jankyPercent: 25, percentilesMs: { p50: 10, p99: 30 } },
    ]);
  });

  test('statistics stay on for a longer measurement, and are off after a cancelled one', async () => {
    const { android, device } = await direct();
    const phone = android.adb.device('simulator');
    device.open('game');
    device.faults.noFrameLatency = true;
    const cancel = new AbortController();
    const long = measurePerformance(phone, GAME, 60, cancel.signal);
    await expect.poll(() => device.phone.workload.timeStatsSince).toBeDefined();
    expect((await measurePerformance(phone, GAME, 0.8)).frames).toMatchObject([
      { source: 'timestats', percentilesMs: { p50: 16, p99: 33 } },
    ]);
    expect(device.phone.workload.timeStatsSince).toBeDefined();
    cancel.abort();
    await expect(long).rejects.toMatchObject({ code: 'CANCELLED' });
    expect(device.phone.workload.timeStatsSince).toBeUndefined();
  });

  test('a source that fails is no data, which is not the same as no frames', async () => {
    const device = answering({
      pidof: '7',
      'dumpsys gfxinfo': 'Failure while dumping the app: ProcessRecord{1}',
    });
    const { frames, notes } = await measurePerformance(device, APP, 0.01);
    expect(frames).toBeUndefined();
    expect(notes).toContain(`view frames could not be read: TIMEOUT: ${APP} did not answer`);
  });

  test('a process that ends in the period is an error', async () => {
    const pids = ['7', '8'];
    await expect(
      measurePerformance(answering({ pidof: () => pids.shift()! }), APP, 0.01),
    ).rejects.toThrow(`${APP} ended while it was being measured`);
  });
});

test('a section that is refused or timed out is named, and only all of them are an error', async () => {
  const device = answering({
    'dumpsys power': "Permission Denial: can't dump PowerManagerService",
    'dumpsys cpuinfo':
      "12% TOTAL: 12% user\n\n*** SERVICE 'cpuinfo' DUMP TIMEOUT (10000ms) EXPIRED ***\n",
  });
  expect(await collectDiagnostics(device, { sections: ['power', 'cpuinfo'] })).toMatchObject({
    sections: ['cpuinfo'],
    values: { cpu: { totalPercent: 12 } },
    notes: [
      expect.stringMatching(/^power could not be read: .*Permission Denial/),
      "cpuinfo was cut short by dumpsys's own time limit",
    ],
  });
  await expect(collectDiagnostics(device, { sections: ['power'] })).rejects.toMatchObject({
    code: 'COMMAND_FAILED',
  });
});

test('the start of a dump that is too large is kept', async () => {
  const shell: AdbDevice['shell'] = async (_argv, options) => {
    options?.onStdout?.(Buffer.from('  mWakefulness=Dozing\n'));
    throw new ThumbwrightError('TOO_LARGE', 'dumpsys wrote too much', 'Ask for less output.');
  };
  expect(
    await collectDiagnostics({ ...answering({}), shell }, { sections: ['power'] }),
  ).toMatchObject({
    text: expect.stringContaining('mWakefulness=Dozing'),
    values: { wakefulness: 'Dozing' },
    notes: ['power was cut short at 700 KB'],
  });
});
