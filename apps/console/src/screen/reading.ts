import type { DisplayAddress } from '@thumbwright/http';
import { useEffect, useRef } from 'preact/hooks';
import type { Connection } from '../connection.ts';

const AFTER_INPUT_MS = 400;

/**
 * Keeps the overlay true to the screen while a person drives. Call the result after each input.
 * Without a place, nothing is read.
 */
export function useReading(
  connection: Connection,
  place: DisplayAddress | undefined,
): (midTouch: boolean) => void {
  const timer = useRef<number | undefined>(undefined);
  const latest = useRef(place);
  latest.current = place;
  const read = (): void => {
    // The person did not ask for this read, so its failure is not shown.
    if (latest.current) void connection.run({ type: 'read', ...latest.current });
  };
  useEffect(read, [place?.device, place?.display]);
  return (midTouch) => {
    clearTimeout(timer.current);
    if (!midTouch) timer.current = setTimeout(read, AFTER_INPUT_MS);
  };
}
