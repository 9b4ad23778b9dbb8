import { execFile, type ChildProcess } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { Socket } from 'node:net';
import { delimiter, isAbsolute, join } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

export const programName = (name: string): string =>
  process.platform === 'win32' ? `${name}.exe` : name;

export function isFile(path: string, mode = constants.R_OK): boolean {
  try {
    accessSync(path, mode);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const isProgram = (path: string): boolean => isFile(path, constants.X_OK);

/** Relative entries are left out: they would run a program from the current project. */
export function programFolders(env: Environment): string[] {
  const path = (env.PATH ?? env.Path ?? '').split(delimiter);
  // Programs started from the macOS Dock do not get Homebrew on their PATH.
  const homebrew = process.platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : [];
  return [...path, ...homebrew]
    .map((folder) => folder.replaceAll('"', ''))
    .filter((folder) => isAbsolute(folder));
}

export function findProgram(name: string, folders: string[]): string | undefined {
  return folders.map((folder) => join(folder, programName(name))).find(isProgram);
}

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
export function tether(child: ChildProcess): void {
  child.unref();
  for (const pipe of child.stdio) if (pipe instanceof Socket) pipe.unref();
  if (children.size === 0) process.on('exit', stopChildren);
  children.add(child);
  child.once('close', () => {
    children.delete(child);
    if (children.size === 0) process.off('exit', stopChildren);
  });
}
