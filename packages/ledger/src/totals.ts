import { hostname } from 'node:os';
import { roundUsd } from './money.ts';
import type { ReserveRow, Row, SettleRow } from './rows.ts';

const DAY_MS = 86_400_000;
const RECENT_CALLS = 50;

/** No call lasts this long, so an older reservation is abandoned even if its process id lives. */
export const ABANDON_AFTER_MS = 45_000;

interface DayTotals {
  /** Known costs, and what was held for the calls whose cost stayed unknown. */
  usd: number;
  calls: number;
  unknownCostCalls: number;
  /** Calls of unknown cost for which nothing was held, so `usd` leaves them out. */
  uncountedCalls: number;
  /** A later version wrote rows that this one cannot count. */
  hasNewerRows: boolean;
}

/** One UTC day. `usd` and `calls` include the reservations. */
export interface Day extends DayTotals {
  open: ReserveRow[];
  abandoned: ReserveRow[];
}

/** The running totals of the rows read so far. */
export class Totals {
  skippedLines = 0;
  readonly #days = new Map<number, DayTotals>();
  readonly #unsettled = new Map<string, ReserveRow>();
  readonly #recent = new Map<string, (number | null)[]>();
  readonly #billedThoughFree = new Set<string>();

  add(row: Row): void {
    switch (row.type) {
      case 'reserve':
        this.#unsettled.set(row.id, row);
        break;
      case 'withdraw':
        this.#unsettled.delete(row.id);
        break;
      case 'settle':
        this.#settle(row);
        break;
      case 'newer':
        this.#totals(row.time).hasNewerRows = true;
        this.skippedLines++;
        break;
      case 'bad':
        this.skippedLines++;
    }
  }

  day(now: number): Day {
    const totals = this.#totals(now);
    const held = [...this.#unsettled.values()].filter((row) => dayOf(row.time) === dayOf(now));
    const open = held.filter((row) => isRunning(row, now));
    return {
      ...totals,
      usd: roundUsd(totals.usd + heldUsd(held)),
      calls: totals.calls + held.length,
      uncountedCalls: totals.uncountedCalls + held.filter(holdsNothing).length,
      open,
      abandoned: held.filter((row) => !open.includes(row)),
    };
  }

  /** The costs of a model's latest calls, from any day. Null stands for a reply that named none. */
  recentCosts(provider: string, model: string | undefined): readonly (number | null)[] {
    return this.#recent.get(modelKey(provider, model)) ?? [];
  }

  /** Whether a model that was taken for free has named a cost, as a local gateway to a paid one may. */
  billedThoughFree(provider: string, model: string | undefined): boolean {
    return this.#billedThoughFree.has(modelKey(provider, model));
  }

  #settle(row: SettleRow): void {
    const reserved = row.id === undefined ? undefined : this.#unsettled.get(row.id);
    if (reserved) this.#unsettled.delete(reserved.id);
    // A call that runs past midnight belongs to the day whose cap admitted it.
    const totals = this.#totals(reserved?.time ?? row.time);
    totals.usd += row.costUsd ?? reserved?.heldUsd ?? 0;
    totals.calls++;
    if (row.costUsd === null) totals.unknownCostCalls++;
    if (row.costUsd === null && (!reserved || holdsNothing(reserved))) totals.uncountedCalls++;

    // A refusal or a timeout says nothing about the price.
    if (row.provider === undefined || (row.failed && !row.costUsd)) return;
    const costs = [...this.recentCosts(row.provider, row.model), row.costUsd];
    const key = modelKey(row.provider, row.model);
    this.#recent.set(key, costs.slice(-RECENT_CALLS));
    if (row.costUsd === 0) this.#billedThoughFree.delete(key);
    else if (row.costUsd && reserved?.heldUsd === 0) this.#billedThoughFree.add(key);
  }

  #totals(time: number): DayTotals {
    let totals = this.#days.get(dayOf(time));
    if (!totals) {
      totals = { usd: 0, calls: 0, unknownCostCalls: 0, uncountedCalls: 0, hasNewerRows: false };
      this.#days.set(dayOf(time), totals);
    }
    return totals;
  }
}

export function heldUsd(rows: readonly ReserveRow[]): number {
  return roundUsd(rows.reduce((sum, row) => sum + (row.heldUsd ?? 0), 0));
}

function holdsNothing(row: ReserveRow): boolean {
  return row.guessed && !row.heldUsd;
}

function dayOf(time: number): number {
  return Math.floor(time / DAY_MS);
}

function modelKey(provider: string, model: string | undefined): string {
  return `${provider}\n${model ?? ''}`;
}

function isRunning({ time, pid, host }: ReserveRow, now: number): boolean {
  if (Math.abs(now - time) > ABANDON_AFTER_MS) return false;
  if (pid === undefined || host !== hostname()) return true;
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
