import { contains, heightOf, type Point, type Rect } from '../../ui/rect.ts';
import { fill, type Shape } from '../../ui/shapes.ts';
import type { SurfaceContext } from '../app.ts';
import { boxAt, shifted, unitOf } from './geometry.ts';
import type { LiveState, Progress } from './state.ts';

export const PALETTE = {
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
export interface SceneContext extends SurfaceContext {
  progress: Progress;
  live: LiveState;
}

/** Handles the rest of a touch that began on an object. */
export interface TouchHandler {
  move?: (to: Point, time: number) => void;
  /** `at` is undefined when the touch was cancelled. */
  end: (at: Point | undefined, time: number) => void;
}

export interface GameObject {
  name: string;
  box: Rect;
  /** Shapes that are drawn into the cached layer. */
  still?: Shape[];
  /** Shapes that are drawn over the cached layer in each frame. */
  moving?: Shape[];
  onDown?: (at: Point) => TouchHandler | undefined;
}

export function rounded(box: Rect, color: number, radius: number, opacity = 1): Shape {
  return { ...fill(box, color, opacity), radius };
}

/** `units` is the size of the letters. */
export function textShape(
  game: SceneContext,
  text: string,
  box: Rect,
  units: number,
  color: number,
): Shape {
  const size = Math.max(1, Math.round(units * unitOf(game.size)));
  return { kind: 'text', box, clip: box, color, text, size, bold: true, centred: true };
}

export function label(
  game: SceneContext,
  name: string,
  text: string,
  [x, y, width, units]: [x: number, y: number, width: number, units: number],
  color = PALETTE.white,
): GameObject {
  const box = boxAt(game.size, x, y, width, units * 1.4);
  return { name, box, still: [textShape(game, text, box, units, color)] };
}

/** A raised, rounded tile with white words. */
export function tile(
  game: SceneContext,
  text: string,
  box: Rect,
  color: number,
  units: number,
): Shape[] {
  const radius = heightOf(box) * 0.3;
  return [
    rounded(shifted(box, { x: 0, y: unitOf(game.size) * 0.8 }), 0, radius, 0.35),
    rounded(box, color, radius),
    textShape(game, text, box, units, PALETTE.white),
  ];
}

/** Makes an object call `act` when a finger lifts on it. It is darker while pressed. */
export function tappable(game: SceneContext, object: GameObject, act: () => void): GameObject {
  const { name, box } = object;
  const { pressed } = game.live;
  return {
    ...object,
    moving: pressed.has(name) ? [rounded(box, 0, heightOf(box) * 0.3, 0.2)] : [],
    onDown: () => {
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

/** A button, named by the first word of its text, in lower case. */
export function button(
  game: SceneContext,
  text: string,
  box: Rect,
  color: number,
  act: () => void,
): GameObject {
  const name = text.replace(/ .*/, '').toLowerCase();
  const units = (0.48 * heightOf(box)) / unitOf(game.size);
  return tappable(game, { name, box, still: tile(game, text, box, color, units) }, act);
}

export function toMenu(game: SceneContext, text: string, box: Rect): GameObject {
  return button(game, text, box, PALETTE.slate, () => (game.progress.screen = 'menu'));
}
