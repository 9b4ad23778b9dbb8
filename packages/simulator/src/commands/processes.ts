import { fail, lines, operands, option, type Command } from '../shell/command.ts';
import { SYSTEM_PID } from '../system/log.ts';
import type { Phone } from '../system/phone.ts';
import { KEYBOARD_APP, SYSTEM_UI, type Owner } from '../system/window.ts';

const ZYGOTE_PID = 388;

function processesOf({ tasks, playback }: Phone): Owner[] {
  const all = [
    { pid: 1, uid: 0, packageName: 'init' },
    { pid: ZYGOTE_PID, uid: 0, packageName: 'zygote64' },
    { pid: SYSTEM_PID, uid: 1000, packageName: 'system_server' },
    SYSTEM_UI,
    KEYBOARD_APP,
    ...(playback ? [playback.window().owner] : []),
    ...tasks.all.map(({ pid, app }) => ({ pid, uid: app.uid, packageName: app.packageName })),
  ];
  return [...new Map(all.map((owner) => [owner.pid, owner])).values()].sort(
    (a, b) => a.pid - b.pid,
  );
}

export function userName(uid: number): string {
  if (uid >= 10000) return `u0_a${uid - 10000}`;
  return { 0: 'root', 1000: 'system', 2000: 'shell' }[uid] ?? String(uid);
}

export const pidof: Command = (names, { phone, out }) => {
  const found = processesOf(phone).filter(({ packageName }) => names.includes(packageName));
  if (found.length > 0) out(`${found.map(({ pid }) => pid).join(' ')}\n`);
  return found.length > 0 ? 0 : 1;
};

export const ps: Command = (args, { phone, out }) => {
  const columns = (option(args, '-o') ?? 'USER,PID,PPID,VSZ,RSS,WCHAN,ADDR,S,NAME')
    .toUpperCase()
    .split(',');
  const rows = processesOf(phone).map(({ pid, uid, packageName }) => {
    const cells: Record<string, string | number> = {
      USER: userName(uid),
      UID: uid,
      PID: pid,
      PPID: uid === 0 ? Math.min(1, pid - 1) : ZYGOTE_PID,
      VSZ: 14_000_000 + pid,
      RSS: 90_000 + pid,
      S: 'S',
      NAME: packageName,
      ARGS: packageName,
    };
    return columns.map((column) => String(cells[column] ?? 0));
  });
  const padded = [columns, ...rows].map((cells) => cells.map((cell) => cell.padEnd(9)));
  out(lines(padded.map((cells) => cells.join(' ').trimEnd())));
  return 0;
};

/** The shell user may end only its own processes. Every signal is fatal here. */
export const kill: Command = (args, { phone, err }) => {
  let status = 0;
  for (const pid of operands(args)) {
    const end = phone.killable.get(Number(pid));
    if (end) end();
    else status = fail(err, 1, `kill: ${pid}: No such process`);
  }
  return status;
};
