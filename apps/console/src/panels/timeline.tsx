import type { StepRow } from '@thumbwright/http';
import type { JSX } from 'preact';
import { Notice } from '../notice.tsx';
import { clock, duration } from '../words.ts';
import { foldTouches } from './fold-touches.ts';

const TONES: Record<string, string> = {
  changed: 'good',
  unsettled: 'warn',
  unknown: 'warn',
  approved: 'good',
  denied: 'bad',
};
/** Nothing went wrong: the call has to wait for someone. */
const WAITS = new Set(['APPROVAL_NEEDED', 'DEVICE_BUSY', 'DEVICE_TAKEN_OVER']);

export function Timeline({ steps }: { steps?: StepRow[] }): JSX.Element {
  return (
    <section class="timeline" aria-labelledby="timeline-title">
      <h2 id="timeline-title" class="heading">
        Timeline
      </h2>
      {!steps ? (
        <Notice title="Reading the trace" />
      ) : steps.length === 0 ? (
        <Notice icon="pulse" title="No calls yet">
          Each call that an agent makes on this device shows here, with what came of it.
        </Notice>
      ) : (
        <ol tabIndex={0} aria-label="Calls, newest first">
          {foldTouches(steps)
            .toReversed()
            .map((step) => (
              <Step key={step.key} step={step} />
            ))}
        </ol>
      )}
    </section>
  );
}

function Step({ step }: { step: StepRow }): JSX.Element {
  const { tool, within, args, summary, verdict, error } = step;
  const waits = WAITS.has(error?.code ?? '');
  const tone = error ? (waits ? 'warn' : 'bad') : (TONES[verdict ?? ''] ?? '');
  return (
    <li>
      <span class={`dot ${tone}`} />
      <div class="line">
        <code>{within ? `${within} › ${tool}` : tool}</code>
        {(error ?? verdict) && <span class={`tag ${tone}`}>{error?.code ?? verdict}</span>}
        <time dateTime={new Date(step.time).toISOString()}>{clock(step.time)}</time>
      </div>
      {(summary ?? args) && <p title={args}>{summary ?? args}</p>}
      {error && <p class="muted">{error.message}</p>}
      <small>
        <bdi>{step.caller}</bdi>
        {step.operator && ' at the console'}
        {step.display !== undefined && ` · display ${step.display}`}
        {tool !== 'approval' && ` · ${duration(step.durationMs)}`}
      </small>
    </li>
  );
}
