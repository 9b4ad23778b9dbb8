import { heightOf, inset, rect, widthOf, type Rect } from '../../ui/rect.ts';
import { ship, sprite } from './art.ts';
import { centreOf, clamp, Dice, distance, shifted, spot, unitOf, type Point } from './stage.ts';
import type { Live, Progress } from './state.ts';
import { label, PAINT, rounded, toMenu, words, type Game, type Thing } from './things.ts';

/** At full tilt, the time to cross the field. */
const CROSSING_MS = 2500;
const LEAST_ZOOM = 0.1;
const MOST_ZOOM = 10;

export function fly(progress: Progress, live: Live, ms: number): void {
  const tilt = live.stick ?? live.axes;
  progress.ship = {
    x: clamp(progress.ship.x + (tilt.x * ms) / CROSSING_MS, 0, 1),
    y: clamp(progress.ship.y + (tilt.y * ms) / CROSSING_MS, 0, 1),
  };
}

export function shoot(progress: Progress, { stick, axes }: Live): void {
  progress.shots++;
  if (stick || axes.x !== 0 || axes.y !== 0) progress.shotsWhileMoving++;
}

function joystick(game: Game, box: Rect): Thing {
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
    still: [rounded(box, PAINT.white, radius, 0.18)],
    moving: [rounded(knob, PAINT.blue, radius), words(game, 'MOVE', knob, 4.8, PAINT.white)],
    grab: (at) => {
      if (live.stick) return undefined;
      move(at);
      return { move, end: () => (live.stick = undefined) };
    },
  };
}

function trigger(game: Game, box: Rect): Thing {
  const { live, progress } = game;
  const radius = widthOf(box) / 2;
  return {
    name: 'fire',
    box,
    still: [rounded(box, PAINT.red, radius), words(game, 'FIRE', box, 6, PAINT.white)],
    moving: live.pressed.has('fire') ? [rounded(box, 0, radius, 0.2)] : [],
    grab: () => {
      shoot(progress, live);
      live.pressed.add('fire');
      return { end: () => live.pressed.delete('fire') };
    },
  };
}

/** Zooms and turns by as much as one finger's step does about the other finger. */
function twist(progress: Progress, pivot: Point, from: Point, to: Point): void {
  const [before, after] = [distance(pivot, from), distance(pivot, to)];
  if (before === 0 || after === 0) return;
  const bearing = ({ x, y }: Point): number => Math.atan2(y - pivot.y, x - pivot.x);
  const turn = bearing(to) - bearing(from);
  progress.zoom = clamp((progress.zoom * after) / before, LEAST_ZOOM, MOST_ZOOM);
  progress.angle += (Math.atan2(Math.sin(turn), Math.cos(turn)) * 180) / Math.PI;
}

function field({ size, live, progress }: Game, box: Rect): Thing {
  return {
    name: 'field',
    box,
    still: [rounded(box, PAINT.night, 4 * unitOf(size))],
    grab: (at) => {
      if (live.pinch.length === 2) return undefined;
      const finger = { ...at };
      const others = (): Point[] => live.pinch.filter((one) => one !== finger);
      live.pinch.push(finger);
      return {
        move: (to) => {
          for (const pivot of others()) twist(progress, pivot, finger, to);
          Object.assign(finger, to);
        },
        end: () => (live.pinch = others()),
      };
    },
  };
}

function craft({ size, live, progress }: Game, within: Rect): Thing {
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

export function arena(game: Game): Thing[] {
  const { size, live, progress } = game;
  const dice = new Dice(game.seed, 'arena');
  const box = rect(size.width * 0.03, size.height * 0.33, size.width * 0.94, size.height * 0.36);
  const stickX = dice.flip() ? dice.between(17, 30) : dice.between(70, 83);
  return [
    toMenu(game, 'Back', spot(size, 14, 18, 22, 10)),
    label(game, 'shots', `Shots: ${progress.shots}`, [48, 18, 36, 5]),
    ...(live.shield ? [label(game, 'shield', 'Shield up', [84, 18, 30, 5], PAINT.gold)] : []),
    label(game, 'zoom', `Zoom: ${progress.zoom.toFixed(1)}`, [27, 28, 40, 5]),
    label(game, 'angle', `Angle: ${Math.round(progress.angle)}`, [73, 28, 40, 5]),
    field(game, box),
    craft(game, box),
    joystick(game, spot(size, stickX, dice.between(84, 85.5), 28)),
    trigger(game, spot(size, 100 - stickX, dice.between(82, 87), 24)),
  ];
}
