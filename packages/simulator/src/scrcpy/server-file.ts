import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export const NEWEST = '4.1';

/** Writes a file that the simulator runs as a scrcpy server of that version. Gives its path. */
export async function writeScrcpyServer(folder: string, version = NEWEST): Promise<string> {
  const path = join(folder, 'scrcpy-server');
  await writeFile(path, `PK\x03\x04 simulated scrcpy server ${version}\n`);
  return path;
}

/** The version in a file from `writeScrcpyServer`. Undefined for a real server or other file. */
export function declaredVersion(file: Buffer | undefined): string | undefined {
  return /simulated scrcpy server (\S+)/.exec(file?.toString('latin1', 0, 100) ?? '')?.[1];
}

export const majorOf = (version: string): number => Number.parseInt(version, 10);
