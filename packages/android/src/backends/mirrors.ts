import { findAdb, type AdbClient, type AdbOptions } from '@thumbwright/adb';
import { hasCode } from '@thumbwright/core';
import type { Mirror } from '@thumbwright/scrcpy';
import type { BackendOptions } from './backends.ts';

/** scrcpy's own windows, one for each display of a device. */
export class Mirrors {
  readonly #adb: AdbClient;
  readonly #options: AdbOptions & BackendOptions;
  readonly #open = new Map<string, Mirror>();

  constructor(adb: AdbClient, options: AdbOptions & BackendOptions) {
    this.#adb = adb;
    this.#options = options;
  }

  /** Opens a display's window. False if it is open already. */
  async start(
    serial: string,
    display: number,
    maxSize?: number,
    signal?: AbortSignal,
  ): Promise<boolean> {
    const key = `${display} ${serial}`;
    if (this.#open.has(key)) return false;
    const { scrcpy: path, env } = this.#options;
    const { findScrcpy, startMirror } = await import('@thumbwright/scrcpy');
    const { program } = await findScrcpy({ path, env });
    const where = { address: this.#adb.address, adbPath: this.#ownAdb(), env };
    const mirror = await startMirror({ program, serial, display, maxSize, ...where, signal });
    this.#open.set(key, mirror);
    void mirror.closed.then(() => this.#open.get(key) === mirror && this.#open.delete(key));
    return true;
  }

  /** Closes a display's window. False if it was not open. */
  async stop(serial: string, display: number): Promise<boolean> {
    const key = `${display} ${serial}`;
    const mirror = this.#open.get(key);
    this.#open.delete(key);
    await mirror?.stop();
    return mirror !== undefined;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map((mirror) => mirror.stop()));
  }

  /** scrcpy ships an adb of its own on some systems, and uses that if we have none. */
  #ownAdb(): string | undefined {
    try {
      return findAdb(this.#options);
    } catch (error) {
      if (hasCode(error, 'ADB_NOT_FOUND')) return undefined;
      throw error;
    }
  }
}
