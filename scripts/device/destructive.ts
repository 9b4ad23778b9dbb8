import { readApks } from '@thumbwright/android/apps';
import type { Check, DeviceChecker } from './checker.ts';

interface Inspected {
  users: { permissions: { name: string }[] }[];
}

/** Installs the APK, changes a permission, and removes it again. */
export async function checkInstalling(checker: DeviceChecker, path: string): Promise<void> {
  const [{ app }] = await readApks([path]);
  const installed = (name: string, wanted: boolean): Check<{ apps: { app: string }[] }> => ({
    name,
    fault: ({ data }) =>
      data.apps.some((each) => each.app === app) !== wanted && `${app} is installed: ${!wanted}`,
  });
  const listing = { filter: app };
  // An app that is there already has data, which is not ours to remove.
  if (!(await checker.check('list_apps', listing, installed('not installed yet', false)))) return;
  if (!(await checker.check('install_app', { path }))) return;
  await checker.check('list_apps', listing, installed('installed', true));
  const { users = [] } = (await checker.check<Inspected>('inspect_app', { app })) ?? {};
  const permission = users[0]?.permissions[0]?.name;
  for (const action of permission ? ['grant', 'revoke'] : []) {
    await checker.check('set_permission', { app, permission, action }, { name: action });
  }
  await checker.check('clear_app', { app });
  await checker.check('uninstall_app', { app });
  await checker.check('list_apps', listing, installed('gone', false));
}
