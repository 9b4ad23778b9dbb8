import type { AdbDevice } from '@thumbwright/adb';
import type {
  AppControl,
  DeviceEvent,
  EventRequest,
  HandOverRequest,
  LaunchedApp,
  LaunchRequest,
} from '@thumbwright/core';
import type { AgentLink } from './backends/agent-link.ts';
import { ADB_ROUTE, type Router } from './backends/routes.ts';
import { readClock } from './clock.ts';
import { withDelivery } from './commands.ts';
import { ifGiven } from './device/inspect.ts';
import { Attempts } from './diagnostics/attempt.ts';
import { CrashWatch } from './diagnostics/events.ts';
import { handedOver } from './hand-over.ts';
import { findLaunchTarget, forceStop, startActivity } from './launch.ts';
import { findPackage, listEntrances, readPids } from './packages.ts';

/** Starts and stops Android apps, and reports their crashes and toasts. */
export class AndroidApps implements AppControl {
  readonly #device: AdbDevice;
  readonly #router: Router;
  readonly #link: AgentLink;
  readonly #crashes: CrashWatch;

  constructor(device: AdbDevice, router: Router, link: AgentLink) {
    this.#device = device;
    this.#router = router;
    this.#link = link;
    this.#crashes = new CrashWatch(device);
  }

  async launch(
    name: string,
    { display, restart }: LaunchRequest,
    signal?: AbortSignal,
  ): Promise<LaunchedApp> {
    const device = this.#device;
    const attempts = new Attempts(signal);
    const target = await withDelivery('not_sent', () =>
      findLaunchTarget(device, name, attempts, signal),
    );
    const { app, activity } = target;
    const pids = (): Promise<number[] | undefined> => ifGiven(readPids(device, app, signal));
    const before = restart ? await withDelivery('not_sent', pids) : undefined;
    if (restart) await forceStop(device, app, signal);
    const at = await withDelivery('not_sent', () => readClock(device, signal));
    const { resumed } = await this.#router.along(ADB_ROUTE, () =>
      startActivity(device, target, display, signal),
    );
    const launched: LaunchedApp = { app, activity, at };
    if (attempts.notes.length > 0) {
      launched.notes = attempts.notes.map((note) => `its TV entry was passed over, as ${note}`);
    }
    // Android ignores a force-stop of a protected app, such as a device owner, without a word.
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
      findPackage(this.#device, name, await listEntrances(this.#device, signal), signal),
    );
    await this.#router.along(ADB_ROUTE, () => forceStop(this.#device, app, signal));
    return app;
  }

  async events(request: EventRequest, signal?: AbortSignal): Promise<DeviceEvent[]> {
    return [
      ...this.#link.takeToasts(request.since),
      ...(await this.#crashes.read(request, signal)),
    ];
  }
}
