import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { usualSdks } from '@thumbwright/adb';
import {
  findProgram,
  messageOf,
  programFolders,
  quote,
  throwIfAborted,
  ThumbwrightError,
  withDeadline,
} from '@thumbwright/core';

export type Environment = Readonly<Record<string, string | undefined>>;

const LIST_TIMEOUT_MS = 10_000;
/** A hint must not hold up the error that it is part of. */
const HINT_TIMEOUT_MS = 2000;
const MAX_NAMED = 10;
/** Some versions print log lines among the names, such as `INFO | …` or `emulator: …`. */
const NAME = /^[^|:/\\]+$/;

/** An SDK's own folder comes before the PATH, where the obsolete `tools/emulator` often is. */
export function findEmulatorProgram(env: Environment): string {
  const sdks = [env.ANDROID_HOME, env.ANDROID_SDK_ROOT, ...usualSdks(env)];
  const folders = sdks.flatMap((sdk) => (sdk ? [join(sdk, 'emulator')] : []));
  const found = findProgram('emulator', [...folders, ...programFolders(env)]);
  if (found) return found;
  throw new ThumbwrightError(
    'EMULATOR_FAILED',
    'the emulator program is not in an Android SDK folder or on the PATH',
    "Install Android Emulator in Android Studio's SDK Manager, or set ANDROID_HOME.",
  );
}

/** The names of the virtual devices on this machine. */
export async function listAvds(
  env: Environment,
  signal?: AbortSignal,
  timeoutMs = LIST_TIMEOUT_MS,
): Promise<string[]> {
  const program = findEmulatorProgram(env);
  try {
    const { stdout } = await withDeadline({ what: 'the program', timeoutMs, signal }, (scoped) =>
      promisify(execFile)(program, ['-list-avds'], { env, signal: scoped, windowsHide: true }),
    );
    const lines = stdout.split('\n').map((line) => line.trim());
    return lines.filter((line) => NAME.test(line));
  } catch (error) {
    throwIfAborted(signal);
    const cause = `the emulator did not list its AVDs: ${quote(messageOf(error), 300)}`;
    throw new ThumbwrightError('EMULATOR_FAILED', cause, `Try "${program} -list-avds".`);
  }
}

/** The AVD that a user means. Android Studio shows a name with spaces in place of its underscores. */
export function matchAvd(avds: readonly string[], wanted: string): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replaceAll(' ', '_');
  const fitting = [...new Set(avds)].filter((name) => plain(name) === plain(wanted));
  return fitting.length === 1 ? fitting[0] : fitting.find((name) => name === wanted);
}

/** A sentence that names the AVDs and the call that boots one. Undefined if none is known. */
export async function bootHint(
  env: Environment,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const avds = await listAvds(env, signal, HINT_TIMEOUT_MS).catch(() => []);
  if (avds.length === 0) return undefined;
  const more = avds.length > MAX_NAMED ? ` and ${avds.length - MAX_NAMED} more` : '';
  const names = `${avds.slice(0, MAX_NAMED).join(', ')}${more}`;
  return `Boot an AVD (${names}) with: emulator action=boot name=${avds[0]}.`;
}
