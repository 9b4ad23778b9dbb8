import type { AdbDevice } from '@thumbwright/adb';
import { checkPackage, findUser, type AppDetails } from '@thumbwright/android/apps';
import { quote } from '@thumbwright/core';
import type { DeviceContext } from '@thumbwright/runtime';
import * as z from 'zod';
import { adbOf } from '../shared.ts';

/** A malformed name throws its own error, before any approval is asked for. */
export const exactPackage = z
  .string()
  .refine((name) => {
    checkPackage(name);
    return true;
  })
  .describe('The exact package name');

export const user = z
  .string()
  .regex(/^(current|work|0|[1-9]\d{0,5})$/, 'give a user id, work or current')
  .optional()
  .describe('A user id, or work. Default: the current one');

/** The device, and the id of the user that the call means. */
export async function reach(
  given: string | undefined,
  context: DeviceContext,
): Promise<{ adb: AdbDevice; userId: number }> {
  const adb = await adbOf(context);
  return { adb, userId: await findUser(adb, given, context.signal) };
}

export function versionOf({ versionName, versionCode }: AppDetails): string {
  return `version ${versionName ? quote(versionName, 60) : 'unnamed'} (${versionCode ?? '?'})`;
}

export const forUser = (id: number): string => (id === 0 ? '' : ` for user ${id}`);

/** Names that an app or a maker chose, on one line. Any but a plain one is quoted. */
export function nameList(names: readonly string[], limit = 40): string {
  const shown = names
    .slice(0, limit)
    .map((name) => (/^[\w.+-]{1,120}$/.test(name) ? name : quote(name, 80)));
  return shown.join(', ') + (names.length > limit ? ` and ${names.length - limit} more` : '');
}
