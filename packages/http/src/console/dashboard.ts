import { sleep } from '@thumbwright/core';
import { ledgerFromEnv } from '@thumbwright/ledger';
import { describeSubject } from '@thumbwright/policy';
import { occupantOf, PublishedElements, socketFor, type Host } from '@thumbwright/runtime';
import type { ApprovalRow, DeviceRow, ServerMessage, Spend } from './protocol.ts';
import { plain, problemOf } from './text.ts';
import { Timeline } from './timeline.ts';

const EVERY_MS = { steps: 150, devices: 500, approvals: 500, spend: 2000 };

export type Update = Extract<ServerMessage, { type: 'devices' | 'approvals' | 'spend' | 'steps' }>;

/** What every tab is shown. It runs only while a tab is open, so it costs an unwatched rig nothing. */
export class Dashboard {
  readonly published: PublishedElements;
  readonly #host: Host;
  readonly #tell: (update: Update) => void;
  readonly #latest = new Map<Update['type'], Update>();
  readonly #timeline: Timeline;
  readonly #stop = new AbortController();
  readonly #loops: Promise<unknown>;
  #stepsRead = false;

  constructor(host: Host, tell: (update: Update) => void) {
    this.#host = host;
    this.#tell = tell;
    this.#timeline = new Timeline(host.settings.home);
    this.published = new PublishedElements(host.settings.home);
    // Each has a loop of its own, so that a hung adb server holds up no approval.
    this.#loops = Promise.allSettled([
      this.#repeat(EVERY_MS.steps, () => this.#readSteps()),
      this.#repeat(EVERY_MS.devices, async () => this.#post(await this.#devices())),
      this.#repeat(EVERY_MS.approvals, async () => {
        this.#post({ type: 'approvals', approvals: await this.#approvals() });
        await this.published.want();
      }),
      this.#repeat(EVERY_MS.spend, async () => {
        this.#post({ type: 'spend', spend: await this.#spend().catch(() => undefined) });
      }),
    ]);
  }

  /** For a tab that has just opened. */
  get current(): Update[] {
    const steps = this.#stepsRead ? [{ type: 'steps' as const, steps: this.#timeline.rows }] : [];
    return [...this.#latest.values(), ...steps];
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#loops;
    this.#timeline.close();
    await this.published.forget().catch(() => undefined);
  }

  async #repeat(everyMs: number, read: () => Promise<void>): Promise<void> {
    for (;;) {
      await read().catch((err: unknown) => this.#host.log('debug', 'console', { err }));
      await sleep(everyMs, this.#stop.signal);
    }
  }

  #post(update: Update): void {
    const same = JSON.stringify(update) === JSON.stringify(this.#latest.get(update.type));
    if (same || this.#stop.signal.aborted) return;
    this.#latest.set(update.type, update);
    this.#tell(update);
  }

  async #readSteps(): Promise<void> {
    const steps = await this.#timeline.next();
    if ((this.#stepsRead && steps.length === 0) || this.#stop.signal.aborted) return;
    this.#stepsRead = true;
    this.#tell({ type: 'steps', steps });
  }

  async #devices(): Promise<Update> {
    try {
      const entries = await (await this.#host.connection.android()).list(this.#stop.signal);
      const rows = entries.map(async ({ id, state, model, remedy }) => {
        const lease = await leaseOf(this.#host, id);
        return { id, state, remedy, model: model && plain(model), ...lease };
      });
      return { type: 'devices', devices: await Promise.all(rows) };
    } catch (error) {
      return { type: 'devices', devices: [], problem: problemOf(error) };
    }
  }

  async #approvals(): Promise<ApprovalRow[]> {
    return (await this.#host.policy.approvals.pending()).map((request) => {
      const { id, device, expires } = request;
      return { id, device, expires, lines: describeSubject(request) };
    });
  }

  /** A mirror has no provider of its own, but it shares the agent's ledger. */
  async #spend(): Promise<Spend> {
    const { ledger, settings } = this.#host;
    const { todayUsd, capUsd, calls, uncountedCalls } = await (
      ledger ?? ledgerFromEnv(settings.env, settings.home)
    ).report();
    return { todayUsd, capUsd, calls, uncountedCalls };
  }
}

/** Who has a device, in this process or another on this machine. */
export async function leaseOf(
  { leases, connection }: Host,
  id: string,
): Promise<Pick<DeviceRow, 'holder' | 'heldElsewhere' | 'waiting' | 'driver'>> {
  const locked = await occupantOf(socketFor(await connection.deviceLockKey(id)));
  const lease = leases.list().find(({ device }) => device === id);
  const holder = lease?.holder ?? locked?.name;
  return {
    holder: holder && plain(holder),
    heldElsewhere: lease?.holder === undefined && locked !== undefined,
    waiting: lease?.waiting ?? 0,
    driver: lease?.operator === undefined ? undefined : 'other',
  };
}
