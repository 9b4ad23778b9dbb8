import type { AnrTrace, Exit } from '../../system/crashes.ts';
import type { Phone } from '../../system/phone.ts';
import { indent } from './format.ts';

const REASONS = {
  crash: '4 (APP CRASH(EXCEPTION))',
  native: '5 (APP CRASH(NATIVE))',
  anr: '6 (ANR)',
  stopped: '10 (USER REQUESTED)',
};

const stamp = (time: number): string => new Date(time).toISOString().slice(0, 23).replace('T', ' ');

function fields(api: number, { time, packageName, pid, uid, reason, description }: Exit): string[] {
  const subreason = reason === 'stopped' && api >= 33 ? '21 (FORCE STOP)' : '0 (UNKNOWN)';
  const rows = [
    [`timestamp=${stamp(time)}`, `pid=${pid}`, `realUid=${uid}`, `packageUid=${uid}`, 'user=0'],
    [
      `process=${packageName}`,
      `reason=${REASONS[reason]}`,
      ...(api >= 31 ? [`subreason=${subreason}`] : []),
      `status=${reason === 'native' ? 6 : 0}`,
    ],
    ['importance=100', 'pss=0.00', `description=${description}`, 'state=empty', 'trace=null'],
  ];
  return api >= 34 ? rows.map((row) => row.join(' ')) : rows.flat();
}

/** `dumpsys activity exit-info [package]`. */
export function exitInfo({ api, tasks }: Phone, wanted: string | undefined): string[] {
  const { exits } = tasks.records;
  const packages = new Map(exits.map(({ packageName, uid }) => [packageName, uid]));
  const sections = [...packages]
    .filter(([name]) => name === (wanted ?? name))
    .flatMap(([name, uid]) => [
      `  package: ${name}`,
      `    Historical Process Exit for uid=${uid}`,
      ...exits
        .filter(({ packageName }) => packageName === name)
        .slice(-16)
        .reverse()
        .flatMap((exit, at) => [
          `        ApplicationExitInfo #${at}:`,
          ...indent(fields(api, exit), 10),
        ]),
    ]);
  return ['ACTIVITY MANAGER PROCESS EXIT INFO (dumpsys activity exit-info)', ...sections];
}

function threadDump({ time, packageName, pid, activity }: AnrTrace): string[] {
  return [
    `Process: ${packageName}`,
    `PID: ${pid}`,
    '',
    `----- pid ${pid} at ${stamp(time)}000000+0000 -----`,
    `Cmd line: ${packageName}`,
    '',
    '"Signal Catcher" daemon prio=10 tid=2 Runnable',
    '  (no managed stack frames)',
    '',
    '"main" prio=5 tid=1 Sleeping',
    '  at java.lang.Thread.sleep(Native method)',
    `  at ${activity}.onFreezeClicked(MainActivity.kt:57)`,
    '  at android.view.View.performClick(View.java:7659)',
    '',
    `----- end ${pid} -----`,
  ];
}

/**
 * `dumpsys dropbox`, which here holds ANR traces only. Each word that is not a flag has to be the
 * tag, or a part of the date.
 */
export function dropbox({ tasks }: Phone, args: string[]): string[] {
  const words = args.filter((arg) => !arg.startsWith('-'));
  const { traces } = tasks.records;
  const entries = traces.flatMap((trace) => {
    const date = stamp(trace.time).slice(0, 19);
    if (!words.every((word) => word === 'data_app_anr' || date.includes(word))) return [];
    const heading = `${date} data_app_anr (compressed text, 9120 bytes)`;
    return args.includes('--print') ? ['='.repeat(40), heading, ...threadDump(trace)] : [heading];
  });
  const head = [`Drop box contents: ${traces.length} entries`, ''];
  return [...head, ...(entries.length > 0 ? entries : ['(No entries found.)'])];
}
