import { hasCode, ThumbwrightError } from '@thumbwright/core';
import type { Ledger } from './ledger.ts';
import { UnknownPriceError } from './limits.ts';
import { formatUsd } from './money.ts';
import type { Call, Reservation, SpendReport } from './types.ts';

type Day = Pick<SpendReport, 'date' | 'todayUsd' | 'calls' | 'unknownCostCalls' | 'uncountedCalls'>;

function emptyDay(date: string): Day {
  return { date, todayUsd: 0, calls: 0, unknownCostCalls: 0, uncountedCalls: 0 };
}

/** One session's vision spend. A call has to fit every ledger, and the session sees only its own figures. */
export class SessionSpend {
  readonly #ledgers: { ledger: Ledger; whose: string }[];
  #day = emptyDay('');

  /** `token` is the budget of the session's token, if it has one. */
  constructor(rig: Ledger, token?: Ledger) {
    this.#ledgers = [
      ...(token ? [{ ledger: token, whose: "this token's" }] : []),
      { ledger: rig, whose: "the rig's" },
    ];
  }

  async reserve(call: Call, signal?: AbortSignal): Promise<Reservation> {
    const held: Reservation[] = [];
    for (const { ledger, whose } of this.#ledgers) {
      try {
        held.push(await ledger.reserve(call, signal));
      } catch (error) {
        await Promise.all(held.map((one) => one.settle({ costUsd: 0, error: 'not asked' })));
        if (!hasCode(error, 'SPEND_CAP') || error instanceof UnknownPriceError) throw error;
        const { capUsd, maxCalls } = await ledger.report();
        const budget = formatUsd(capUsd) + (maxCalls === undefined ? '' : ` and ${maxCalls} calls`);
        const cause = `this call does not fit ${whose} vision budget of ${budget} a day, so it was not made`;
        throw new ThumbwrightError('SPEND_CAP', cause, 'Use observe, or ask the operator.');
      }
    }
    return {
      settle: async (outcome) => {
        const settled = (await Promise.all(held.map((one) => one.settle(outcome)))).at(-1);
        const costUsd = settled?.costUsd ?? null;
        const day = this.#today();
        day.todayUsd += costUsd ?? call.estimateUsd ?? 0;
        day.calls++;
        if (costUsd === null) day.unknownCostCalls++;
        if (costUsd === null && call.estimateUsd === null) day.uncountedCalls++;
        return {
          ...settled,
          costUsd,
          todayUsd: day.todayUsd,
          uncountedCalls: day.uncountedCalls || undefined,
        };
      },
    };
  }

  async report(): Promise<SpendReport> {
    const reports = await Promise.all(this.#ledgers.map(({ ledger }) => ledger.report()));
    const capUsd = Math.min(...reports.map((report) => report.capUsd));
    const { date, todayUsd, ...counts } = this.#today();
    const none = { calls: 0, usd: 0 };
    return {
      date,
      todayUsd,
      remainingUsd: Math.max(0, capUsd - todayUsd),
      ...counts,
      open: none,
      abandoned: none,
      skippedLines: 0,
      capUsd,
      alertUsd: reports.at(-1)?.alertUsd,
      path: "on the rig (these are this session's figures; others may share the cap)",
    };
  }

  #today(): Day {
    const date = new Date().toISOString().slice(0, 10);
    if (this.#day.date !== date) this.#day = emptyDay(date);
    return this.#day;
  }
}
