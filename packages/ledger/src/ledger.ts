import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import {
  badArgument,
  messageOf,
  Queue,
  sleep,
  throwIfAborted,
  ThumbwrightError,
} from '@thumbwright/core';
import { LedgerFile } from './file.ts';
import { alertLevel, claimFor, decide, type Claim, type Limits } from './limits.ts';
import { formatUsd, roundUsd } from './money.ts';
import { formatRow, isAmount, type Row } from './rows.ts';
import { ABANDON_AFTER_MS, heldUsd, Totals } from './totals.ts';
import type { Call, LedgerOptions, Outcome, Reservation, Settled, SpendReport } from './types.ts';

const DEFAULT_CAP_USD = 2;
const MAX_TEXT_LENGTH = 2000;
const POLL_MS = 25;
/** A caller waits long enough to outlast a reservation that nobody will settle. */
const MAX_WAIT_MS = ABANDON_AFTER_MS + 5000;

/**
 * Records paid calls and holds each UTC day's total under a cap, across processes.
 *
 * The order of rows in the file serves as the lock. A process appends its claim, reads up to it,
 * and goes ahead only if the claim fits after every row before it; otherwise it withdraws. Of two
 * competing claims the later always sees the earlier, and a killed process leaves no lock behind.
 */
export class Ledger {
  readonly #file: LedgerFile;
  readonly #limits: Limits;
  readonly #now: () => number;
  readonly #queue = new Queue();
  #totals = new Totals();

  constructor({ path, capUsd = DEFAULT_CAP_USD, alertUsd, maxCalls, now }: LedgerOptions) {
    for (const [name, value] of Object.entries({ capUsd, alertUsd, maxCalls })) {
      if (value === undefined || isAmount(value)) continue;
      throw new ThumbwrightError('BAD_CONFIG', `${name} is out of range`, 'Give 0 or more.');
    }
    this.#file = new LedgerFile(resolve(path));
    this.#limits = { capUsd, alertUsd, maxCalls };
    this.#now = now ?? Date.now;
  }

  get maxCalls(): number | undefined {
    return this.#limits.maxCalls;
  }

  /** Holds the call's estimate, or throws SPEND_CAP. Make the call only once this has returned. */
  async reserve(call: Call, signal?: AbortSignal): Promise<Reservation> {
    if (call.estimateUsd !== null && !isAmount(call.estimateUsd)) {
      const cause = `the estimate is ${String(call.estimateUsd)}`;
      throw badArgument(cause, 'Give dollars, or null when unknown.');
    }
    const started = performance.now();
    while (performance.now() - started < MAX_WAIT_MS) {
      const id = await this.#queue.run(() => this.#claim(call, signal), signal);
      if (id !== undefined) {
        let settled: Promise<Settled> | undefined;
        return {
          settle: (outcome) => (settled ??= this.#queue.run(() => this.#settle(id, call, outcome))),
        };
      }
      await sleep(POLL_MS * (1 + Math.random()), signal);
    }
    throw new ThumbwrightError(
      'SPEND_CAP',
      'calls of unknown price take turns near the cap, and this one did not get its turn',
      'Ask again, or ask the user to raise VISION_SESSION_CAP_USD.',
    );
  }

  report(): Promise<SpendReport> {
    return this.#queue.run(async () => {
      await this.#read();
      const now = this.#now();
      const day = this.#totals.day(now);
      return {
        date: new Date(now).toISOString().slice(0, 10),
        todayUsd: day.usd,
        remainingUsd: Math.max(0, roundUsd(this.#limits.capUsd - day.usd)),
        calls: day.calls,
        unknownCostCalls: day.unknownCostCalls,
        uncountedCalls: day.uncountedCalls,
        open: { calls: day.open.length, usd: heldUsd(day.open) },
        abandoned: { calls: day.abandoned.length, usd: heldUsd(day.abandoned) },
        skippedLines: this.#totals.skippedLines + (this.#file.endsInFragment ? 1 : 0),
        ...this.#limits,
        path: this.#file.path,
      };
    });
  }

  /** Gives the id of the new reservation, or undefined when the caller should try again. */
  async #claim(call: Call, signal: AbortSignal | undefined): Promise<string | undefined> {
    await this.#read();
    throwIfAborted(signal);
    const time = this.#now();
    const claim = claimFor(call, this.#totals);
    // The claim is checked before it is written, so that refused calls do not grow the file.
    const decision = decide(claim, this.#totals.day(time), this.#limits);
    if (decision === 'wait') return undefined;
    if (decision !== 'go') throw decision;

    const id = randomUUID();
    const amounts = { estimateUsd: claim.estimateUsd, heldUsd: claim.heldUsd };
    const owner = { pid: process.pid, host: hostname() };
    await this.#file.append(
      formatRow('reserve', time, { id, ...amounts, ...callFields(call), ...owner }),
    );
    if ((await this.#stillFits(id, claim, time)) && !signal?.aborted) return id;
    await this.#file.append(formatRow('withdraw', this.#now(), { id }));
    return undefined;
  }

  /** Checks a claim again, against the rows that turned out to come before it. */
  async #stillFits(id: string, claim: Claim, time: number): Promise<boolean> {
    let fits: boolean | undefined;
    await this.#read((row) => {
      if (row.type !== 'reserve' || row.id !== id) return;
      fits = decide(claim, this.#totals.day(time), this.#limits) === 'go';
    });
    if (fits === undefined) throw this.#file.storageError('did not keep the row written to it');
    return fits;
  }

  async #settle(id: string, call: Call, outcome: Outcome): Promise<Settled> {
    const costUsd = isAmount(outcome.costUsd) ? outcome.costUsd : null;
    const alerts = [];
    const recent = this.#totals.recentCosts(call.provider, call.model);
    const level = alertLevel(call.estimateUsd, recent, this.#limits);
    if (costUsd !== null && level && costUsd > level.usd) {
      alerts.push(
        `This call cost ${formatUsd(costUsd)}, above ${formatUsd(level.usd)} (${level.name}).`,
        'Long answers cost more: ask for a word or a number.',
      );
    }
    const { answer, error, screenshot } = outcome;
    const fields = {
      id,
      costUsd,
      ...callFields(call),
      answer: truncate(answer),
      error: truncate(error),
    };
    try {
      await this.#file.append(formatRow('settle', this.#now(), { ...fields, screenshot }));
      await this.#read();
    } catch (failure) {
      // The answer is paid for, so the caller should still get it.
      alerts.push(`The call counts at what was reserved for it, as ${messageOf(failure)}.`);
    }
    const { usd: todayUsd, uncountedCalls } = this.#totals.day(this.#now());
    return {
      costUsd,
      todayUsd,
      ...(uncountedCalls > 0 && { uncountedCalls }),
      ...(alerts.length > 0 && { alert: alerts.join(' ') }),
    };
  }

  #read(beforeRow?: (row: Row) => void): Promise<void> {
    return this.#file.readNew({
      reset: () => (this.#totals = new Totals()),
      add: (row) => {
        beforeRow?.(row);
        this.#totals.add(row);
      },
    });
  }
}

function callFields({ provider, model, question, session }: Call): object {
  return { provider, model, question: truncate(question), session };
}

function truncate(text: string | undefined): string | undefined {
  return text?.slice(0, MAX_TEXT_LENGTH);
}
