// Sets many of an app's permissions at once.
import { sh, type AdbDevice } from '@thumbwright/adb';
import { ThumbwrightError } from '@thumbwright/core';
import {
  readChecked,
  refusalHint,
  runChecked,
  summarizeFailure,
  withDelivery,
} from '../commands.ts';
import { requireApp } from './inspect.ts';
import { shortPermission } from './names.ts';

/** The last two differ only for access to all files. */
type State = 'allow' | 'deny' | 'unset';

export interface PermissionSet {
  /** For every permission that the app asks for, except those in `named`. */
  all?: State;
  /** Of each group, those that the app does not ask for are passed over. */
  named: { label: string; names: string[]; state: State }[];
}

interface Held {
  requested: Set<string>;
  granted: Set<string>;
  /** Those that the user is asked for. */
  runtime: Set<string>;
}

/** An app op decides this permission, and `pm` cannot change it. */
const ALL_FILES = 'android.permission.MANAGE_EXTERNAL_STORAGE';
/** `pm` can change these too, though the package dump lists them with those of the install. */
const DEVELOPMENT =
  /^android\.permission\.(SYSTEM_ALERT_WINDOW|PACKAGE_USAGE_STATS|WRITE_SECURE_SETTINGS|READ_LOGS|DUMP|CHANGE_CONFIGURATION|SET_ANIMATION_SCALE|BATTERY_STATS)$/;

const listOf = (names: string[]): string => names.map(shortPermission).join(', ');

/**
 * Gives notes on what was granted, and on what Android would not change. Throws if that is a runtime
 * permission that was named, since the caller counts on it. Revoking a permission stops the app.
 */
export async function setPermissions(
  device: AdbDevice,
  app: string,
  user: number,
  { all, named }: PermissionSet,
  signal?: AbortSignal,
): Promise<string[]> {
  const before = await withDelivery('not_sent', () => readHeld(device, app, user, signal));
  const notes: string[] = [];
  const wanted = new Map<string, State>();
  for (const name of before.requested) {
    // Android 11 leaves out of its dump a runtime permission that has no flags yet, so each of the
    // platform's that is missing is worth a try.
    const missing = !before.granted.has(name) && name.startsWith('android.permission.');
    const changeable = before.runtime.has(name) || DEVELOPMENT.test(name) || name === ALL_FILES;
    if (all && (changeable || missing)) wanted.set(name, all);
  }
  const byName = new Set<string>();
  for (const { label, names, state } of named) {
    const asked = names.filter((name) => before.requested.has(name));
    if (asked.length === 0) notes.push(`${label} was not set, as ${app} does not ask for it`);
    for (const name of asked) {
      wanted.set(name, state);
      byName.add(name);
    }
  }
  const allFiles = wanted.get(ALL_FILES);
  wanted.delete(ALL_FILES);
  if (allFiles) notes.push(...(await setAllFiles(device, app, user, allFiles, signal)));

  const isAmiss = (name: string, { granted }: Held): boolean =>
    granted.has(name) !== (wanted.get(name) === 'allow');
  const changes = [...wanted.keys()].filter((name) => isAmiss(name, before));
  if (changes.length === 0) return notes;
  const commands = changes.map((name) => {
    const verb = wanted.get(name) === 'allow' ? 'grant' : 'revoke';
    return sh`${['pm', verb, '--user', String(user), app, name]}`;
  });
  const { argv } = commands.reduce((first, next) => sh`${first}; ${next}`);
  const result = await device.shell(argv, { name: 'pm', signal });

  // pm says nothing when a permission is fixed or restricted, so only the dump tells.
  const after = await withDelivery('sent', () => readHeld(device, app, user, signal));
  const left = changes.filter((name) => isAmiss(name, after));
  const needed = left.filter((name) => byName.has(name) && after.runtime.has(name));
  if (needed.length > 0) {
    const said = result.stderr.length > 0 ? `: ${summarizeFailure(result)}` : '';
    const hint =
      refusalHint(result) ?? 'The system or a device policy may have fixed it; check in Settings.';
    const cause = `Android did not change ${listOf(needed)} for ${app}${said}`;
    throw new ThumbwrightError('COMMAND_FAILED', cause, hint, { delivery: 'sent' });
  }
  const granted = changes.filter((name) => !before.granted.has(name) && after.granted.has(name));
  if (granted.length > 0) notes.push(`granted ${listOf(granted)}, which ${app} keeps`);
  const missed = left.filter((name) => byName.has(name) || after.runtime.has(name));
  if (missed.length === 0) return notes;
  const hint = refusalHint(result);
  return [...notes, `Android did not change ${listOf(missed)}${hint ? `. ${hint}` : ''}`];
}

async function readHeld(
  device: AdbDevice,
  app: string,
  user: number,
  signal?: AbortSignal,
): Promise<Held> {
  const { details, state } = await requireApp(device, app, user, signal);
  const runtime = state.permissions.map(({ name }) => name);
  const granted = state.permissions.flatMap(({ name, granted: held }) => (held ? name : []));
  return {
    requested: new Set([...details.requested, ...runtime]),
    granted: new Set([...details.installPermissions, ...granted]),
    runtime: new Set(runtime),
  };
}

async function setAllFiles(
  device: AdbDevice,
  app: string,
  user: number,
  state: State,
  signal?: AbortSignal,
): Promise<string[]> {
  const mode = state === 'unset' ? 'default' : state;
  const op = [app, shortPermission(ALL_FILES)];
  const appops = (verb: string): string[] => ['cmd', 'appops', verb, '--user', String(user)];
  const hint = "Set it in Settings, under the app's special access.";
  // Settings sets the mode for the uid too, and that overrides the package's.
  await runChecked(device, [...appops('set'), '--uid', ...op, mode], hint, { signal });
  const said = await readChecked(device, [...appops('get'), ...op], { signal });
  const now = /^Uid mode: MANAGE_EXTERNAL_STORAGE: (\w+)/m.exec(said)?.[1] ?? 'default';
  return now === mode ? [] : [`Android did not change ${shortPermission(ALL_FILES)}`];
}
