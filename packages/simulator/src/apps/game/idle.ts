import type { Rect } from '../../ui/rect.ts';
import { SAUCER, sprite, STAR } from './art.ts';
import { boxAt } from './geometry.ts';
import { PALETTE, rounded, type GameObject, type SceneContext } from './objects.ts';

const PULSE_MS = 900;
/** The star has few sizes, so that each is rasterised once. */
const PULSE_SIZES = 8;
const LAP_MS = 7000;

/** Goes from 0 to 1 and back at a steady pace. */
const triangleWave = (now: number, period: number): number =>
  Math.abs((2 * (now % period)) / period - 1);

/** The animation that never stops. It keeps to the top 12% of the display, where no text is. */
export function idleAnimation({ size, now }: SceneContext): GameObject[] {
  const pulse = Math.round(triangleWave(now, PULSE_MS) * PULSE_SIZES) / PULSE_SIZES;
  const saucerAt = (share: number): Rect => boxAt(size, 22 + 70 * share, 6, 8);
  const track = { ...saucerAt(0), right: saucerAt(1).right };
  const rail = { ...boxAt(size, 0, 6, 1, 0.8), left: track.left, right: track.right };
  return [
    {
      name: 'star',
      box: boxAt(size, 8, 6, 10),
      moving: [sprite(STAR, boxAt(size, 8, 6, 6 + 4 * pulse))],
    },
    {
      name: 'track',
      box: track,
      still: [rounded(rail, PALETTE.white, 0, 0.2)],
      moving: [sprite(SAUCER, saucerAt(triangleWave(now, LAP_MS)))],
    },
  ];
}
