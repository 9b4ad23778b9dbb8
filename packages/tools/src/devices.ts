import type { Android } from '@thumbwright/android';
import { Queue, throwIfAborted, ThumbwrightError } from '@thumbwright/core';
import { Device, type DeviceOptions } from '@thumbwright/device';
import type { Session } from '@thumbwright/session';

export interface DevicesOptions {
  /** Called on first use, so that listing the tools touches no adb server. */
  android: () => Promise<Android>;
  /** For calls that name none. */
  defaultDevice?: string;
  deviceOptions: Omit<DeviceOptions, 'memory' | 'ids' | 'onClose'>;
}

/** The devices that one session has open. */
export class Devices {
  readonly #options: DevicesOptions;
  readonly #session: Pick<Session, 'device' | 'refIds'>;
  readonly #open = new Map<string, Device>();
  // Choosing in the order of the calls is what keeps their input in that order.
  readonly #choosing = new Queue();
  #implied: string | undefined;

  constructor(session: Pick<Session, 'device' | 'refIds'>, options: DevicesOptions) {
    this.#session = session;
    this.#options = options;
  }

  get all(): Device[] {
    return [...this.#open.values()];
  }

  get(named: string | undefined, signal: AbortSignal): Promise<Device> {
    return this.#choosing.run(async () => {
      const android = await this.#options.android();
      const wanted = named ?? this.#options.defaultDevice;
      const id = await android.select(wanted, signal);
      throwIfAborted(signal);
      if (wanted === undefined) this.#checkImplied(id);
      const { memory } = this.#session.device(id);
      const options = { ...this.#options.deviceOptions, memory, ids: this.#session.refIds };
      const device = this.#open.get(id) ?? new Device(android.driver(id), options);
      this.#open.set(id, device);
      return device;
    }, signal);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.all.map((device) => device.close()));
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
