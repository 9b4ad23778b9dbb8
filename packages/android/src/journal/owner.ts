import { readFile } from 'node:fs/promises';

/** The start time where the system has no /proc to give it. */
const UNKNOWN = '0';

/** Names this process as `<pid>-<start time>`. A pid alone is reused, in a container at every start. */
export async function currentOwner(): Promise<string> {
  return `${process.pid}-${(await readStat(process.pid))?.started ?? UNKNOWN}`;
}

/** In doubt a process counts as running, since its changes must then be left alone. */
export async function isRunning(owner: string): Promise<boolean> {
  const [pid, started] = owner.split('-');
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return false;
  }
  const stat = await readStat(Number(pid));
  // A killed process stays as a zombie until its parent collects it.
  return !stat || (stat.state !== 'Z' && (started === UNKNOWN || stat.started === started));
}

/** Fields 3 and 22 of proc(5)'s stat. The name before them is in brackets, and may hold anything. */
async function readStat(pid: number): Promise<{ state: string; started: string } | undefined> {
  const text = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
  const [, state, started] = /.*\) (\S) (?:\S+ ){18}(\d+)/s.exec(text) ?? [];
  return state && started ? { state, started } : undefined;
}
