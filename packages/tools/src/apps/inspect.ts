import {
  listApps as readList,
  requireApp,
  shortPermission,
  type AppDetails,
  type AppUser,
} from '@thumbwright/android/apps';
import { counted, quote } from '@thumbwright/core';
import { deviceTool, flag } from '@thumbwright/runtime';
import * as z from 'zod';
import { listed, namedApps } from '../shared.ts';
import { exactPackage, nameList, reach, user, versionOf } from './shared.ts';

const MAX_APPS = 200;
const TELLING_FLAGS = ['DEBUGGABLE', 'TEST_ONLY', 'SYSTEM', 'UPDATED_SYSTEM_APP'];

export const listApps = deviceTool({
  name: 'list_apps',
  description: 'List installed packages. System ones are left out unless asked for or filtered.',
  effect: 'read',
  args: {
    filter: z.string().max(255).optional().describe('Part of the package name, any case'),
    system: flag.describe('Include system packages'),
    user,
  },
  async run({ filter = '', system = filter !== '', ...args }, context) {
    const { adb, userId } = await reach(args.user, context);
    const all = await readList(adb, userId, context.signal);
    const named = all.filter(({ app }) => app.toLowerCase().includes(filter.toLowerCase()));
    const found = named.filter((one) => system || !one.system);
    const apps = found.slice(0, MAX_APPS);
    const head = [
      `${counted(found.length, 'app')} of user ${userId}${filter && ` with ${quote(filter, 60)}`}`,
      named.length > found.length && `${named.length - found.length} more with system=true`,
      found.length > apps.length && `the first ${apps.length} follow (narrow it with filter)`,
    ];
    const rows = apps.map((one) => {
      const version = one.versionCode !== undefined && `(${one.versionCode})`;
      return listed([one.app, version, one.system && 'system', !one.enabled && 'disabled'], ' ');
    });
    return {
      lines: [listed(head, '; '), ...rows],
      data: { user: userId, matched: found.length, apps },
    };
  },
});

export const inspectApp = deviceTool({
  name: 'inspect_app',
  description: "Show an app's version, SDK levels, state, permissions and link schemes.",
  effect: 'read',
  args: { app: exactPackage, user },
  apps: namedApps,
  async run(args, context) {
    const { adb, userId } = await reach(args.user, context);
    const { details, state } = await requireApp(adb, args.app, userId, context.signal);
    return { lines: appLines(details, state), data: { ...details, user: userId } };
  },
});

function appLines(details: AppDetails, state: AppUser): string[] {
  const { app, minSdk, targetSdk, abi, installer, updated, flags } = details;
  const others = details.users.filter(({ id, installed }) => installed && id !== state.id);
  const runtime = (granted: boolean): string[] =>
    state.permissions.flatMap((one) => (one.granted === granted ? one.name : []));
  const known = [...state.permissions.map(({ name }) => name), ...details.installPermissions];
  const lists = {
    splits: details.splits.filter((name) => name !== 'base'),
    granted: runtime(true).map(shortPermission),
    denied: runtime(false).map(shortPermission),
    'granted at install': details.installPermissions.map(shortPermission),
    'asked for, not held': details.requested
      .filter((name) => !known.includes(name))
      .map(shortPermission),
    'link schemes': details.schemes,
  };
  return [
    listed([
      `${app} ${versionOf(details)}`,
      ...TELLING_FLAGS.map(
        (name) => flags.includes(name) && name.toLowerCase().replaceAll('_', ' '),
      ),
    ]),
    listed([
      minSdk !== undefined && `min SDK ${minSdk}`,
      `target SDK ${targetSdk ?? '?'}`,
      abi,
      updated && `updated ${updated}`,
      installer && `by ${nameList([installer])}`,
    ]),
    listed([
      `user ${state.id}: ${state.enabled ? 'enabled' : 'disabled'}`,
      state.stopped && 'stopped',
      ...others.map(({ id }) => `also for user ${id}`),
    ]),
    ...Object.entries(lists).flatMap(([label, names]) =>
      names.length > 0 ? `${label}: ${nameList(names)}` : [],
    ),
  ];
}
