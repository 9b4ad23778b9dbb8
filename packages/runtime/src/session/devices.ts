import type { Android } from '@thumbwright/android';
import {
  Queue,
  quote,
  throwIfAborted,
  ThumbwrightError,
  withScope,
  type DeviceEntry,
  type Driver,
} from '@thumbwright/core';
import { Device, type DeviceOptions } from '@thumbwright/device';
import type { Holder, Use } from '../leases/lease.ts';
import type { Leases } from '../leases/leases.ts';
import type { Session } from './session.ts';

/** A process that is told to end has five seconds, of which its own settings may take three. */
const LAST_RECOVERY_MS = 1000;

/** Opens a target that is not on adb. */
export type Opener = (
  target: {
    url?: string;
    capabilities?: Record<string, unknown>;
    /** Only on a rig, whose clients are not trusted. It throws for a url that is not allowed. */
    checkUrl?: (url: string) => void;
  },
  signal: AbortSignal,
) => Promise<Driver>;

/** A session's place among the others. */
export interface Sharing {
  leases: Leases;
  name: string;
  /**
   * `client` is one of many in this process, and `operator` a person among them. `alone` has the
   * process to itself, so an idle lease only lets other processes in, and undoes nothing.
   */
  role: 'client' | 'operator' | 'alone';
  /** The only devices that it may know of. */
  devices?: readonly string[];
}

export interface DevicesOptions {
  /** Called on first use, so that listing the tools touches no adb server. */
  android: () => Promise<Android>;
  /** For calls that name none. */
  defaultDevice?: string;
  deviceOptions: Omit<DeviceOptions, 'memory' | 'ids' | 'onClose'>;
  sharing: Sharing;
  /** By the name that `start_session` takes as `driver`. */
  openers?: Readonly<Record<string, Opener>>;
  /** Whether to undo now what a killed process left on a device. Default: yes. */
  mayRecover?: (device: string) => Promise<boolean>;
}

/** A device for the length of one call. */
export interface Taken {
  device: Device;
  android: () => Promise<Android>;
  use?: Use;
}

/** `driver` is there for a device that is ready, and `use` for one that someone has. */
export type Attached = DeviceEntry & { driver?: Driver; use?: string };

/** The devices that one session has open. */
export class Devices implements Holder {
  readonly sharing: Sharing;
  readonly openers: Readonly<Record<string, Opener>>;
  readonly #options: DevicesOptions;
  readonly #session: Pick<Session, 'device' | 'refIds'>;
  readonly #phones = new Map<string, Device>();
  /** What the openers gave. These belong to this session alone, and need no lease. */
  readonly #targets = new Map<string, Device>();
  /** Closed while a finger could not be lifted. */
  readonly #unlifted = new Map<string, Device>();
  readonly #onRelease: ((device: string) => Promise<boolean>)[] = [];
  readonly #notices: string[] = [];
  // Choosing in the order of the calls is what keeps their input in that order.
  readonly #choosing = new Queue();
  #implied: string | undefined;
  /** From `start_session`. It outlasts an idle lease, so that a late call cannot go elsewhere. */
  #chosen: string | undefined;

  constructor(session: Pick<Session, 'device' | 'refIds'>, options: DevicesOptions) {
    this.#session = session;
    this.#options = options;
    this.sharing = options.sharing;
    this.openers = options.openers ?? {};
    this.sharing.leases.join(this);
  }

  get name(): string {
    return this.sharing.name;
  }

  get operator(): boolean {
    return this.sharing.role === 'operator';
  }

  get all(): Device[] {
    return [...this.#phones.values(), ...this.#targets.values()];
  }

  takeNotices(): string[] {
    return this.#notices.splice(0);
  }

  async list(signal: AbortSignal): Promise<Attached[]> {
    const targets = [...this.#targets].map(([id, { driver }]) => ({ id, state: 'device', driver }));
    const android = await this.#options.android();
    const entries = await android.list(signal).catch((error: unknown) => {
      // Someone who drives only a browser may have no adb.
      if (targets.length === 0) throw error;
      return [];
    });
    const phones = entries
      .filter(({ id }) => this.sharing.devices?.includes(id) ?? true)
      .map((entry) => ({
        ...entry,
        driver: entry.state === 'device' ? android.driver(entry.id) : undefined,
        use: this.#useOf(entry.id),
      }));
    return [...phones, ...targets];
  }

  /** A call that `acts` on a free device leases it. The caller ends the `use`. */
  take(named: string | undefined, acts: boolean, signal: AbortSignal): Promise<Taken> {
    return this.#choosing.run(async () => {
      const wanted = named ?? this.#chosen ?? this.#options.defaultDevice;
      const target = this.#targets.get(wanted ?? '');
      if (target) return { device: target, android: () => Promise.reject(notAndroid(target)) };
      const android = await this.#options.android();
      const id = await android.select(wanted, signal, this.sharing.devices);
      throwIfAborted(signal);
      if (wanted === undefined) this.#checkImplied(id);
      const use = await this.sharing.leases.use(this, id, acts, signal);
      // Reads too: a font scale that went back at the first tap would move what had just been seen.
      await withScope([signal, use.signal], (scoped) => this.recover(id, scoped)).catch(
        (error: unknown) => {
          use.done();
          throw error;
        },
      );
      if (acts && this.#unlifted.has(id)) await this.#liftLeftovers(id);
      const device = this.#phones.get(id) ?? this.#wrap(android.driver(id));
      this.#phones.set(id, device);
      return { device, use, android: this.#options.android };
    }, signal);
  }

  /** Undoes what a killed process left on a device on adb. The device's next notices say what that was. */
  async recover(id: string, signal: AbortSignal): Promise<void> {
    const { android, mayRecover } = this.#options;
    await (await android()).driver(id).recover(signal, mayRecover && (() => mayRecover(id)));
  }

  /** Makes it the device of calls that name none. */
  choose(id: string | undefined): void {
    this.#chosen = id;
  }

  get chosen(): string | undefined {
    return this.#chosen;
  }

  /** Closes one target, and leaves the rest of the session as it is. */
  async drop(id: string): Promise<void> {
    const target = this.#targets.get(id);
    this.#targets.delete(id);
    await target?.close();
  }

  async adopt(driver: Driver): Promise<void> {
    await this.#targets.get(driver.id)?.close();
    this.#targets.set(driver.id, this.#wrap(driver));
  }

  /** `undo` runs after a device has been closed. It gives false while the device is still owed something. */
  onRelease(undo: (device: string) => Promise<boolean>): void {
    this.#onRelease.push(undo);
  }

  /** Ends every lease and closes every target. Gives their ids. */
  async end(): Promise<string[]> {
    this.#chosen = undefined;
    return this.#release();
  }

  async close(): Promise<void> {
    await this.#release();
    await this.sharing.leases.leave(this);
    // Others may be using the drivers of those that it never leased.
    const unleased = [...this.#phones].map(async ([id, device]) => {
      if (this.operator && !this.sharing.leases.holderOf(id)) await device.releaseAll();
      await device.close({ keepDriver: true });
      await this.#undo(id);
    });
    await Promise.allSettled(unleased);
  }

  async letGo(id: string): Promise<void> {
    const device = this.#phones.get(id);
    const holder = this.sharing.leases.holderOf(id);
    // Keys are the driver's, so one who only reads must leave them alone.
    if (!device || (!this.operator && holder !== this)) return;
    const held = device.heldFingers.length + (device.driver.held?.length ?? 0) > 0;
    await device.releaseAll();
    if (held) this.#notices.push(`what was held on ${id} was lifted, as it changed hands`);
  }

  async cleanUp(id: string, why: 'ended' | 'idle'): Promise<boolean> {
    const device = this.#phones.get(id);
    await this.#liftLeftovers(id);
    if (why === 'idle' && this.sharing.role === 'alone') {
      await device?.releaseAll();
      return true;
    }
    if (why === 'idle') {
      this.#notices.push(`the lease on ${id} had ended while idle; others may have used it since`);
    }
    this.#phones.delete(id);
    if (device && !(await device.releaseAll())) this.#unlifted.set(id, device);
    // Closing the driver stops its streams.
    await device?.close();
    return (await this.#undo(id)) && !this.#unlifted.has(id);
  }

  async #liftLeftovers(id: string): Promise<void> {
    if (await this.#unlifted.get(id)?.releaseAll()) this.#unlifted.delete(id);
  }

  async #undo(id: string): Promise<boolean> {
    // A process may have changed our settings further, and been killed, since our last call.
    if (this.#onRelease.length > 0) {
      await this.recover(id, AbortSignal.timeout(LAST_RECOVERY_MS)).catch(() => undefined);
    }
    return (await Promise.all(this.#onRelease.map((undo) => undo(id)))).every(Boolean);
  }

  async #release(): Promise<string[]> {
    const { leases, role } = this.sharing;
    const targets = [...this.#targets];
    this.#targets.clear();
    const lapsed =
      role === 'alone' ? [...this.#phones.keys()].filter((id) => !leases.holderOf(id)) : [];
    const [leased] = await Promise.all([
      leases.end(this),
      Promise.allSettled(targets.map(([, target]) => target.close())),
      Promise.allSettled(lapsed.map((id) => this.cleanUp(id, 'ended'))),
    ]);
    return [...leased, ...targets.map(([id]) => id)];
  }

  #wrap(driver: Driver): Device {
    const { memory } = this.#session.device(driver.id);
    return new Device(driver, {
      ...this.#options.deviceOptions,
      memory,
      ids: this.#session.refIds,
    });
  }

  #useOf(id: string): string | undefined {
    const { leases, role } = this.sharing;
    const lease = leases.list().find(({ device }) => device === id);
    if (!lease || role === 'alone') return undefined;
    const { holder, operator, waiting } = lease;
    return [
      leases.holderOf(id) === this ? 'yours' : holder !== undefined && `held by ${quote(holder)}`,
      operator !== undefined && `taken over by ${quote(operator)}`,
      waiting > 0 && `${waiting} waiting`,
    ]
      .filter(Boolean)
      .join(', ');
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

function notAndroid({ driver }: Device): ThumbwrightError {
  const cause = `this tool needs a device on adb, and ${quote(driver.id, 80)} is driven by ${driver.backend}`;
  return new ThumbwrightError('UNSUPPORTED', cause, 'Use the tools that see, tap and type.', {
    delivery: 'not_sent',
  });
}
