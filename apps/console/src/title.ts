import { useEffect } from 'preact/hooks';
import type { State } from './state.ts';
import { counted } from './words.ts';

const NAME = 'Thumbwright';

/** Puts what needs attention in the tab's title, the most urgent first, since a tab shows little. */
export function useTitle({ status, approvals, devices }: State, problem: boolean): void {
  // With the link lost, the rest is no longer known.
  const parts =
    status === 'lost'
      ? ['Disconnected']
      : [
          approvals.length > 0 && `(${approvals.length}) ${counted(approvals.length, 'approval')}`,
          problem && 'Input dropped',
          devices?.some(({ driver }) => driver === 'you') && 'You have control',
        ];
  const title = [...parts, NAME].filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
    return () => void (document.title = NAME);
  }, [title]);
}
