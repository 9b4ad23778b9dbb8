import { quote } from '@thumbwright/core';
import type { ActionResult, Expectation } from '@thumbwright/device';

/** Such as `tapped e6 switch "Airplane mode": changed, settled in 180 ms`. */
export function actionLine({ summary, verdict, settledMs, expectations }: ActionResult): string {
  const settled =
    verdict === 'changed' && settledMs !== undefined ? `, settled in ${settledMs} ms` : '';
  const head = verdict ? `${summary}: ${verdict}${settled}` : summary;
  return [head, ...expectations.map(expectationWords)].join('; ');
}

function expectationWords({ target, state, already }: Expectation): string {
  const name = quote(target, 60);
  if (state === 'gone') return already ? `${name} was already absent before` : `${name} is gone`;
  return already ? `${name} was already there before` : `${name} appeared`;
}

export const noteLine = (note: string): string => `note: ${note}`;
