import type { AdbDevice } from '@thumbwright/adb';
import { asError, Queue, sleep, withDeadline, type ThumbwrightError } from '@thumbwright/core';
import type { Android } from '../android.ts';
import { readIdentity } from '../identity.ts';
import type { Journal } from '../journal/journal.ts';
import { putBack, writeAndCheck } from './put-back.ts';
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
  journal: Journal;
}

const RETRY_MS = 150;

function record(owed: Owed): Promise<void> {
  const { journal, setting, first, ours } = owed;
  return journal.record({ kind: 'setting', id: setting.id, first, ours: [...ours] }, owed);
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
    const { journal } = this.#android.driver(serial);
    return this.#queue.run(async () => {
      const identity = await readIdentity(device, { signal });
      const before = await setting.read(device, signal);
      const [from, to] = [setting.words(before), setting.words(value)];
      const owed = [...this.#owed].find(
        (one) => one.identity === identity && one.setting.name === setting.name,
      ) ?? { identity, serial, setting, first: before, ours: [], journal };
      if (from !== to) {
        // Noted first, since a write that fails may still have had its effect.
        this.#owed.add(owed);
        owed.serial = serial;
        owed.ours.push(to);
        // A phone that came back under another serial has another driver, with its own journal.
        if (owed.journal !== journal) await owed.journal.erase(owed);
        owed.journal = journal;
        await record(owed);
        await writeAndCheck(device, setting, value, signal);
        const hadOthers = owed.ours.length > 1;
        owed.ours = [to];
        if (hadOthers) await record(owed);
      }
      if (keep) await this.#forget(owed);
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
          const wrote = await withDeadline(deadline, async (signal) =>
            putBack(await this.#find(owed, signal), setting, owed, signal),
          );
          await this.#forget(owed);
          return wrote ? [outcome] : [];
        } catch (error) {
          return [{ ...outcome, error: asError(error) }];
        }
      });
      return (await Promise.all(undone)).flat();
    });
  }

  async #forget(owed: Owed): Promise<void> {
    this.#owed.delete(owed);
    await owed.journal.erase(owed);
  }

  async #find({ identity, serial }: Owed, signal: AbortSignal): Promise<AdbDevice> {
    const { adb } = this.#android;
    for (;;) {
      const ready = (await adb.devices(signal)).filter(({ state }) => state === 'device');
      const ids = ready.map(({ id }) => id);
      // Its old serial comes first, so that other devices are asked only if that is not it.
      for (const id of ids.toSorted((a, b) => Number(b === serial) - Number(a === serial))) {
        const found = await readIdentity(adb.device(id), { signal }).catch(() => undefined);
        if (found === identity) return adb.device(id);
      }
      await sleep(RETRY_MS, signal);
    }
  }
}
