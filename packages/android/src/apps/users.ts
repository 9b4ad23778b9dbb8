import type { AdbDevice } from '@thumbwright/adb';
import { badArgument, quote } from '@thumbwright/core';
import { readChecked, unreadable } from '../commands.ts';

export interface User {
  id: number;
  name: string;
  /** True for a managed profile, which some makers also use for a secure folder or cloned apps. */
  work: boolean;
  running: boolean;
  current: boolean;
}

const FLAG_MANAGED_PROFILE = 0x20;

export async function readUsers(device: AdbDevice, signal?: AbortSignal): Promise<User[]> {
  const [list, current] = await Promise.all([
    readChecked(device, ['pm', 'list', 'users'], { signal }),
    readChecked(device, ['am', 'get-current-user'], { signal }),
  ]);
  const rows = list.matchAll(/^[ \t]*UserInfo\{(\d+):(.*):([\da-f]+)\}(.*)/gm);
  const users = Array.from(rows, ([, id, name = '', flags = '', rest = '']) => ({
    id: Number(id),
    name,
    work: (Number.parseInt(flags, 16) & FLAG_MANAGED_PROFILE) !== 0,
    running: rest.includes('running'),
    current: id === current.trim(),
  }));
  if (!users.some((user) => user.current)) throw unreadable('users', list);
  return users;
}

export function describeUser({ id, name, work, running, current }: User): string {
  const states = [work && 'work', current && 'current', !running && 'stopped'].filter(Boolean);
  return [`user ${id}`, quote(name, 40), ...states].join(' ');
}

/** The id of the user that a number, `work` or `current` stands for. On a car, that is not 0. */
export async function findUser(
  device: AdbDevice,
  given: string | undefined,
  signal?: AbortSignal,
): Promise<number> {
  const users = await readUsers(device, signal);
  const wanted = given ?? 'current';
  const [only, another] = users.filter((user) =>
    wanted === 'current' || wanted === 'work' ? user[wanted] : String(user.id) === wanted,
  );
  if (only && !another) return only.id;
  throw badArgument(
    another ? 'the device has several work profiles' : `there is no user ${quote(wanted, 40)}`,
    'Give the number of one of these.',
    { details: users.map(describeUser) },
  );
}
