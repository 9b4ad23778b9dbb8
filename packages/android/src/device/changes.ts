import type { AdbDevice } from '@thumbwright/adb';
import { asError, Queue, sleep, ThumbwrightError, withDeadline } from '@thumbwright/core';
import type { Android } from '../android.ts';
import { readText } from '../commands.ts';
import { SHARED_SERIAL } from '../merge.ts';
import type { Setting } from './settings.ts';

/** In the words of its setting. */
export interface Changed {
  name: string;
  from: string;
  to: string;
  /** What it goes back to, if it does. */
  backTo?: string;
}

export interface Undone {
  device: string;
  name: string;
  backTo: string;
  error?: ThumbwrightError;
}

interface Owed {
  identity: string;
  /** Where the device was last seen. */
  serial: string;
  setting: Setting;
  first: string;
  /** The words of the values that may be there through us. */
  ours: string[];
}

/** The screen, for one, takes a moment to follow. */
const READ_BACK_TRIES = 15;
const RETRY_MS = 150;

/** Over Wi-Fi a phone comes back under another serial, and another phone may get its old one. */
async function identityOf(device: AdbDevice, signal?: AbortSignal): Promise<string> {
  const hardware = (await readText(device, ['getprop', 'ro.serialno'], { signal })).trim();
  return SHARED_SERIAL.test(hardware) ? `${hardware} at ${device.serial}` : hardware;
}

async function writeAndCheck(
  device: AdbDevice,
  setting: Setting,
  value: string,
  signal?: AbortSignal,
): Promise<void> {
  await setting.write(device, value, signal);
  for (let tries = 1; ; tries++) {
    const now = setting.words(await setting.read(device, signal));
    if (now === setting.words(value)) return;
    if (tries === READ_BACK_TRIES) {
      const cause = `${setting.name} is still ${now}, though Android took the command`;
      const hint = 'The maker or a device policy may have locked it; change it in Settings.';
      throw new ThumbwrightError('COMMAND_FAILED', cause, hint);
    }
    await sleep(RETRY_MS, signal);
  }
}

/** The settings that one client has changed, and what each was at first. */
export class Changes {
  readonly #android: Android;
  readonly #queue = new Queue();
  readonly #owed = new Set<Owed>();

  constructor(android: Android) {
    this.#android = android;
  }

  /** With `keep`, the value stays, and becomes what any later change goes back to. */
  set(
    serial: string,
    setting: Setting,
    value: string,
    { keep, signal }: { keep?: boolean; signal?: AbortSignal } = {},
  ): Promise<Changed> {
    const device = this.#android.adb.device(serial);
    return this.#queue.run(async () => {
      const identity = await identityOf(device, signal);
      const before = await setting.read(device, signal);
      const [from, to] = [setting.words(before), setting.words(value)];
      const owed = [...this.#owed].find(
        (one) => one.identity === identity && one.setting.name === setting.name,
      ) ?? { identity, serial, setting, first: before, ours: [] };
      if (from !== to) {
        // Noted first, since a write that fails may still have had its effect.
        this.#owed.add(owed);
        owed.serial = serial;
        owed.ours.push(to);
        await writeAndCheck(device, setting, value, signal);
        owed.ours = [to];
      }
      if (keep) this.#owed.delete(owed);
      const first = setting.words(owed.first);
      const backTo = this.#owed.has(owed) && first !== to ? first : undefined;
      return { name: setting.name, from, to, backTo };
    }, signal);
  }

  /** Puts back what one device is owed, while it can still be reached. */
  undoOn(serial: string, timeoutMs: number): Promise<Undone[]> {
    return this.#undoEach((owed) => owed.serial === serial, timeoutMs);
  }

  /** Puts everything back. A device that has dropped has until the timeout to return. */
  undoAll(timeoutMs: number): Promise<Undone[]> {
    return this.#undoEach(() => true, timeoutMs);
  }

  #undoEach(chosen: (owed: Owed) => boolean, timeoutMs: number): Promise<Undone[]> {
    return this.#queue.run(async () => {
      const undone = [...this.#owed].filter(chosen).map(async (owed): Promise<Undone[]> => {
        const { serial, setting, first } = owed;
        const outcome = { device: serial, name: setting.name, backTo: setting.words(first) };
        try {
          const deadline = { what: serial, timeoutMs };
          const wrote = await withDeadline(deadline, (signal) => this.#undo(owed, signal));
          this.#owed.delete(owed);
          return wrote ? [outcome] : [];
        } catch (error) {
          return [{ ...outcome, error: asError(error) }];
        }
      });
      return (await Promise.all(undone)).flat();
    });
  }

  /** False when the value is not ours, because it never took or someone has changed it since. */
  async #undo(owed: Owed, signal: AbortSignal): Promise<boolean> {
    const { setting, first, ours } = owed;
    const device = await this.#find(owed, signal);
    const now = await setting.read(device, signal);
    if (now === first || !ours.includes(setting.words(now))) return false;
    await writeAndCheck(device, setting, first, signal);
    return true;
  }

  async #find({ identity, serial }: Owed, signal: AbortSignal): Promise<AdbDevice> {
    const { adb } = this.#android;
    for (;;) {
      const ready = (await adb.devices(signal)).filter(({ state }) => state === 'device');
      const ids = ready.map(({ id }) => id);
      // Its old serial comes first, so that other devices are asked only if that is not it.
      for (const id of ids.toSorted((a, b) => Number(b === serial) - Number(a === serial))) {
        const found = await identityOf(adb.device(id), signal).catch(() => undefined);
        if (found === identity) return adb.device(id);
      }
      await sleep(RETRY_MS, signal);
    }
  }
}
