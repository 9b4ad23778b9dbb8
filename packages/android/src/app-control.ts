import type { AdbDevice } from '@thumbwright/adb';
import type {
  AppControl,
  DeviceEvent,
  EventRequest,
  HandOverRequest,
  LaunchedApp,
  LaunchRequest,
} from '@thumbwright/core';
import type { AgentReader } from './backends/agent-reader.ts';
import { ADB_ROUTE, type InputRouter } from './backends/input-router.ts';
import { readClock } from './clock.ts';
import { withDelivery } from './commands.ts';
import { ifAvailable } from './device/inspect.ts';
import { CrashWatcher } from './diagnostics/events.ts';
import { ErrorCollector } from './error-collector.ts';
import { handedOver } from './hand-over.ts';
import { findLaunchTarget, forceStop, startActivity } from './launch.ts';
import { findPackage, listLauncherActivities, readPids } from './packages.ts';

/** Starts and stops Android apps, and reports their crashes and toasts. */
export class AndroidApps implements AppControl {
  readonly #device: AdbDevice;
  readonly #router: InputRouter;
  readonly #agentReader: AgentReader;
  readonly #crashes: CrashWatcher;

  constructor(device: AdbDevice, router: InputRouter, agentReader: AgentReader) {
    this.#device = device;
    this.#router = router;
    this.#agentReader = agentReader;
    this.#crashes = new CrashWatcher(device);
  }

  async launch(
    name: string,
    { display, restart }: LaunchRequest,
    signal?: AbortSignal,
  ): Promise<LaunchedApp> {
    const device = this.#device;
    const collector = new ErrorCollector(signal);
    const target = await withDelivery('not_sent', () =>
      findLaunchTarget(device, name, collector, signal),
    );
    const { app, activity } = target;
    const pids = (): Promise<number[] | undefined> => ifAvailable(readPids(device, app, signal));
    const before = restart ? await withDelivery('not_sent', pids) : undefined;
    if (restart) await forceStop(device, app, signal);
    const at = await withDelivery('not_sent', () => readClock(device, signal));
    const { resumed } = await this.#router.sendVia(ADB_ROUTE, () =>
      startActivity(device, target, display, signal),
    );
    const launched: LaunchedApp = { app, activity, at };
    if (collector.notes.length > 0) {
      launched.notes = collector.notes.map((note) => `its TV entry was passed over, as ${note}`);
    }
    // Android silently ignores a force-stop of a protected app, such as a device owner.
    // ActivityManagerService.forceStopPackage: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/am/ActivityManagerService.java;l=3824
    if (resumed && before?.length) {
      const after = await withDelivery('sent', pids);
      launched.survived = after?.some((pid) => before.includes(pid));
    }
    return launched;
  }

  handedOver(request: HandOverRequest, signal?: AbortSignal): Promise<boolean> {
    return handedOver(this.#device, request, signal);
  }

  async stop(name: string, signal?: AbortSignal): Promise<string> {
    const app = await withDelivery('not_sent', async () =>
      findPackage(this.#device, name, await listLauncherActivities(this.#device, signal), signal),
    );
    await this.#router.sendVia(ADB_ROUTE, () => forceStop(this.#device, app, signal));
    return app;
  }

  async events(request: EventRequest, signal?: AbortSignal): Promise<DeviceEvent[]> {
    return [
      ...this.#agentReader.takeToasts(request.since),
      ...(await this.#crashes.read(request, signal)),
    ];
  }
}
