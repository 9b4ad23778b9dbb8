// Decides whether clearing an app's data needs approval, for launch_app and clear_app alike.
import {
  findPackage,
  findUser,
  FirstInstalls,
  requireApp,
  type AppDetails,
} from '@thumbwright/android/apps';
import { hasCode } from '@thumbwright/core';
import { isListed, type Context, type DeviceContext, type Exemption } from '@thumbwright/runtime';
import { adbOf } from '../shared.ts';

interface SuiteApp {
  /** In any form that launch_app takes. */
  name: string;
  /** Otherwise it is only the first app that the suite launches. */
  inConfig: boolean;
}

const suiteApps = new WeakMap<Context['session'], SuiteApp[]>();

/**
 * Only for a session that runs one suite for a person. A model could write a suite for any app.
 * Flows may test several apps, so each call adds one.
 */
export function trustSuiteApp({ session }: Context, app: SuiteApp): void {
  suiteApps.set(session, [...(suiteApps.get(session) ?? []), app]);
}

export function whose(user = 'current'): string {
  if (user === 'work') return 'the work profile';
  return user === 'current' ? 'the current user' : `user ${user}`;
}

export const clearingPreview = (app: string, user?: string): string =>
  `delete all the data of ${app} for ${whose(user)}`;

/** `app` is an exact package name, and `given` is what the call said. */
export async function clearingExemption(
  app: string,
  user: string | undefined,
  context: DeviceContext,
  given = app,
): Promise<Exemption> {
  const { session, settings, signal } = context;
  if (isListed(app, settings.testApps)) return { reason: '--test-app names the app' };
  const adb = await adbOf(context);
  const userId = await findUser(adb, user, signal);
  const { details } = await requireApp(adb, app, userId, signal);
  if (await new FirstInstalls(settings.home, adb, signal).has(details, userId)) {
    return { reason: 'Thumbwright installed the app where none was before' };
  }
  const preview = clearingPreview(app, user);
  if ((await isSuiteApp(details, context)) && userId === (await findUser(adb, 'current', signal))) {
    // Where the app under test is missing, a name such as "notes" may fit the person's own app.
    if (given === app) return { reason: 'it is the app of a suite that a person runs' };
    return { preview, hint: `If the suite tests ${app}, write that package name in it.` };
  }
  const who = session.policy.remote ? "the rig's operator" : 'the user';
  const hint = `If its data is only ever for tests, ${who} can start Thumbwright with --test-app ${app}.`;
  return { preview, hint };
}

async function isSuiteApp({ app, flags }: AppDetails, context: DeviceContext): Promise<boolean> {
  // A test may begin by preparing the browser or the inbox, which hold the person's own data.
  const trusted = (suiteApps.get(context.session) ?? []).filter(
    ({ inConfig }) => inConfig || !flags.includes('SYSTEM'),
  );
  for (const name of new Set(trusted.map((own) => own.name))) {
    try {
      if ((await findPackage(await adbOf(context), name, context.signal)) === app) return true;
    } catch (error) {
      if (!hasCode(error, 'UNKNOWN_APP')) throw error;
    }
  }
  return false;
}

/** `app` is in any form that launch_app takes. A person who approves is shown the package that it stands for. */
export async function launchExemption(app: string, context: DeviceContext): Promise<Exemption> {
  const exact = await findPackage(await adbOf(context), app, context.signal);
  return clearingExemption(exact, undefined, context, app.trim().split('/')[0]);
}
