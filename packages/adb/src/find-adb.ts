import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Environment } from './address.ts';

const PROGRAM = process.platform === 'win32' ? 'adb.exe' : 'adb';

/** The path of the adb program. A path that was given but is wrong never falls back to another. */
export function findAdb(options: { adbPath?: string; env?: Environment } = {}): string {
  const env = options.env ?? process.env;
  const given = options.adbPath || env.ADB_PATH;
  if (given) {
    const named = /[\\/]/.test(given) ? [given] : pathFolders(env).map((dir) => join(dir, given));
    const found = named
      .flatMap((path) => [path, `${path}.exe`, join(path, PROGRAM)])
      .find(isProgram);
    if (found) return found;
    throw new ThumbwrightError(
      'ADB_NOT_FOUND',
      `there is no adb program at ${quote(given)}`,
      `Correct ${options.adbPath ? 'the adb path' : 'ADB_PATH'}, or leave it out to search for adb.`,
    );
  }
  const folders = [
    ...platformTools([env.ANDROID_HOME, env.ANDROID_SDK_ROOT]),
    ...pathFolders(env),
    ...platformTools(usualSdks(env)),
    // Programs started from the macOS Dock do not get Homebrew on their PATH.
    ...(process.platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : []),
  ];
  const found = folders.map((folder) => join(folder, PROGRAM)).find(isProgram);
  if (found) return found;
  throw new ThumbwrightError(
    'ADB_NOT_FOUND',
    'adb is not on the PATH or in an Android SDK folder',
    'Install the Android SDK Platform-Tools, or set ADB_PATH to the adb program.',
  );
}

/** Relative entries are left out: they would run a program from the current project. */
function pathFolders(env: Environment): string[] {
  return (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .map((folder) => folder.replaceAll('"', ''))
    .filter((folder) => isAbsolute(folder));
}

function platformTools(sdks: (string | undefined)[]): string[] {
  return sdks.flatMap((sdk) => (sdk ? [join(sdk, 'platform-tools')] : []));
}

/** Where Android Studio puts the SDK on Linux, macOS and Windows. */
function usualSdks({ HOME, LOCALAPPDATA }: Environment): (string | undefined)[] {
  return [
    HOME && join(HOME, 'Android', 'Sdk'),
    HOME && join(HOME, 'Library', 'Android', 'sdk'),
    LOCALAPPDATA && join(LOCALAPPDATA, 'Android', 'Sdk'),
  ];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
