import {
  abortable,
  hasCode,
  Queue,
  quote,
  throwIfAborted,
  ThumbwrightError,
} from '@thumbwright/core';
import { Calls } from './calls.ts';
import {
  busy,
  takenOver,
  type Holder,
  type Lease,
  type LeaseInfo,
  type Occupant,
  type Permit,
} from './lease.ts';

const POLL_MS = 250;
/** A device that is there and still cannot be cleaned up must not be tried for ever. */
const CLEAN_UP_TRIES = 5;

export interface LeasesOptions {
  /** A lease ends when its holder has made no call on the device for this long. */
  idleMs: number;
  /** Keeps other processes off the device, or throws DEVICE_BUSY. Returns the function that unlocks it. */
  lock(device: string, occupant: () => Occupant): Promise<() => Promise<void>>;
  /** Throws DEVICE_TAKEN_OVER while a person in another process has the device. */
  refuseIfTakenOver?(device: string): Promise<void>;
  /** The devices that are attached and usable. */
  ready(): Promise<string[]>;
}

interface Waiter {
  holder: Holder;
  /** Which of the ready devices will do. */
  pick(ready: string[]): Promise<string[]>;
  /** Its last answer. */
  wants: string[];
  give(device: string): void;
}

/** Who has which device, and who is next. */
export class Leases {
  readonly #options: LeasesOptions;
  readonly #members = new Set<Holder>();
  readonly #leases = new Map<string, Lease>();
  readonly #operators = new Map<string, Holder>();
  /** Devices that were away when their lease ended, with the holder that still has to clean up. */
  readonly #unclean = new Map<string, { holder: Holder; tries: number }>();
  readonly #waiters = new Set<Waiter>();
  readonly #calls = new Calls();
  /** Devices are given out one at a time, which is what makes the order fair. */
  readonly #granting = new Queue();
  #poll: NodeJS.Timeout | undefined;

  constructor(options: LeasesOptions) {
    this.#options = options;
  }

  join(holder: Holder): void {
    this.#members.add(holder);
  }

  async leave(holder: Holder): Promise<void> {
    await this.end(holder);
    for (const [device, operator] of this.#operators) {
      if (operator === holder) await this.handBack(device);
    }
    this.#members.delete(holder);
  }

  /** The devices that are leased or taken over. */
  list(): LeaseInfo[] {
    return [...new Set([...this.#leases.keys(), ...this.#operators.keys()])].map((device) => {
      const lease = this.#leases.get(device);
      return {
        device,
        holder: lease?.holder.name,
        since: lease?.since,
        idleEndsInMs: lease?.idle && Math.max(0, lease.idle.endsAt - Date.now()),
        waiting: this.#queuedFor(device),
        operator: this.#operators.get(device)?.name,
      };
    });
  }

  get waiting(): number {
    return this.#waiters.size;
  }

  holderOf(device: string): Holder | undefined {
    return this.#leases.get(device)?.holder;
  }

  /** Admits one call. One that acts on a free device leases it. */
  async admit(
    holder: Holder,
    device: string,
    acts: boolean,
    signal?: AbortSignal,
  ): Promise<Permit> {
    await abortable(this.#leases.get(device)?.ending ?? Promise.resolve(), signal);
    if (acts && !holder.operator) await this.#options.refuseIfTakenOver?.(device);
    if (acts && !holder.operator && !this.#leases.has(device)) {
      await this.#granting.run(async () => {
        if (this.#waiters.size > 0) await this.#serve();
        throwIfAborted(signal);
        if (this.#isFree(device)) await this.#grant(holder, device);
      });
    }
    const refusal = this.#refusal(holder, device, acts);
    if (refusal) throw refusal;
    const permit = this.#calls.add({ holder, device, acts }, () => {
      if (this.holderOf(device) === holder) this.#restartIdle(device);
    });
    if (this.holderOf(device) !== holder) return permit;
    this.#restartIdle(device);
    await this.#leases.get(device)?.ready;
    return permit;
  }

  /** Why this holder may not use the device now, if it may not. */
  #refusal(holder: Holder, device: string, acts: boolean): ThumbwrightError | undefined {
    const [lease, operator] = [this.#leases.get(device), this.#operators.get(device)];
    if (holder.operator && (!acts || operator === holder)) return undefined;
    if (lease && (lease.holder !== holder || lease.ending)) {
      return busy(device, this.#occupant(device), this.#queuedFor(device));
    }
    if (operator !== undefined && (acts || !lease)) return takenOver(device, operator.name);
    return undefined;
  }

  /** Queues for the first of the picked devices to be free. A later waiter passes only for a device that no earlier one can use. */
  async wait(holder: Holder, pick: Waiter['pick'], signal: AbortSignal): Promise<string> {
    const waiter: Waiter = { holder, pick, wants: [], give: () => undefined };
    const given = new Promise<string>((resolve) => (waiter.give = resolve));
    this.#waiters.add(waiter);
    void this.#serveAndPoll();
    try {
      return await abortable(given, signal);
    } finally {
      this.#waiters.delete(waiter);
    }
  }

  /** Ends the holder's leases. It resolves when their devices are clean and free. */
  async end(holder: Holder, why: 'ended' | 'idle' = 'ended'): Promise<string[]> {
    // A lease that is being granted must not be missed.
    await this.#granting.run(() => Promise.resolve());
    const held = [...this.#leases.keys()].filter((device) => this.holderOf(device) === holder);
    await Promise.all(held.map((device) => this.#end(device, why)));
    return held;
  }

  /** The holder keeps its lease and can still read, but its input stops. */
  async takeOver(device: string, operator: Holder): Promise<void> {
    const present = this.#operators.get(device);
    if (present === operator) return;
    if (present !== undefined) throw takenOver(device, present.name);
    this.#operators.set(device, operator);
    this.#restartIdle(device);
    await this.#stopInput(
      device,
      (holder) => holder !== operator,
      takenOver(device, operator.name),
    );
  }

  async handBack(device: string): Promise<void> {
    if (!this.#operators.has(device)) return;
    const reason = new ThumbwrightError('CANCELLED', 'it was handed back', 'Take over again.');
    await this.#stopInput(device, (holder) => holder.operator, reason);
    this.#operators.delete(device);
    this.#restartIdle(device);
    void this.#serveAndPoll();
  }

  #isFree(device: string): boolean {
    return !this.#leases.has(device) && !this.#operators.has(device);
  }

  #queuedFor(device: string): number {
    return [...this.#waiters].filter(({ wants }) => wants.includes(device)).length;
  }

  #occupant(device: string): Occupant {
    const { holder, idle } = this.#leases.get(device) ?? {};
    const freeInMs = idle ? Math.max(0, idle.endsAt - Date.now()) : this.#options.idleMs;
    return { name: holder?.name ?? 'a session', freeInMs };
  }

  /** Stops the input of the chosen holders, and lifts what they hold. */
  async #stopInput(
    device: string,
    chosen: (holder: Holder) => boolean,
    reason: ThumbwrightError,
  ): Promise<void> {
    await this.#calls.stop(
      (call) => call.device === device && call.acts && chosen(call.holder),
      reason,
    );
    await Promise.allSettled(
      [...this.#members].filter(chosen).map((one) => one.releaseInput(device)),
    );
  }

  async #grant(holder: Holder, device: string): Promise<void> {
    const unlock = await this.#options.lock(device, () => this.#occupant(device));
    const lease: Lease = { holder, since: Date.now(), unlock, ready: Promise.resolve() };
    this.#leases.set(device, lease);
    this.#restartIdle(device);
    const reason = busy(device, this.#occupant(device));
    lease.ready = Promise.all([
      this.#calls.stop(
        (call) => call.device === device && call.holder !== holder && !call.holder.operator,
        reason,
      ),
      this.#stopInput(device, (other) => other.operator, reason),
    ]).then(() => this.#finishCleanUp(device, holder));
  }

  /** The last try at what an earlier holder could not clean up, before the next has the device. */
  async #finishCleanUp(device: string, next: Holder): Promise<void> {
    const left = this.#unclean.get(device);
    if (!left || left.holder === next) return;
    this.#unclean.delete(device);
    await left.holder.cleanUp(device, 'ended').catch(() => false);
  }

  #restartIdle(device: string): void {
    const lease = this.#leases.get(device);
    if (!lease) return;
    clearTimeout(lease.idle?.timer);
    lease.idle = undefined;
    const inUse = this.#calls.some((one) => one.device === device && one.holder === lease.holder);
    if (inUse || lease.ending || this.#operators.has(device)) return;
    const { idleMs } = this.#options;
    const timer = setTimeout(() => void this.#end(device, 'idle'), idleMs).unref();
    lease.idle = { timer, endsAt: Date.now() + idleMs };
  }

  #end(device: string, why: 'ended' | 'idle'): Promise<void> {
    const lease = this.#leases.get(device);
    if (!lease) return Promise.resolve();
    clearTimeout(lease.idle?.timer);
    const { holder } = lease;
    const finish = async (): Promise<void> => {
      const cause = `the lease on ${quote(device, 80)} ended`;
      const reason = new ThumbwrightError('CANCELLED', cause, 'Start a session again.');
      await this.#calls.stop((call) => call.device === device && call.holder === holder, reason);
      await lease.ready;
      const clean = await holder.cleanUp(device, why).catch(() => false);
      const tries = (this.#unclean.get(device)?.tries ?? 0) + 1;
      if (clean || tries === CLEAN_UP_TRIES) this.#unclean.delete(device);
      else this.#unclean.set(device, { holder, tries });
      await lease.unlock();
      this.#leases.delete(device);
      void this.#serveAndPoll();
    };
    return (lease.ending ??= finish());
  }

  /** Devices come back and other processes unlock them without telling us, so this repeats while anyone cares. */
  async #serveAndPoll(): Promise<void> {
    await this.#granting.run(() => this.#serve());
    clearTimeout(this.#poll);
    if (this.#waiters.size + this.#unclean.size === 0) return;
    this.#poll = setTimeout(() => void this.#serveAndPoll(), POLL_MS).unref();
  }

  async #serve(): Promise<void> {
    if (this.#waiters.size + this.#unclean.size === 0) return;
    const ready = await this.#options.ready().catch((): string[] => []);
    const waiters = [...this.#waiters];
    await Promise.all(
      waiters.map(async (waiter) => (waiter.wants = await waiter.pick(ready).catch(() => []))),
    );
    // One that comes free part-way through has to be offered to the head of the queue first.
    const free = new Set(ready.filter((device) => this.#isFree(device)));
    for (const waiter of waiters) {
      for (const device of waiter.wants.filter((each) => free.has(each))) {
        if (!this.#waiters.has(waiter)) break;
        free.delete(device);
        if (!(await this.#tryGrant(waiter.holder, device))) continue;
        if (this.#waiters.delete(waiter)) waiter.give(device);
        else void this.#end(device, 'ended');
      }
    }
    // A device that is back is cleaned up at once, under a lease that lasts only that long.
    for (const [device, { holder }] of this.#unclean) {
      if (!free.has(device) || !(await this.#tryGrant(holder, device))) continue;
      void this.#end(device, 'ended');
    }
  }

  async #tryGrant(holder: Holder, device: string): Promise<boolean> {
    try {
      if (!this.#isFree(device)) return false;
      await this.#grant(holder, device);
      return true;
    } catch (error) {
      if (hasCode(error, 'DEVICE_BUSY')) return false;
      throw error;
    }
  }
}
