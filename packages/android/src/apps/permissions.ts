import type { AdbDevice } from '@thumbwright/adb';
import { badArgument, ThumbwrightError } from '@thumbwright/core';
import { runChecked, withDelivery } from '../commands.ts';
import { similarNames } from '../similar-names.ts';
import { requireApp } from './inspect.ts';
import { permissionName, shortPermission } from './names.ts';

export interface PermissionChange {
  app: string;
  permission: string;
  granted: boolean;
  user: number;
}

/** Grants or revokes a permission. False when it already had that state. */
export async function setPermission(
  device: AdbDevice,
  { app, permission, granted, user }: PermissionChange,
  signal?: AbortSignal,
): Promise<boolean> {
  const name = permissionName(permission);
  const readState = async (): Promise<{ requested: string[]; held: boolean; fixed?: boolean }> => {
    const { details, state } = await requireApp(device, app, user, signal);
    const runtime = state.permissions.find((one) => one.name === name);
    return {
      requested: [...details.requested, ...state.permissions.map((one) => one.name)],
      // Development permissions, such as WRITE_SECURE_SETTINGS, are listed with those of the install.
      held: runtime?.granted ?? details.installPermissions.includes(name),
      fixed: runtime?.fixed,
    };
  };

  const before = await readState();
  if (!before.requested.includes(name)) {
    const names = [...new Set(before.requested)].map(shortPermission);
    const near = similarNames(shortPermission(name), names);
    const details = near.length > 0 ? near : names.slice(0, 30);
    const hint = `Add it to the app's manifest${names.length > 0 ? ', or give one of these' : ''}.`;
    throw badArgument(`${app} does not ask for ${name}`, hint, {
      details,
    });
  }
  if (before.held === granted) return false;
  const verb = granted ? 'grant' : 'revoke';
  const hint = 'Only the runtime permissions that inspect_app lists can be changed.';
  await runChecked(device, ['pm', verb, '--user', String(user), app, name], hint, { signal });

  // pm says nothing when the permission is fixed or restricted.
  // PermissionManagerServiceImpl.grantRuntimePermissionInternal: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/pm/permission/PermissionManagerServiceImpl.java;l=1439
  const after = await withDelivery('sent', readState);
  if (after.held === granted) return true;
  throw new ThumbwrightError(
    'COMMAND_FAILED',
    `Android did not ${verb} ${name}${after.fixed ? ', which the system or a device policy has fixed' : ''}`,
    `Check it in Settings, under the permissions of ${app}.`,
  );
}
