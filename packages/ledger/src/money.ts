/** Drops the noise of binary fractions, so that three calls at $0.10 fit a cap of $0.30. */
export function roundUsd(amount: number): number {
  return Math.round(amount * 1e9) / 1e9;
}

/** Four decimals, and more for an amount that would otherwise read as nothing. */
export function formatUsd(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.0001 ? 6 : 4)}`;
}

/** Formats a day's total, and says so when it leaves out calls of unknown cost. */
export function formatSpend(day: { todayUsd: number; uncountedCalls?: number }): string {
  if (!day.uncountedCalls) return formatUsd(day.todayUsd);
  return day.todayUsd > 0
    ? `${formatUsd(day.todayUsd)} plus an unknown amount`
    : 'an unknown amount';
}
