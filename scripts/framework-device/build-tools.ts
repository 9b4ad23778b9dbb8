// What the builds of the framework device and its gallery have in common.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';

const STEP_MS = 600_000;
/** These JVMs end before the optimizing compiler would pay for itself. */
export const SHORT_JVM = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

/**
 * The folder of a build's products, which is named by a hash of its inputs. If there is none yet,
 * `build` fills the folder `out`, and may use the folder around that for anything else.
 */
export async function cached(
  name: string,
  inputs: string[],
  build: (work: string, out: string) => Promise<void>,
): Promise<string> {
  const hash = createHash('sha256');
  for (const file of inputs) hash.update(await fs.readFile(file)).update('\0');
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const folder = join(cache, 'thumbwright', 'framework-device');
  const built = join(folder, `${name}-${hash.digest('hex').slice(0, 16)}`);
  if (existsSync(built)) return built;

  await fs.mkdir(folder, { recursive: true });
  const work = await fs.mkdtemp(`${built}.building-`);
  try {
    const out = join(work, 'out');
    await fs.mkdir(out);
    await build(work, out);
    await fs.rename(out, built).catch((error: unknown) => {
      // Another process may have finished the same build first.
      if (!existsSync(built)) throw error;
    });
    return built;
  } finally {
    await fs.rm(work, { recursive: true, force: true });
  }
}

export async function filesIn(folder: string, ending = ''): Promise<string[]> {
  const entries = await fs.readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && entry.name.endsWith(ending))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export async function run(cwd: string, program: string, args: string[]): Promise<void> {
  try {
    await promisify(execFile)(program, args, { cwd, timeout: STEP_MS, maxBuffer: 16 << 20 });
  } catch (error) {
    const { code, stdout, stderr } = error as { code?: unknown; stdout?: string; stderr?: string };
    throw new Error(
      code === 'ENOENT'
        ? `The framework device needs ${program}. Install a JDK (17 or later) and Maven.`
        : `${basename(program)} failed:\n${stdout}${stderr}`,
      { cause: error },
    );
  }
}
