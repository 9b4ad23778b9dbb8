import type { AdbDevice } from '@thumbwright/adb';
import { asError, ThumbwrightError, type AppControl, type LaunchedApp } from '@thumbwright/core';
import { clearApp, revokedNotes } from './apps/remove.ts';
import { findUser } from './apps/users.ts';
import type { AgentReader } from './backends/agent-reader.ts';
import { ADB_ROUTE, type InputRouter } from './backends/input-router.ts';
import { readClock } from './clock.ts';
import { ifAvailable, withDelivery } from './commands.ts';
import type { ErrorWatcher } from './diagnostics/errors/watcher.ts';
import { CrashWatcher } from './diagnostics/events.ts';
import { keepingLanguage } from './device/language.ts';
import { ErrorCollector } from './error-collector.ts';
import { handedOver } from './hand-over.ts';
import type { Journal } from './journal/journal.ts';
import { findLaunchTarget, forceStop, startActivity } from './launch.ts';
import { findPackage, readPids } from './packages.ts';
import type { ShellReader } from './shell-reader.ts';

/** Starts and stops Android apps, and reports their crashes, errors and toasts. */
export function createAppControl(
  device: AdbDevice,
  router: InputRouter,
  agentReader: AgentReader,
  shellReader: ShellReader,
  journal: Journal,
  errors: ErrorWatcher,
): AppControl {
  const crashes = new CrashWatcher(device);
  // Another activity makes the action look for a crash, and that need not wait for the tree.
  agentReader.onArrival = shellReader.onArrival = (app) => crashes.readAhead(app);
  return {
    takesClearAndExtras: true,

    async launch(name, request, signal) {
      const { restart, clear } = request;
      const collector = new ErrorCollector(signal);
      const target = await withDelivery('not_sent', () =>
        findLaunchTarget(device, name, collector, signal),
      );
      const { app, activity } = target;
      const pids = (): Promise<number[] | undefined> => ifAvailable(readPids(device, app, signal));
      const before = restart ? await withDelivery('not_sent', pids) : undefined;
      const notes = collector.notes.map((note) => `its TV entry was passed over, as ${note}`);
      if (clear) {
        const user = await withDelivery('not_sent', () => findUser(device, 'current', signal));
        const wipe = (): Promise<string[]> => clearApp(device, app, user, signal);
        const [revoked, language] = await keepingLanguage({ device, journal, app }, wipe, signal);
        notes.push(...revokedNotes(revoked), ...language);
      } else if (restart) await forceStop(device, app, signal);
      const start = async (): Promise<{ at: string; resumed: boolean; note?: string }> => ({
        at: await withDelivery('not_sent', () => readClock(device, signal)),
        ...(await router.sendVia(ADB_ROUTE, () => startActivity(device, target, request, signal))),
      });
      const { at, resumed, note } = await start().catch((error: unknown) => {
        throw clear ? afterClearing(app, error) : error;
      });
      if (note) notes.push(note);
      if (resumed && request.extras?.length) {
        notes.push('Android started no new activity, so the extras may be lost; add restart');
      }
      const launched: LaunchedApp = { app, activity, at };
      if (notes.length > 0) launched.notes = notes;
      // Android silently ignores a force-stop of a protected app, such as a device owner.
      // ActivityManagerService.forceStopPackage: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/am/ActivityManagerService.java;l=3824
      if (resumed && before?.length) {
        const after = await withDelivery('sent', pids);
        launched.survived = after?.some((pid) => before.includes(pid));
      }
      return launched;
    },

    handedOver: (request, signal) => handedOver(device, request, signal),

    async stop(name, signal) {
      const app = await withDelivery('not_sent', () => findPackage(device, name, signal));
      await router.sendVia(ADB_ROUTE, () => forceStop(device, app, signal));
      return app;
    },

    errors: (request, signal) => errors.read(request, signal),

    async events(request, signal) {
      const toasts = agentReader.takeToasts(request.since);
      const holds = agentReader.arrivalHolds || shellReader.arrivalHolds;
      return [...toasts, ...(await crashes.read(request, holds, signal))];
    },
  };
}

/** A start that failed must not pass for a call that changed nothing. */
function afterClearing(app: string, thrown: unknown): ThumbwrightError {
  const { code, message, hint, details } = asError(thrown);
  const cause = `the data of ${app} was cleared, but ${message}`;
  return new ThumbwrightError(code, cause, hint, { details, delivery: 'sent' });
}
