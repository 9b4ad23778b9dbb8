// The devices that a suite runs on: those that are attached, or sessions that its driver opens.
import { badArgument, messageOf, ThumbwrightError } from '@thumbwright/core';
import { DEVICE_ARG, jsonObject, whole, type ArgsOf, type Context } from '@thumbwright/runtime';
import type { DriverSource, SuiteDevice } from '@thumbwright/suite';
import * as z from 'zod';
import type { AuditSteps } from './audit-steps.ts';
import { undoFromNow } from './settings.ts';
import { openSuiteDevice } from './suite-device.ts';

/** The arguments of run_suite that choose its devices. */
export const DEVICE_REQUEST = {
  ...DEVICE_ARG,
  devices: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe('Spread the cases over these, or ["all"]'),
  driver: z
    .enum(['android', 'appium', 'selenium', 'playwright'])
    .optional()
    .describe("Default: the project's driver_sources"),
  url: z.string().min(1).optional(),
  capabilities: jsonObject.optional().describe('A JSON object'),
  sessions: whole(1, 100).optional().describe('Spread the cases over this many of the driver'),
};
type DeviceRequest = ArgsOf<typeof DEVICE_REQUEST>;

/** The driver to open, or undefined for attached devices. Arguments outrank the project's config. */
export function driverSourceOf(
  request: DeviceRequest,
  configured: DriverSource | undefined,
  { settings, session }: Context,
): DriverSource | undefined {
  const { url, capabilities, sessions } = request;
  const named = (request.device ?? request.devices) !== undefined;
  // optics, the test framework whose suite format we read, reaches every phone through Appium.
  // So an Appium entry in the config gives way to a phone that the operator has named.
  const phoneNamed = configured?.driver === 'appium' && (settings.simulator || settings.device);
  const chosen = named || (url === undefined && (phoneNamed || session.chosenDevice));
  const driver = request.driver ?? (chosen ? 'android' : (configured?.driver ?? 'android'));
  if (driver === 'android' ? (url ?? capabilities ?? sessions) !== undefined : named) {
    const cause = 'url, capabilities and sessions are for a driver, and devices are for android';
    throw badArgument(cause, 'Name a driver or devices, not both.');
  }
  if (driver === 'android') return undefined;
  const own = configured?.driver === driver ? configured : undefined;
  return { driver, url: url ?? own?.url, capabilities: { ...own?.capabilities, ...capabilities } };
}

/** Opens the devices of one run, and closes the sessions that it opened. */
export class DevicePool {
  readonly notices: string[] = [];
  readonly #context: Context;
  readonly #audits: AuditSteps;
  readonly #sessions: string[] = [];
  readonly #undos: (() => Promise<unknown>)[] = [];

  constructor(context: Context, audits: AuditSteps) {
    this.#context = context;
    this.#audits = audits;
  }

  async openAttached({ device, devices: named }: DeviceRequest): Promise<SuiteDevice[]> {
    if (!named?.includes('all')) {
      const found = await Promise.all((named ?? [device]).map((id) => this.#open(id)));
      return [...new Map(found.map((each) => [each.id, each])).values()];
    }
    const { session, signal } = this.#context;
    const ids = (await session.listDevices(signal)).map(({ id }) => id);
    // With no device attached, opening the default one gives the usual error.
    return this.#anyOf((ids.length > 0 ? ids : [undefined]).map((id) => this.#open(id)));
  }

  async openSessions(source: DriverSource, count: number): Promise<SuiteDevice[]> {
    const { prepare, run, session } = this.#context;
    const { chosenDevice, heal } = session;
    const open = async (): Promise<SuiteDevice> => {
      const { data, error } = await run(prepare('start_session', { ...source, heal }));
      // start_session chooses the new device, but the caller's own calls must go where they went before.
      session.chosenDevice = chosenDevice;
      if (error) throw withAdbHint(error, source);
      this.#sessions.push(String(data?.device));
      return this.#open(String(data?.device));
    };
    return this.#anyOf(Array.from({ length: count }, open));
  }

  async close(): Promise<void> {
    // A cancelled case lifts no finger and puts nothing back, and the next run would start from that.
    if (this.#context.signal.aborted) await Promise.allSettled(this.#undos.map((undo) => undo()));
    await Promise.allSettled(this.#sessions.map((id) => this.#context.session.closeDriver(id)));
  }

  async #open(id: string | undefined): Promise<SuiteDevice> {
    const device = await openSuiteDevice(this.#context, this.#audits, id);
    this.#undos.push(() => device.releaseAll());
    if (!device.browser) this.#undos.push(await undoFromNow(this.#context, device.id));
    return device;
  }

  /** A run goes on with the devices that opened, and fails only if none did. */
  async #anyOf(opening: Promise<SuiteDevice>[]): Promise<SuiteDevice[]> {
    const outcomes = await Promise.allSettled(opening);
    const open = outcomes.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    for (const each of outcomes.filter((outcome) => outcome.status === 'rejected')) {
      if (open.length === 0) throw each.reason;
      this.notices.push(`one device is left out: ${messageOf(each.reason)}`);
    }
    return open;
  }
}

function withAdbHint(error: ThumbwrightError, { driver }: DriverSource): ThumbwrightError {
  if (driver !== 'appium') return error;
  const hint = `${error.hint} For a phone on adb, which needs no Appium, name the driver android.`;
  return new ThumbwrightError(error.code, error.message, hint, { details: error.details });
}
