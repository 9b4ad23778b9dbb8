import type { AdbDevice } from '@thumbwright/adb';
import { asError, Queue, sleep, withDeadline, type ThumbwrightError } from '@thumbwright/core';
import type { Android } from '../android.ts';
import { readIdentity } from '../device-info.ts';
import type { Journal } from '../journal/journal.ts';
import { restoreSetting, writeAndCheck } from './restore.ts';
import type { Setting } from './settings.ts';

/** A change of one setting. The values are as `Setting.words` gives them. */
export interface Changed {
  name: string;
  from: string;
  to: string;
  /** The value that will be restored, if any. */
  backTo?: string;
}

export interface Undone {
  device: string;
  name: string;
  backTo: string;
  error?: ThumbwrightError;
}

interface PendingRestore {
  identity: string;
  /** Where the device was last seen. */
  serial: string;
  setting: Setting;
  first: string;
  /** The values, in words, that this client may have left on the device. */
  ours: string[];
  journal: Journal;
}

const RETRY_MS = 150;

function record(pending: PendingRestore): Promise<void> {
  const { journal, setting, first, ours } = pending;
  return journal.record({ kind: 'setting', id: setting.id, first, ours: [...ours] }, pending);
}

/** The settings that one client has changed, and what each was at first. */
export class SettingChanges {
  readonly #android: Android;
  readonly #queue = new Queue();
  readonly #pending = new Set<PendingRestore>();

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
      const [from, to] = [setting.describe(before), setting.describe(value)];
      const pending = [...this.#pending].find(
        (one) => one.identity === identity && one.setting.name === setting.name,
      ) ?? { identity, serial, setting, first: before, ours: [], journal };
      if (from !== to) {
        // The change is recorded first, since a write that fails may still have had its effect.
        this.#pending.add(pending);
        pending.serial = serial;
        pending.ours.push(to);
        // A phone that came back under another serial has another driver, with its own journal.
        if (pending.journal !== journal) await pending.journal.erase(pending);
        pending.journal = journal;
        await record(pending);
        await writeAndCheck(device, setting, value, signal);
        const hadOthers = pending.ours.length > 1;
        pending.ours = [to];
        if (hadOthers) await record(pending);
      }
      if (keep) await this.#discard(pending);
      const first = setting.describe(pending.first);
      const backTo = this.#pending.has(pending) && first !== to ? first : undefined;
      return { name: setting.name, from, to, backTo };
    }, signal);
  }

  /** Restores the settings of one device. If it has disconnected, it has until the timeout to return. */
  undoOn(serial: string, timeoutMs: number): Promise<Undone[]> {
    return this.#queue.run(async () => {
      const own = [...this.#pending].filter((pending) => pending.serial === serial);
      const undone = own.map(async (pending): Promise<Undone[]> => {
        const { setting, first } = pending;
        const outcome = { device: serial, name: setting.name, backTo: setting.describe(first) };
        try {
          const deadline = { what: serial, timeoutMs };
          const wrote = await withDeadline(deadline, async (signal) =>
            restoreSetting(await this.#find(pending, signal), setting, pending, signal),
          );
          await this.#discard(pending);
          return wrote ? [outcome] : [];
        } catch (error) {
          return [{ ...outcome, error: asError(error) }];
        }
      });
      return (await Promise.all(undone)).flat();
    });
  }

  async #discard(pending: PendingRestore): Promise<void> {
    this.#pending.delete(pending);
    await pending.journal.erase(pending);
  }

  async #find({ identity, serial }: PendingRestore, signal: AbortSignal): Promise<AdbDevice> {
    const { adb } = this.#android;
    for (;;) {
      const ready = (await adb.devices(signal)).filter(({ state }) => state === 'device');
      const ids = ready.map(({ id }) => id);
      // The old serial comes first, so that other devices are asked only if it is not the one.
      for (const id of ids.toSorted((a, b) => Number(b === serial) - Number(a === serial))) {
        const found = await readIdentity(adb.device(id), { signal }).catch(() => undefined);
        if (found === identity) return adb.device(id);
      }
      await sleep(RETRY_MS, signal);
    }
  }
}
