import type { Rect } from '../../ui/rect.ts';
import { SAUCER, sprite, STAR } from './art.ts';
import { spot } from './stage.ts';
import { PAINT, rounded, type Game, type Thing } from './things.ts';

const PULSE_MS = 900;
/** Few, so that each size is rasterised once. */
const PULSE_SIZES = 8;
const LAP_MS = 7000;

/** Goes from 0 to 1 and back at a steady pace. */
const toAndFro = (now: number, period: number): number =>
  Math.abs((2 * (now % period)) / period - 1);

/** The animation that never stops. It keeps to the top 12% of the display, where no text is. */
export function idleThings({ size, now }: Game): Thing[] {
  const pulse = Math.round(toAndFro(now, PULSE_MS) * PULSE_SIZES) / PULSE_SIZES;
  const saucerAt = (share: number): Rect => spot(size, 22 + 70 * share, 6, 8);
  const track = { ...saucerAt(0), right: saucerAt(1).right };
  const rail = { ...spot(size, 0, 6, 1, 0.8), left: track.left, right: track.right };
  return [
    {
      name: 'star',
      box: spot(size, 8, 6, 10),
      moving: [sprite(STAR, spot(size, 8, 6, 6 + 4 * pulse))],
    },
    {
      name: 'track',
      box: track,
      still: [rounded(rail, PAINT.white, 0, 0.2)],
      moving: [sprite(SAUCER, saucerAt(toAndFro(now, LAP_MS)))],
    },
  ];
}
