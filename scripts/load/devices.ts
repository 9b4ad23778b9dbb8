// The devices of a load run, and what they saw.
import { setTimeout as pause } from 'node:timers/promises';
import { SimulatedDevice } from '@thumbwright/simulator';
import type { PrivateAdb } from '../private-adb.ts';

/** A band at the bottom of the sign-in screen where a touch presses nothing. */
const [TOP, ROWS] = [600, 250];

/** One device. Each touch carries in its coordinates the device and the lease that it was meant for. */
export class LoadDevice {
  readonly phone = new SimulatedDevice({ size: { width: 412, height: 916 }, density: 160 });
  touches = 0;
  /** Touches that were meant for another device, or came under another lease than their own. */
  strays = 0;
  /** Leases that began with a finger already down. */
  dirty = 0;
  away = false;
  #serial = '';
  #leases = 0;
  readonly #column: number;
  readonly #server: PrivateAdb;

  constructor(index: number, server: PrivateAdb) {
    this.#column = 50 + index * 3;
    this.#server = server;
  }

  /** Gives its serial. */
  async plugIn(): Promise<string> {
    this.#serial ||= `127.0.0.1:${await this.phone.listen()}`;
    this.phone.faults.state = 'device';
    await this.#server.adb('connect', this.#serial);
    await this.#server.adb('-s', this.#serial, 'wait-for-device');
    return this.#serial;
  }

  async unplugFor(ms: number): Promise<void> {
    this.away = true;
    this.phone.faults.state = 'offline';
    await this.#server.adb('disconnect', this.#serial);
    await pause(ms);
    await this.plugIn();
    this.away = false;
  }

  /** Call it when a client is given the device. It gives the only point that the client may touch. */
  leased(): string {
    this.tally();
    if (this.phone.fingerDown && !this.away) this.dirty++;
    this.#leases++;
    return `px:${this.#column},${this.#row()}`;
  }

  tally(): void {
    for (const event of this.phone.events.splice(0)) {
      if (event.type !== 'touch' || event.action !== 'down') continue;
      this.touches++;
      if (event.x !== this.#column || event.y !== this.#row()) this.strays++;
    }
  }

  #row(): number {
    return TOP + (this.#leases % ROWS);
  }
}
