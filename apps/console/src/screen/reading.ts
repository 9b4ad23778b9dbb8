import type { Place } from '@thumbwright/http';
import { useEffect, useRef } from 'preact/hooks';
import type { Link } from '../link.ts';

const AFTER_INPUT_MS = 400;

/**
 * Keeps the overlay true to the screen while a person drives. Call the result after each input.
 * Without a place, nothing is read.
 */
export function useReading(link: Link, place: Place | undefined): (midTouch: boolean) => void {
  const timer = useRef<number | undefined>(undefined);
  const latest = useRef(place);
  latest.current = place;
  const read = (): void => {
    // Nobody asked for it, so nobody is told if it fails.
    if (latest.current) void link.run({ type: 'read', ...latest.current });
  };
  useEffect(read, [place?.device, place?.display]);
  return (midTouch) => {
    clearTimeout(timer.current);
    if (!midTouch) timer.current = setTimeout(read, AFTER_INPUT_MS);
  };
}
