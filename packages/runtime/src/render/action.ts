import { quote, type DeviceEvent } from '@thumbwright/core';
import type { ActionResult, Expectation } from '@thumbwright/device';

const MAX_EVENTS = 5;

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

/** Such as `crash dev.example "java.lang.IllegalStateException: boom" at Foo.bar(Foo.kt:12)`. */
export function eventLines({ events = [] }: ActionResult): string[] {
  const toasts = events.filter(({ kind }) => kind === 'toast');
  // A burst of toasts must not push a crash out.
  const shown = [...events.filter(({ kind }) => kind !== 'toast'), ...toasts].slice(0, MAX_EVENTS);
  const more = events.length - shown.length;
  return [...shown.map(eventLine), ...(more > 0 ? [`… and ${more} more events`] : [])];
}

function eventLine({ kind, app, text, frames: [frame] = [] }: DeviceEvent): string {
  const whose = app && kind !== 'toast' ? ` ${bare(app, 120)}` : '';
  return `${kind}${whose} ${quote(text, 300)}${frame ? ` at ${bare(frame, 160)}` : ''}`;
}

/** A name from the device, escaped as `quote` does it but without the marks around it. */
export const bare = (name: string, maxLength: number): string =>
  quote(name, maxLength).slice(1, -1);

export const noteLine = (note: string): string => `note: ${note}`;
