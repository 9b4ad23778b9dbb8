import type { Spend } from '@thumbwright/http';
import type { JSX } from 'preact';
import { counted } from '../words.ts';

// One question can cost well under a cent.
const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

function total({ todayUsd, uncountedCalls }: Spend): string {
  if (uncountedCalls === 0) return dollars(todayUsd);
  return todayUsd > 0 ? `At least ${dollars(todayUsd)}` : 'Unknown';
}

export function SpendMeter({ spend }: { spend?: Spend }): JSX.Element {
  return (
    <section class="spend" aria-labelledby="spend-title">
      <h2 id="spend-title" class="heading">
        Vision spend today
      </h2>
      {spend ? (
        <>
          <p>
            <strong>{total(spend)}</strong> <span class="muted">of {dollars(spend.capUsd)}</span>
          </p>
          <progress
            class={spend.todayUsd >= 0.8 * spend.capUsd ? 'high' : ''}
            aria-label="Share of the daily cap"
            value={spend.todayUsd}
            max={spend.capUsd}
          />
          <p class="muted">
            {counted(spend.calls, 'call')} since midnight UTC
            {spend.uncountedCalls > 0 && `, ${spend.uncountedCalls} of unknown cost`}
          </p>
        </>
      ) : (
        <p class="muted">The ledger has not been read.</p>
      )}
    </section>
  );
}
