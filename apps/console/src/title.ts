import { useEffect } from 'preact/hooks';
import type { State } from './state.ts';

/** Puts what needs attention in the tab's title, the most urgent first, since a tab shows little. */
export function useTitle({ status, approvals, devices }: State, inputFailed: boolean): void {
  // With the link lost, the approvals and the devices are no longer known.
  const known = status === 'open';
  const title = [
    status === 'lost' && 'Disconnected',
    known && approvals.length > 0 && `(${approvals.length}) Approval needed`,
    inputFailed && 'Input failed',
    known && devices?.some(({ driver }) => driver === 'you') && 'You have control',
    'Thumbwright',
  ]
    .filter(Boolean)
    .join(' · ');
  useEffect(() => {
    document.title = title;
  }, [title]);
}
