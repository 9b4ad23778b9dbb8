import { createRequire } from 'node:module';
import { delimiter, isAbsolute, resolve } from 'node:path';

/** The folders of PATH, then `others`. Relative ones would run a program from the current project. */
export function programFolders(
  env: Readonly<Record<string, string | undefined>> = process.env,
  others: readonly string[] = [],
): string[] {
  const path = (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .map((folder) => folder.replaceAll('"', ''))
    .filter((folder) => isAbsolute(folder));
  // Programs started from the macOS Dock do not get Homebrew on their PATH.
  const homebrew = process.platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : [];
  return [...path, ...others, ...homebrew];
}

/** Tries each folder by itself: on Windows, `which` looks for a bare name in the current folder first. */
export function findProgram(name: string, folders = programFolders()): string | undefined {
  return folders.map((folder) => resolveProgram(resolve(folder, name))).find(Boolean);
}

/** The path, with `.exe` on Windows, if a file that can be run is there. */
export function resolveProgram(path: string): string | undefined {
  // The library is loaded late, since starting a server needs no program.
  const which = createRequire(import.meta.url)('which') as typeof import('which');
  return which.sync(path, { nothrow: true, pathExt: '.exe' }) ?? undefined;
}
