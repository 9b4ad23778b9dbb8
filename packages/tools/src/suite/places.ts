// Where a suite runs: on devices that are attached, or in sessions that its driver opens.
import { ThumbwrightError } from '@thumbwright/core';
import type { Args, Context } from '@thumbwright/runtime';
import type { Connection, DriverSource } from '@thumbwright/suite';
import type { Steps } from './steps.ts';

export interface Wanted {
  device?: string;
  devices?: string[];
  driver?: DriverSource['driver'] | 'android';
  url?: string;
  capabilities?: Args;
  sessions?: number;
}

/** The driver to open, or undefined for attached devices. Arguments outrank the project's config. */
export function sourceOf(
  wanted: Wanted,
  configured: DriverSource | undefined,
  { settings, devices }: Context,
): DriverSource | undefined {
  const { url, capabilities, sessions } = wanted;
  const named = (wanted.device ?? wanted.devices) !== undefined;
  // optics reaches every phone through Appium, so that entry gives way to a phone that is at hand.
  const atHand = configured?.driver === 'appium' && (settings.simulator || settings.device);
  const chosen = named || (url === undefined && (atHand || devices.chosen));
  const driver = wanted.driver ?? (chosen ? 'android' : (configured?.driver ?? 'android'));
  if (driver === 'android' ? (url ?? capabilities ?? sessions) !== undefined : named) {
    const cause = 'url, capabilities and sessions are for a driver, and devices are for android';
    throw new ThumbwrightError('BAD_ARGUMENT', cause, 'Name a driver or devices, not both.');
  }
  if (driver === 'android') return undefined;
  const own = configured?.driver === driver ? configured : undefined;
  return { driver, url: url ?? own?.url, capabilities: { ...own?.capabilities, ...capabilities } };
}

/** Opens the places of one run, and closes the sessions that it opened. */
export class Places {
  readonly notices: string[] = [];
  readonly #context: Context;
  readonly #steps: Steps;
  readonly #opened: string[] = [];

  constructor(context: Context, steps: Steps) {
    this.#context = context;
    this.#steps = steps;
  }

  async attached({ device, devices: named }: Wanted): Promise<Connection[]> {
    if (!named?.includes('all')) {
      const found = await Promise.all((named ?? [device]).map((id) => this.#steps.connect(id)));
      return [...new Map(found.map((each) => [each.device, each])).values()];
    }
    const { devices, signal } = this.#context;
    const ids = (await devices.list(signal)).map(({ id }) => id);
    // With none, the usual error says what to do.
    return this.#some((ids.length > 0 ? ids : [undefined]).map((id) => this.#steps.connect(id)));
  }

  async opened(source: DriverSource, count: number): Promise<Connection[]> {
    const { prepare, run, devices, session } = this.#context;
    const [{ chosen }, { heal }] = [devices, session];
    const open = async (): Promise<Connection> => {
      const { data, error } = await run(prepare('start_session', { ...source, heal }));
      // The caller's own calls go where they went before.
      devices.choose(chosen);
      if (error) throw withWayOut(error, source);
      this.#opened.push(String(data?.device));
      return this.#steps.connect(String(data?.device));
    };
    return this.#some(Array.from({ length: count }, open));
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#opened.map((id) => this.#context.devices.drop(id)));
  }

  /** A run goes on with those that opened. */
  async #some(opening: Promise<Connection>[]): Promise<Connection[]> {
    const outcomes = await Promise.allSettled(opening);
    const open = outcomes.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    for (const each of outcomes.filter((outcome) => outcome.status === 'rejected')) {
      const error = each.reason as Error;
      if (open.length === 0) throw error;
      this.notices.push(`one device is left out: ${error.message}`);
    }
    return open;
  }
}

function withWayOut(error: ThumbwrightError, { driver }: DriverSource): ThumbwrightError {
  if (driver !== 'appium') return error;
  const hint = `${error.hint} For a phone on adb, which needs no Appium, name the driver android.`;
  return new ThumbwrightError(error.code, error.message, hint, { details: error.details });
}
