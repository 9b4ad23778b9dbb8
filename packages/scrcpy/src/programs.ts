import { execFile, type ChildProcess } from 'node:child_process';
import { Socket } from 'node:net';

export type Environment = Readonly<Record<string, string | undefined>>;

/** What a program prints. Empty when it does not run. */
export function outputOf(program: string, flag: string, env: Environment): Promise<string> {
  const options = { env, timeout: 5000, killSignal: 'SIGKILL', windowsHide: true } as const;
  return new Promise<string>((resolve) => {
    execFile(program, [flag], options, (_error, stdout) => resolve(stdout));
  }).catch(() => '');
}

const children = new Set<ChildProcess>();

function stopChildren(): void {
  for (const child of children) child.kill();
}

/** Makes a child neither keep this process alive nor outlast its exit. */
export function tieToProcess(child: ChildProcess): void {
  child.unref();
  for (const pipe of child.stdio) if (pipe instanceof Socket) pipe.unref();
  if (children.size === 0) process.on('exit', stopChildren);
  children.add(child);
  child.once('close', () => {
    children.delete(child);
    if (children.size === 0) process.off('exit', stopChildren);
  });
}
