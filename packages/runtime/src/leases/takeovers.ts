import { hasCode } from '@thumbwright/core';
import { lockDevice, occupantOf, socketFor } from './device-lock.ts';
import { takenOver } from './lease.ts';

/** Lets a person at a console stop the input of agents in other processes on this machine. */
export class Takeovers {
  readonly #lockKeyOf: (device: string) => Promise<string>;

  /** `lockKeyOf` names a device alike in every process. */
  constructor(lockKeyOf: (device: string) => Promise<string>) {
    this.#lockKeyOf = lockKeyOf;
  }

  /** Returns the function that removes the mark. The mark also ends with the process. */
  async mark(device: string, operator: string): Promise<() => Promise<void>> {
    const occupant = { name: operator, freeInMs: 0 };
    try {
      return await lockDevice(device, await this.#socket(device), () => occupant);
    } catch (error) {
      if (hasCode(error, 'DEVICE_BUSY')) await this.refuseIfMarked(device);
      throw error;
    }
  }

  async refuseIfMarked(device: string): Promise<void> {
    const operator = await occupantOf(await this.#socket(device));
    if (operator) throw takenOver(device, operator.name);
  }

  async #socket(device: string): Promise<string> {
    return socketFor(`taken over ${await this.#lockKeyOf(device)}`);
  }
}
