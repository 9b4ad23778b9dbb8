import { heightOf, inset, rect, widthOf, type Point, type Rect } from '../../ui/rect.ts';
import { ship, sprite } from './art.ts';
import { boxAt, centreOf, clamp, distance, shifted, unitOf } from './geometry.ts';
import {
  label,
  PALETTE,
  rounded,
  textShape,
  toMenu,
  type GameObject,
  type SceneContext,
} from './objects.ts';
import { SeededRandom } from './random.ts';
import type { LiveState, Progress } from './state.ts';

/** The time that the ship takes to cross the field with the stick at full tilt. */
const CROSSING_MS = 2500;
const MIN_ZOOM = 0.1;
const MAX_ZOOM = 10;

export function moveShip(progress: Progress, live: LiveState, ms: number): void {
  const tilt = live.stick ?? live.axes;
  progress.ship = {
    x: clamp(progress.ship.x + (tilt.x * ms) / CROSSING_MS, 0, 1),
    y: clamp(progress.ship.y + (tilt.y * ms) / CROSSING_MS, 0, 1),
  };
}

export function shoot(progress: Progress, { stick, axes }: LiveState): void {
  progress.shots++;
  if (stick || axes.x !== 0 || axes.y !== 0) progress.shotsWhileMoving++;
}

function joystick(game: SceneContext, box: Rect): GameObject {
  const { live } = game;
  const centre = centreOf(box);
  const radius = widthOf(box) / 2;
  const rim = radius * 0.25;
  const { x = 0, y = 0 } = live.stick ?? {};
  const knob = shifted(inset(box, rim), { x: x * rim, y: y * rim });
  const move = (to: Point): void => {
    const reach = Math.max(radius, distance(centre, to));
    live.stick = { x: (to.x - centre.x) / reach, y: (to.y - centre.y) / reach };
  };
  return {
    name: 'move',
    box,
    still: [rounded(box, PALETTE.white, radius, 0.18)],
    moving: [
      rounded(knob, PALETTE.blue, radius),
      textShape(game, 'MOVE', knob, 4.8, PALETTE.white),
    ],
    onDown: (at) => {
      if (live.stick) return undefined;
      move(at);
      return { move, end: () => (live.stick = undefined) };
    },
  };
}

function fireButton(game: SceneContext, box: Rect): GameObject {
  const { live, progress } = game;
  const radius = widthOf(box) / 2;
  return {
    name: 'fire',
    box,
    still: [rounded(box, PALETTE.red, radius), textShape(game, 'FIRE', box, 6, PALETTE.white)],
    moving: live.pressed.has('fire') ? [rounded(box, 0, radius, 0.2)] : [],
    onDown: () => {
      shoot(progress, live);
      live.pressed.add('fire');
      return { end: () => live.pressed.delete('fire') };
    },
  };
}

/** Applies the zoom and rotation of one finger's move, with the other finger as the pivot. */
function applyPinch(progress: Progress, pivot: Point, from: Point, to: Point): void {
  const [before, after] = [distance(pivot, from), distance(pivot, to)];
  if (before === 0 || after === 0) return;
  const bearing = ({ x, y }: Point): number => Math.atan2(y - pivot.y, x - pivot.x);
  const turn = bearing(to) - bearing(from);
  progress.zoom = clamp((progress.zoom * after) / before, MIN_ZOOM, MAX_ZOOM);
  progress.angle += (Math.atan2(Math.sin(turn), Math.cos(turn)) * 180) / Math.PI;
}

function field({ size, live, progress }: SceneContext, box: Rect): GameObject {
  return {
    name: 'field',
    box,
    still: [rounded(box, PALETTE.night, 4 * unitOf(size))],
    onDown: (at) => {
      if (live.pinch.length === 2) return undefined;
      const finger = { ...at };
      const others = (): Point[] => live.pinch.filter((one) => one !== finger);
      live.pinch.push(finger);
      return {
        move: (to) => {
          for (const pivot of others()) applyPinch(progress, pivot, finger, to);
          Object.assign(finger, to);
        },
        end: () => (live.pinch = others()),
      };
    },
  };
}

function shipObject({ size, live, progress }: SceneContext, within: Rect): GameObject {
  const side = Math.ceil(clamp(Math.round(12 * progress.zoom), 4, 30) * unitOf(size));
  const left = within.left + progress.ship.x * (widthOf(within) - side);
  const top = within.top + progress.ship.y * (heightOf(within) - side);
  const box = rect(Math.round(left), Math.round(top), side, side);
  return {
    name: 'ship',
    box,
    moving: [sprite(ship(Math.round(progress.angle), live.shield), box)],
  };
}

export function arena(game: SceneContext): GameObject[] {
  const { size, live, progress } = game;
  const random = new SeededRandom(game.seed, 'arena');
  const box = rect(size.width * 0.03, size.height * 0.33, size.width * 0.94, size.height * 0.36);
  const stickX = random.boolean() ? random.between(17, 30) : random.between(70, 83);
  return [
    toMenu(game, 'Back', boxAt(size, 14, 18, 22, 10)),
    label(game, 'shots', `Shots: ${progress.shots}`, [48, 18, 36, 5]),
    ...(live.shield ? [label(game, 'shield', 'Shield up', [84, 18, 30, 5], PALETTE.gold)] : []),
    label(game, 'zoom', `Zoom: ${progress.zoom.toFixed(1)}`, [27, 28, 40, 5]),
    label(game, 'angle', `Angle: ${Math.round(progress.angle)}`, [73, 28, 40, 5]),
    field(game, box),
    shipObject(game, box),
    joystick(game, boxAt(size, stickX, random.between(84, 85.5), 28)),
    fireButton(game, boxAt(size, 100 - stickX, random.between(82, 87), 24)),
  ];
}
