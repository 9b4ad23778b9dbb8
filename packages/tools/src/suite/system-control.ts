// The part of a SuiteDevice that only flows use. These operations are in no list of tools, so they
// cost an agent no tokens. On a rig, each needs the grant of the tool that is most like it.
import { findUser, killInBackground, setPermissions } from '@thumbwright/android/apps';
import {
  followRoute,
  isDarkMode,
  repeatLocation,
  setAirplaneMode,
} from '@thumbwright/android/device';
import { addMedia } from '@thumbwright/android/files';
import { prepareCall, type Args, type Context, type DeviceContext } from '@thumbwright/runtime';
import type { SuiteDevice } from '@thumbwright/suite';
import { clearApp } from '../apps/manage.ts';
import { changesOf } from '../device/changes.ts';
import { adbOf } from '../shared.ts';
import { requireStepTool, withStepHint } from './step-tools.ts';

interface Change {
  name: string;
  /** The tool that the session must be able to use. */
  like: string;
  args: Args & { app?: string };
  onlyWatches?: boolean;
}

export function systemControl(context: Context, device: string): SuiteDevice['system'] {
  async function change<T>(
    { like, ...operation }: Change,
    work: (inner: DeviceContext) => Promise<T>,
  ): Promise<T> {
    requireStepTool(context, like);
    const { app } = operation.args;
    const apps = (): string[] | undefined => (app === undefined ? undefined : [app]);
    return context.onDevice({ ...operation, effect: 'change', apps, device }, work);
  }
  const like = 'configure_device';

  return {
    // Every token has launch_app, which can clear an app under the same approval.
    async clearApp(app) {
      const { error, notes = [] } = await context.run(prepareCall(clearApp, { app, device }));
      if (error) throw withStepHint(error, context);
      return notes;
    },
    setPermissions: (app, request) =>
      change(
        { name: 'set_permissions', like: 'set_permission', args: { app, ...request } },
        async (inner) => {
          const adb = await adbOf(inner);
          const user = await findUser(adb, 'current', inner.signal);
          return setPermissions(adb, app, user, request, inner.signal);
        },
      ),
    killApp: (app) =>
      change({ name: 'kill_app', like: 'stop_app', args: { app } }, async (inner) =>
        killInBackground(await adbOf(inner), app, inner.signal),
      ),
    addMedia: (name, kind, data) =>
      change({ name: 'add_media', like: 'push_file', args: { name } }, async (inner) =>
        addMedia(await adbOf(inner), { name, kind, data }, inner.signal),
      ),
    followRoute: (route) =>
      change({ name: 'follow_route', like, args: { route } }, async (inner) =>
        followRoute(await inner.android(), device, await changesOf(inner), route, inner.signal),
      ),
    repeatLocationUntil: (stop) =>
      change({ name: 'repeat_location', like, args: {}, onlyWatches: true }, async (inner) =>
        repeatLocation(await adbOf(inner), await changesOf(inner), stop, inner.signal),
      ),
    setAirplaneMode: (on) =>
      change({ name: 'set_airplane_mode', like, args: { on } }, async (inner) =>
        setAirplaneMode(await adbOf(inner), await changesOf(inner), on, inner.signal),
      ),
    isDarkMode: () =>
      context.onDevice({ name: 'read_dark_mode', effect: 'read', device }, async (inner) =>
        isDarkMode(await adbOf(inner), inner.signal),
      ),
  };
}
