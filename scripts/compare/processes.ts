// What processes cost the host, from Linux's /proc. Elsewhere the figures are NaN.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** /proc counts in hundredths of a second on every architecture that Node runs on. */
const TICK_MS = 10;
const HAS_PROC = existsSync('/proc/self/stat');

/** A process may end while it is being read. */
function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function childrenByParent(): Map<number, { pid: number; ticks: number }[]> {
  const processes = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      // The fields after the program's name, which may hold spaces.
      const fields = read(`/proc/${name}/stat`)
        .replace(/^.*\) /s, '')
        .split(' ')
        .map(Number);
      const ticks = fields.slice(11, 15).reduce((sum, value) => sum + value, 0);
      return { pid: Number(name), parent: fields[1] ?? 0, ticks };
    });
  const children = new Map<number, typeof processes>();
  for (const one of processes) children.set(one.parent, [...(children.get(one.parent) ?? []), one]);
  return children;
}

/** The CPU time so far of these children of ours, and of all that they started, ended or not. */
export function cpuMs(pids: number[]): number {
  if (!HAS_PROC) return NaN;
  const children = childrenByParent();
  const ticksOf = (list: { pid: number; ticks: number }[] = []): number =>
    list.reduce((sum, { pid, ticks }) => sum + ticks + ticksOf(children.get(pid)), 0);
  return TICK_MS * ticksOf(children.get(process.pid)?.filter(({ pid }) => pids.includes(pid)));
}

/**
 * A process's resident memory in MB of 2^20 bytes: now, at its highest so far, and now without the
 * code that is mapped from files, which other processes share.
 */
export function residentMb(pid: number): { now: number; peak: number; own: number } {
  const status = read(`/proc/${pid}/status`);
  const field = (name: string): number =>
    Number(new RegExp(`^${name}:\\s+(\\d+) kB`, 'm').exec(status)?.[1]) / 1024;
  return { now: field('VmRSS'), peak: field('VmHWM'), own: field('RssAnon') };
}

/** The resident MB of a Node that runs nothing. It varies with how the system has cached Node's file. */
export async function emptyNodeMb(): Promise<number> {
  const child = spawn(process.execPath, ['-e', 'console.log(); process.stdin.resume()']);
  await once(child.stdout, 'data');
  const { now } = residentMb(child.pid ?? NaN);
  child.kill();
  await once(child, 'exit');
  return now;
}
