import type { AdbDevice } from '@thumbwright/adb';
import { asError, Queue, sleep, withDeadline } from '@thumbwright/core';
import type { Android } from '../android.ts';
import { readIdentity } from '../device-info.ts';
import type { Journal } from '../journal/journal.ts';
import type { Changed } from './condition.ts';
import { undoLeftInPlace } from './left-in-place.ts';
import { restoreSetting, undoneOf, writeAndCheck, type Undone } from './restore.ts';
import { groupOf, type Setting } from './settings.ts';

interface PendingRestore {
  identity: string;
  /** Where the device was last seen. */
  serial: string;
  setting: Setting;
  first: string;
  /** The values, in words, that this client may have left on the device. */
  ours: string[];
  journal: Journal;
  /** When it was first changed, in milliseconds since 1970. */
  at: number;
}

type Filter = (setting: Setting) => boolean;

const RETRY_MS = 150;

function record(pending: PendingRestore): Promise<void> {
  const { journal, setting, first, ours } = pending;
  const { id, group } = setting;
  return journal.record({ kind: 'setting', id, group, first, ours: [...ours] }, pending);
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
      ) ?? { identity, serial, setting, first: before, ours: [], journal, at: Date.now() };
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

  /** Runs `work` with the value that this client has given a setting, if any. No change overlaps it. */
  withValue(
    serial: string,
    { name }: Setting,
    work: (described: string) => Promise<unknown>,
  ): Promise<void> {
    return this.#queue.run(async () => {
      const pending = this.#on(serial).find(({ setting }) => setting.name === name);
      const value = pending?.ours.at(-1);
      if (value !== undefined) await work(value);
    });
  }

  /** The settings of one device that are still to be restored, in the order of their first change. */
  pendingOn(serial: string): Setting[] {
    return this.#on(serial).map(({ setting }) => setting);
  }

  /** Those of `pendingOn` that have not been set to their first value again. */
  differingOn(serial: string): Setting[] {
    return this.#on(serial)
      .filter(({ setting, first, ours }) => ours.at(-1) !== setting.describe(first))
      .map(({ setting }) => setting);
  }

  /** Restores the settings of one device. If it has disconnected, it has until the timeout to return. */
  undoOn(serial: string, timeoutMs: number, only: Filter = () => true): Promise<Undone[]> {
    return this.#queue.run(async () => {
      const groups = new Map<string, PendingRestore[]>();
      for (const pending of this.#on(serial).filter(({ setting }) => only(setting))) {
        const group = groupOf(pending.setting);
        groups.set(group, [pending, ...(groups.get(group) ?? [])]);
      }
      if (groups.size === 0) return [];
      // What a command has set on top of ours would later go back to our value, and stay there.
      const isOnTop = (setting: Setting, at: number): boolean =>
        groups.get(groupOf(setting))?.some((pending) => pending.at < at) ?? false;
      await undoLeftInPlace(this.#android, serial, timeoutMs, isOnTop).catch(() => undefined);
      const undone = [...groups.values()].map((group) => this.#undoInTurn(group, timeoutMs));
      return (await Promise.all(undone)).flat();
    });
  }

  /** Like `undoOn`, and also restores what other processes left in place with `leaveUntil`. */
  async reset(serial: string, timeoutMs: number, only: Filter = () => true): Promise<Undone[]> {
    const undone = await this.undoOn(serial, timeoutMs, only);
    undone.push(...(await undoLeftInPlace(this.#android, serial, timeoutMs, only)));
    // A setting that was changed several times is reported once, with the value that it ended at.
    return undone.filter(
      ({ name, error }, at) => error ?? undone.findLastIndex((one) => one.name === name) === at,
    );
  }

  /**
   * Hands the changes over to the journal, for `reset` or for the first process after `until` to
   * undo. False if it could not take them all.
   */
  leaveUntil(serial: string, until: number): Promise<boolean> {
    return this.#queue.run(async () => {
      for (const pending of this.#on(serial)) {
        if (await pending.journal.leaveUntil(pending, until)) this.#pending.delete(pending);
      }
      return this.#on(serial).length === 0;
    });
  }

  #on(serial: string): PendingRestore[] {
    return [...this.#pending].filter((pending) => pending.serial === serial);
  }

  /** After a failure the rest stay as they are, since another try at that setting may need them. */
  async #undoInTurn(group: PendingRestore[], timeoutMs: number): Promise<Undone[]> {
    const undone: Undone[] = [];
    const left = [...group];
    try {
      await withDeadline({ what: group[0]?.serial ?? '', timeoutMs }, async (signal) => {
        for (const pending of group) {
          const device = await this.#find(pending, signal);
          const wrote = await restoreSetting(device, pending.setting, pending, signal);
          await this.#discard(pending);
          left.shift();
          if (wrote) undone.push(undoneOf(pending));
        }
      });
      return undone;
    } catch (error) {
      return [...undone, ...left.map((one) => ({ ...undoneOf(one), error: asError(error) }))];
    }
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
