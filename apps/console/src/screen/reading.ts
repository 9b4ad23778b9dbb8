import type { DisplayAddress, Overlay } from '@thumbwright/http';
import { useEffect, useRef } from 'preact/hooks';
import type { Connection } from '../connection.ts';

const AFTER_INPUT_MS = 400;
const AFTER_CHANGE_MS = { first: 800, last: 30_000 };

/**
 * Keeps the overlay true to the screen while a person drives. Call the result after each input.
 * Without a place, nothing is read.
 */
export function useReading(
  connection: Connection,
  place: DisplayAddress | undefined,
  overlay: Overlay | undefined,
): (midTouch: boolean) => void {
  const timer = useRef<number | undefined>(undefined);
  const touching = useRef(false);
  const waitMs = useRef(AFTER_CHANGE_MS.first);
  const latest = useRef(place);
  latest.current = place;
  const read = (): void => {
    // The person did not ask for this read, so its failure is not shown.
    if (latest.current) void connection.run({ type: 'read', ...latest.current });
  };
  const readIn = (ms: number): void => {
    clearTimeout(timer.current);
    if (!touching.current) timer.current = setTimeout(read, ms);
  };
  useEffect(read, [place?.device, place?.display]);
  const outdated = Boolean(overlay?.outdated.length);
  useEffect(() => {
    if (!outdated || !place) return;
    readIn(waitMs.current);
    // A screen that never stops moving is read less and less often.
    waitMs.current = Math.min(2 * waitMs.current, AFTER_CHANGE_MS.last);
  }, [outdated, overlay?.time]);
  return (midTouch) => {
    touching.current = midTouch;
    waitMs.current = AFTER_CHANGE_MS.first;
    readIn(AFTER_INPUT_MS);
  };
}
