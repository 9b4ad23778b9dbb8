import { accessSync, constants, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  findProgram,
  programFolders,
  quote,
  resolveProgram,
  ThumbwrightError,
} from '@thumbwright/core';
import { outputOf, type Environment } from './programs.ts';
import { checkVersion, INSTALL_HINT } from './versions.ts';

export interface ServerFile {
  path: string;
  /** Absent when only the server itself can tell, which it does when it starts. */
  version?: string;
}

export interface ScrcpyInstall {
  /** The path of scrcpy's program. Only the mirror window needs it. */
  program?: string;
  server: ServerFile;
}

export interface FindOptions {
  /** The program, the server file, or a folder that holds them. */
  path?: string;
  env?: Environment;
}

const SERVER_NAME = /^scrcpy-server(?:-v?(\d+(?:\.\d+)+))?(?:\.jar)?$/;
const SNAP = '/snap/scrcpy/current/usr';
const PREFIXES = [
  '/usr/local',
  '/usr',
  '/opt/homebrew',
  '/opt/local',
  '/home/linuxbrew/.linuxbrew',
];

/** The user's scrcpy. A path that was given but is wrong never falls back to another. */
export async function findScrcpy(options: FindOptions = {}): Promise<ScrcpyInstall> {
  const env = options.env ?? process.env;
  const named = options.path ? locate(options.path, env) : {};
  const program =
    named.program ?? findProgram('scrcpy', [...programFolders(env), ...installFolders(env)]);
  const own = program === undefined ? undefined : serverOf(program, env);
  const path =
    named.server ??
    serverFromEnv(env) ??
    own ??
    (options.path ? undefined : installFolders(env).map(serverNear).find(Boolean));
  if (path === undefined) {
    const cause = program
      ? `the scrcpy-server file of ${quote(program)} is not in any usual place`
      : 'scrcpy is not on the PATH or in any usual place';
    const hint = program ? 'Set SCRCPY_SERVER_PATH to that file.' : INSTALL_HINT;
    throw new ThumbwrightError('SCRCPY_NOT_FOUND', cause, hint);
  }

  let version = SERVER_NAME.exec(basename(path))?.[1];
  // A program's version says nothing about a server from somewhere else.
  if (version === undefined && program !== undefined && path === own) {
    version = /^scrcpy v?(\d\S*)/m.exec(await outputOf(program, '--version', env))?.[1];
  }
  if (version !== undefined) checkVersion(version);
  return { program, server: { path, version } };
}

function locate(given: string, env: Environment): { program?: string; server?: string } {
  const onPath = /[\\/]/.test(given) ? undefined : findProgram(given, programFolders(env));
  const path = onPath ?? resolve(given);
  // On Windows, and on some mounts, every file counts as executable.
  const looksLikeServer = /server|\.jar$/i.test(basename(path));
  if (isFile(path) && (looksLikeServer || !resolveProgram(path))) {
    return { program: findProgram('scrcpy', [dirname(path)]), server: path };
  }
  const program = resolveProgram(path) ?? findProgram('scrcpy', [path, join(path, 'bin')]);
  if (program) return { program };
  const server = serverIn(path) ?? serverNear(join(path, 'bin'));
  if (server) return { server };
  throw new ThumbwrightError(
    'SCRCPY_NOT_FOUND',
    `there is no scrcpy program or server at ${quote(given)}`,
    'Correct --scrcpy, or leave it out to search for scrcpy.',
  );
}

function serverFromEnv({ SCRCPY_SERVER_PATH: path }: Environment): string | undefined {
  if (!path) return undefined;
  if (isFile(path)) return resolve(path);
  const cause = `SCRCPY_SERVER_PATH is ${quote(path)}, which is not a readable file`;
  throw new ThumbwrightError('SCRCPY_NOT_FOUND', cause, 'Correct it, or unset it.');
}

/** Homebrew, Nix and WinGet link to the program. Snap, Scoop and Chocolatey put a launcher there. */
function serverOf(program: string, env: Environment): string | undefined {
  const folder = dirname(program);
  const folders = [dirname(realpathSync(program)), folder];
  if (folder === '/snap/bin') folders.push(`${SNAP}/local/bin`, `${SNAP}/bin`);
  if (basename(folder) === 'shims') folders.push(join(folder, '..', 'apps', 'scrcpy', 'current'));
  if (env.ChocolateyInstall && folder === join(env.ChocolateyInstall, 'bin')) {
    folders.push(join(env.ChocolateyInstall, 'lib', 'scrcpy', 'tools'));
  }
  return folders.map(serverNear).find(Boolean);
}

/** A portable build keeps the server beside the program, and an installed one under share/. */
function serverNear(bin: string): string | undefined {
  return serverIn(bin) ?? serverIn(join(bin, '..', 'share', 'scrcpy'));
}

/** The server file in a folder: the one that scrcpy itself would use, or else the newest. */
function serverIn(folder: string): string | undefined {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => SERVER_NAME.test(name));
  } catch {
    return undefined;
  }
  names.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return ['scrcpy-server', ...names].map((name) => join(folder, name)).find(isFile);
}

function isFile(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Where package managers put the program. An MCP client's PATH often lacks these. */
function installFolders({ HOME, USERPROFILE, SCOOP, LOCALAPPDATA }: Environment): string[] {
  const scoop = SCOOP ?? (USERPROFILE && join(USERPROFILE, 'scoop'));
  return [
    HOME && join(HOME, '.local', 'bin'),
    scoop && join(scoop, 'apps', 'scrcpy', 'current'),
    LOCALAPPDATA && join(LOCALAPPDATA, 'Microsoft', 'WinGet', 'Links'),
    ...(process.platform === 'win32' ? [] : [...PREFIXES, '/snap'].map((root) => `${root}/bin`)),
  ].flatMap((folder) => folder || []);
}
