import { contains, heightOf, type Rect } from '../../ui/rect.ts';
import { fill, type Shape } from '../../ui/shapes.ts';
import type { Stage } from '../app.ts';
import { shifted, spot, unitOf, type Point } from './stage.ts';
import type { Live, Progress } from './state.ts';

export const PAINT = {
  white: 0xffffff,
  gold: 0xffd84a,
  night: 0x171238,
  green: 0x1f8f45,
  red: 0xd12f3a,
  blue: 0x1f6fe0,
  orange: 0xcf5f0c,
  purple: 0x8443d6,
  slate: 0x566088,
};

/** All that a screen is built from. */
export interface Game extends Stage {
  progress: Progress;
  live: Live;
}

/** What a thing does with the finger that landed on it. */
export interface Grip {
  move?: (to: Point, time: number) => void;
  /** `at` is undefined when the touch was cancelled. */
  end: (at: Point | undefined, time: number) => void;
}

export interface Thing {
  name: string;
  box: Rect;
  /** Drawn into the cached layer. */
  still?: Shape[];
  /** Drawn over that layer in each frame. */
  moving?: Shape[];
  grab?: (at: Point) => Grip | undefined;
}

export function rounded(box: Rect, color: number, radius: number, opacity = 1): Shape {
  return { ...fill(box, color, opacity), radius };
}

/** `units` is the size of the letters. */
export function words(game: Game, text: string, box: Rect, units: number, color: number): Shape {
  const size = Math.max(1, Math.round(units * unitOf(game.size)));
  return { kind: 'text', box, clip: box, color, text, size, bold: true, centred: true };
}

export function label(
  game: Game,
  name: string,
  text: string,
  [x, y, width, units]: [x: number, y: number, width: number, units: number],
  color = PAINT.white,
): Thing {
  const box = spot(game.size, x, y, width, units * 1.4);
  return { name, box, still: [words(game, text, box, units, color)] };
}

/** A raised, rounded tile with white words. */
export function tile(game: Game, text: string, box: Rect, color: number, units: number): Shape[] {
  const radius = heightOf(box) * 0.3;
  return [
    rounded(shifted(box, { x: 0, y: unitOf(game.size) * 0.8 }), 0, radius, 0.35),
    rounded(box, color, radius),
    words(game, text, box, units, PAINT.white),
  ];
}

/** Acts when the finger lifts on it, and is darker until then. */
export function tappable(game: Game, thing: Thing, act: () => void): Thing {
  const { name, box } = thing;
  const { pressed } = game.live;
  return {
    ...thing,
    moving: pressed.has(name) ? [rounded(box, 0, heightOf(box) * 0.3, 0.2)] : [],
    grab: () => {
      pressed.add(name);
      return {
        end: (at) => {
          pressed.delete(name);
          if (at && contains(box, at.x, at.y)) act();
        },
      };
    },
  };
}

/** Named by its first word, in lower case. */
export function button(game: Game, text: string, box: Rect, color: number, act: () => void): Thing {
  const name = text.replace(/ .*/, '').toLowerCase();
  const units = (0.48 * heightOf(box)) / unitOf(game.size);
  return tappable(game, { name, box, still: tile(game, text, box, color, units) }, act);
}

export function toMenu(game: Game, text: string, box: Rect): Thing {
  return button(game, text, box, PAINT.slate, () => (game.progress.screen = 'menu'));
}
