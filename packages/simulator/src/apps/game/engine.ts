import { contains } from '../../ui/rect.ts';
import type { Shape } from '../../ui/shapes.ts';
import type { Stage, Surface, SurfaceTouch } from '../app.ts';
import { arena, fly, shoot } from './arena.ts';
import { backdrop } from './art.ts';
import { idleThings } from './idle.ts';
import { play, win } from './level.ts';
import { menu, settings, shop } from './menu.ts';
import { FRAME_MS, Sampler } from './sampler.ts';
import type { Point } from './stage.ts';
import { atRest, type Progress } from './state.ts';
import type { Game, Grip, Thing } from './things.ts';

const SCENES = { menu, settings, shop, play, win, arena };

/** Runs one game. It catches up with the clock whenever it is touched or looked at. */
export class Engine implements Surface {
  readonly live = atRest();
  private readonly progress: Progress;
  private readonly sampler = new Sampler();
  private readonly grips = new Map<number, Grip>();
  private time = 0;

  constructor(progress: Progress) {
    this.progress = progress;
  }

  /** What is on the screen at `stage.now`, bottom first. */
  look(stage: Stage): Thing[] {
    this.catchUp(stage);
    return this.things({ ...stage, now: stage.now - (stage.now % FRAME_MS) });
  }

  draw(stage: Stage): Shape[] {
    const things = this.look(stage);
    const sky: Shape = { kind: 'layer', shapes: [backdrop(stage.size)] };
    return [
      { kind: 'layer', shapes: [sky, ...things.flatMap(({ still = [] }) => still)] },
      ...things.flatMap(({ moving = [] }) => moving),
    ];
  }

  touch(stage: Stage, touch: SurfaceTouch): void {
    for (const seen of this.sampler.add(touch)) this.handle(stage, seen);
  }

  key(stage: Stage, key: string, down: boolean): void {
    this.catchUp(stage);
    const inArena = this.progress.screen === 'arena';
    if (key === 'BUTTON_B') this.live.shield = down && inArena;
    else if (key === 'BUTTON_A' && down && inArena) shoot(this.progress, this.live);
  }

  steer(stage: Stage, axes: Point): void {
    this.catchUp(stage);
    this.live.axes = axes;
  }

  /** False on the menu, where BACK leaves the game. */
  back(stage: Stage): boolean {
    this.catchUp(stage);
    if (this.progress.screen === 'menu') return false;
    this.progress.screen = 'menu';
    this.letGo();
    return true;
  }

  private things(stage: Stage): Thing[] {
    const game: Game = { ...stage, progress: this.progress, live: this.live };
    return [...idleThings(game), ...SCENES[this.progress.screen](game)];
  }

  private catchUp(stage: Stage): void {
    for (const seen of this.sampler.until(stage.now)) this.handle(stage, seen);
    this.runTo(stage.now);
  }

  private runTo(time: number): void {
    if (time <= this.time) return;
    if (this.progress.screen === 'arena') fly(this.progress, this.live, time - this.time);
    this.time = time;
  }

  private handle(stage: Stage, { action, pointer, x, y, eventTime }: SurfaceTouch): void {
    this.runTo(eventTime);
    const { screen } = this.progress;
    const held = this.grips.get(pointer);
    if (action === 'move') return held?.move?.({ x, y }, eventTime);
    this.grips.delete(pointer);
    held?.end(action === 'up' ? { x, y } : undefined, eventTime);
    if (action === 'down') {
      const things = this.things({ ...stage, now: eventTime });
      const grip = things
        .findLast(({ box, grab }) => grab && contains(box, x, y))
        ?.grab?.({ x, y });
      if (grip) this.grips.set(pointer, grip);
    }
    if (this.progress.screen !== screen) this.letGo();
  }

  /** What was held on one screen is not held on the next. */
  private letGo(): void {
    for (const grip of this.grips.values()) grip.end(undefined, this.time);
    this.grips.clear();
    this.live.spring = undefined;
    this.live.shield = false;
  }
}
