import { join } from 'node:path';
import type { Android } from '@thumbwright/android';
import {
  badArgument,
  Queue,
  quote,
  throwIfAborted,
  ThumbwrightError,
  unsupported,
  withScope,
  type DeviceEntry,
  type Driver,
} from '@thumbwright/core';
import { Device, MeteredVision, type IdSource } from '@thumbwright/device';
import { Secrets } from '@thumbwright/policy';
import type { Policy } from '../gate/policy.ts';
import type { Permit } from '../leases/lease.ts';
import type { Finished } from '../report.ts';
import type { Turns } from '../sharing/turns.ts';
import { artifactsIn, type Artifacts } from './artifacts.ts';
import { sharedCounter } from './counter.ts';
import { Jobs, type Job } from './jobs.ts';
import { LeasedDevices } from './leased-devices.ts';
import type { DriverOptions, SessionOptions, SessionSettings } from './options.ts';
import { PublishedElements } from './published-elements.ts';
import {
  emptySession,
  isSavedSession,
  SAVED_VERSION,
  type DeviceState,
  type SavedSession,
} from './saved.ts';
import { Trace } from './trace.ts';

/** A device for the length of one call. Only a device on adb has a permit, which the caller ends. */
export interface AcquiredDevice {
  device: Device;
  android: () => Promise<Android>;
  permit?: Permit;
}

/** `driver` is there for a device that is ready, and `use` says who has it. */
export type ListedDevice = DeviceEntry & { driver?: Driver; use?: string };

/** Numbers the drivers of this process, since a suite opens several of a kind at once. */
let driversOpened = 0;

/** Everything that one client owns: its devices, refs, captures, trace, jobs and warnings. */
export class Session {
  readonly id: string;
  readonly options: SessionOptions;
  readonly settings: SessionSettings;
  readonly policy: Policy;
  readonly leased: LeasedDevices;
  readonly artifacts: Artifacts;
  readonly trace: Trace;
  readonly published: PublishedElements;
  readonly jobs: Jobs;
  /** Absent without a vision provider. */
  readonly vision?: MeteredVision;
  /** What its trace must not hold. They are never saved. */
  readonly secrets = new Secrets();
  /** What its MCP client calls itself. */
  client: string | undefined;
  /** Overrides the `heal` setting for this client. */
  heal: boolean | undefined;
  /** From `start_session`. It outlasts an idle lease, so that a late call cannot go elsewhere. */
  chosenDevice: string | undefined;
  readonly #counters: Record<'e' | 'f' | 'j', IdSource>;
  readonly #states: Map<string, DeviceState>;
  /** Browsers and hubs' sessions. They belong to this session alone, and need no lease. */
  readonly #owned = new Map<string, Device>();
  readonly #warnings = new Map<string, { text: string; device?: string }>();
  /** Acquiring devices in the order of the calls is what keeps their input in that order. */
  readonly #acquiring = new Queue();
  readonly #running = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();
  /** The device that was last used because it was the only one. */
  #implied: string | undefined;
  /** Used when no device is named or set, for as long as it is attached. */
  #preferred: string | undefined;

  constructor(options: SessionOptions) {
    const { settings, saved, vision, onStorageError } = options;
    const old = isSavedSession(saved) ? saved : emptySession();
    this.id = old.id;
    this.options = options;
    this.settings = settings;
    this.policy = options.policy;
    this.#states = new Map(old.devices);
    this.jobs = new Jobs(old.jobs);
    this.heal = typeof old.heal === 'boolean' ? old.heal : undefined;
    this.#preferred = typeof old.preferred === 'string' ? old.preferred : undefined;
    const counter = (name: string): IdSource =>
      sharedCounter(join(settings.home, 'ids', name), onStorageError);
    this.#counters = { e: counter('refs'), f: counter('frames'), j: counter('jobs') };
    this.artifacts = artifactsIn(settings, this.id);
    const tracePath = join(settings.home, 'traces', `${this.id}.jsonl`);
    this.trace = new Trace(tracePath, settings.tracesMaxMb * 1024 * 1024, onStorageError);
    this.published = new PublishedElements(settings.home);
    const save = async ({ data }: { data: Uint8Array }): Promise<string> =>
      (await this.artifacts.save(`${this.nextId('f')}.jpg`, data)).path;
    this.vision = vision && new MeteredVision({ ...vision, session: this.id, save });
    this.leased = new LeasedDevices({
      ...options,
      open: (driver) => this.#deviceOn(driver),
      warn: (text, device) => this.warn(text, device),
    });
  }

  /** Whether a finger or a key is down on any device. */
  get holding(): boolean {
    return [...this.leased.open, ...this.#owned.values()].some(({ holding }) => holding);
  }

  /** A new name for a frame (`f3`) or a job (`j1`). */
  nextId(kind: 'f' | 'j'): string {
    return kind + this.#counters[kind](1);
  }

  stateOf(device: string): DeviceState {
    const state = this.#states.get(device) ?? { memory: { scopes: [], frames: [] }, shown: {} };
    this.#states.set(device, state);
    return state;
  }

  /** What happened since the last reply. A warning about any device but `current` starts with its id. */
  takeWarnings(current?: string): string[] {
    const warnings = [...this.#warnings.values()];
    this.#warnings.clear();
    return warnings.map(({ text, device }) =>
      device === undefined || device === current ? text : `${device}: ${text}`,
    );
  }

  /** Starts work that `close` cancels and waits for. */
  start(work: (signal: AbortSignal) => Promise<Finished>): Job {
    const cancel = new AbortController();
    const result = withScope([cancel.signal, this.#closing.signal], work);
    const forget = (): boolean => this.#running.delete(result);
    this.#running.add(result);
    result.then(forget, forget);
    return { result, cancel: () => cancel.abort() };
  }

  async listDevices(signal: AbortSignal): Promise<ListedDevice[]> {
    const owned = [...this.#owned].map(([id, { driver }]) => ({ id, state: 'device', driver }));
    const android = await this.options.android();
    const entries = await android.list(signal).catch((error: unknown) => {
      // Someone who drives only a browser may have no adb.
      if (owned.length === 0) throw error;
      return [];
    });
    const phones = entries
      .filter(({ id }) => this.options.devices?.includes(id) ?? true)
      .map((entry) => ({
        ...entry,
        driver: entry.state === 'device' ? android.driver(entry.id) : undefined,
        use: this.leased.describeLease(entry.id),
      }));
    return [...phones, ...owned];
  }

  /**
   * The device for one call: the named one, or else the session's. A call that `acts` leases it.
   * It first waits for its turn, which it adds to `turns` for the caller to end.
   */
  acquire(
    named: string | undefined,
    acts: boolean,
    signal: AbortSignal,
    turns?: Turns,
  ): Promise<AcquiredDevice> {
    return this.#acquiring.run(async () => {
      const wanted =
        named ??
        this.chosenDevice ??
        this.settings.device ??
        (await this.#preferredIfAttached(signal));
      const owned = this.#owned.get(wanted ?? '');
      if (owned) return { device: owned, android: () => Promise.reject(notAndroid(owned.driver)) };
      const { android, devices } = this.options;
      const id = await (await android()).select(wanted, signal, devices);
      throwIfAborted(signal);
      if (wanted === undefined) this.#checkImplied(id);
      const sharing = this.options.sharing?.();
      if (sharing && turns?.has(id) === false) turns.set(id, await sharing.takeTurn(id, signal));
      return { ...(await this.leased.admit(id, acts, signal)), android };
    }, signal);
  }

  /** Sends the calls that name no device to this one. False if the settings name another. */
  prefer(id: string): boolean {
    this.#preferred = id;
    if (this.chosenDevice !== undefined) this.chosenDevice = id;
    return (this.chosenDevice ?? this.settings.device ?? id) === id;
  }

  /** For a device that this session has shut down, so that its absence is no surprise. */
  forget(id: string): void {
    if (this.#preferred === id) this.#preferred = undefined;
    if (this.#implied === id) this.#implied = undefined;
    if (this.chosenDevice === id) this.chosenDevice = undefined;
  }

  /** Opens a browser or a hub's session, and returns its id as a device. */
  async openDriver(
    name: string,
    target: Pick<DriverOptions, 'url' | 'capabilities'>,
    signal: AbortSignal,
  ): Promise<string> {
    const { drivers } = this.options;
    const open = new Map(Object.entries(drivers)).get(name);
    if (!open) {
      const hint = `Use one of: ${['android', ...Object.keys(drivers)].join(', ')}.`;
      throw badArgument(`there is no driver ${quote(name, 40)}`, hint);
    }
    const { browser, chromedriver, env } = this.settings;
    const id = `${name}-${++driversOpened}`;
    const driver = await open({ ...target, id, browser, chromedriver, env, signal });
    if (signal.aborted) await driver.close();
    throwIfAborted(signal);
    this.#owned.set(driver.id, this.#deviceOn(driver));
    return driver.id;
  }

  async closeDriver(id: string): Promise<void> {
    const device = this.#owned.get(id);
    this.#owned.delete(id);
    await device?.close();
  }

  /** Ends every lease and closes every driver that it opened. Returns their ids. */
  async releaseDevices(): Promise<string[]> {
    this.chosenDevice = undefined;
    const owned = [...this.#owned.keys()];
    const [leased] = await Promise.all([
      this.leased.releaseAll(),
      Promise.allSettled(owned.map((id) => this.closeDriver(id))),
    ]);
    return [...leased, ...owned];
  }

  /** Cancels what is running, lifts every finger, undoes its changes and writes out the trace. */
  async close(): Promise<void> {
    this.#closing.abort(new ThumbwrightError('CANCELLED', 'the session ended', 'Connect again.'));
    await Promise.allSettled(this.#running);
    await this.releaseDevices();
    await this.leased.close();
    await this.trace.close();
    this.options.onClosed();
  }

  toJSON(): SavedSession {
    const { id, jobs, heal } = this;
    return {
      version: SAVED_VERSION,
      id,
      devices: [...this.#states],
      jobs: jobs.ids,
      heal,
      preferred: this.#preferred,
    };
  }

  /** The text goes into the next reply. */
  warn(text: string, device?: string): void {
    this.#warnings.set(`${device} ${text}`, { text, device });
  }

  #deviceOn(driver: Driver): Device {
    const { templates, idleTimeoutMs, touchIdleMs } = this.settings;
    return new Device(driver, {
      templates,
      idleTimeoutMs,
      touchIdleMs,
      ocr: this.options.ocr,
      controls: this.options.controls,
      vision: this.vision,
      memory: this.stateOf(driver.id).memory,
      ids: this.#counters.e,
      locateFile: (path) => this.policy.hostRoot.locate(path),
      onWarning: (text) => this.warn(text, driver.id),
    });
  }

  async #preferredIfAttached(signal: AbortSignal): Promise<string | undefined> {
    const preferred = this.#preferred;
    if (preferred === undefined) return undefined;
    const attached = await (await this.options.android()).list(signal);
    if (attached.some(({ id }) => id === preferred)) return preferred;
    this.#implied = preferred;
    return (this.#preferred = undefined);
  }

  /** When one phone is swapped for another, a call that was meant for the first must not reach the second. */
  #checkImplied(id: string): void {
    const before = this.#implied;
    this.#implied = id;
    if (before === undefined || before === id) return;
    const cause = `${before} has gone, and the only device now is ${id}`;
    throw new ThumbwrightError('NO_DEVICE', cause, `Call again to use ${id}.`);
  }
}

function notAndroid({ id, backend }: Driver): ThumbwrightError {
  const cause = `this tool needs a device on adb, and ${quote(id, 80)} is driven by ${backend}`;
  return unsupported(cause, 'Use the tools that see, tap and type.');
}
