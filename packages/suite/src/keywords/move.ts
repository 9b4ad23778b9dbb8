import { centerOf, quote, ThumbwrightError, type Point, type Size } from '@thumbwright/core';
import type { Direction } from '../device.ts';
import type { Arguments } from '../step/arguments.ts';
import type { StepContext } from '../step/context.ts';
import type { Locator } from '../step/locators.ts';
import { refOf } from '../step/matches.ts';
import { checkState } from '../step/presence.ts';
import { locate } from '../step/targets.ts';
import { AREA, type Keyword } from './keyword.ts';

/** Scrolling down moves the finger up. */
const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;
const fingerFor = (args: Arguments): Direction => OPPOSITE[args.choice('direction')];
/** One swipe that moves nothing may only have come before the list was ready. */
const STILL_SWIPES = 2;

/** Where a swipe from `start` ends, kept within `size`. */
function endOf({ x, y }: Point, direction: Direction, length: number, size: Size): Point {
  const along = (at: number, back: string, forth: string, most: number): number => {
    const moved = at + (direction === forth ? length : direction === back ? -length : 0);
    return Math.max(0, Math.min(most - 1, moved));
  };
  return { x: along(x, 'left', 'right', size.width), y: along(y, 'up', 'down', size.height) };
}

async function swipePixels(
  args: Arguments,
  step: StepContext,
  start: Point,
  length: number,
): Promise<void> {
  const { display } = args;
  const direction = args.choice('direction');
  const end = endOf(start, direction, length, await step.device.displaySize(display));
  const [from, to] = [start, end].map(({ x, y }) => `px:${x},${y}`);
  await step.send({ tool: 'swipe', from, to, display });
}

async function swipeFrom(args: Arguments, step: StepContext, length: string): Promise<void> {
  const { bounds } = await locate(step, args);
  await swipePixels(args, step, centerOf(bounds), args.number(length));
}

export async function scrollTo(
  step: StepContext,
  locators: Locator[],
  direction: Direction,
  args: Arguments,
): Promise<void> {
  const { display } = args;
  const timeoutMs = args.milliseconds('timeout');
  const [only] = locators;
  if (only && locators.length === 1 && !only.pixels) {
    step.recordTarget(only);
    const until = only.target;
    await step.send({ tool: 'swipe', direction, until, timeout_ms: timeoutMs, display });
    return;
  }
  // `until` takes one target, and any of the fallbacks may be the one that comes.
  const end = performance.now() + timeoutMs;
  for (let still = 0; ;) {
    const failure = await checkState(step, locators, { state: 'visible', display });
    if (!failure) return;
    const name = quote(only?.target ?? '', 80);
    if (still === STILL_SWIPES) {
      const hint = 'Check the direction and the locator.';
      if (failure.inconclusive) throw failure;
      throw new ThumbwrightError('NOT_FOUND', `the list ended without ${name}`, hint);
    }
    if (performance.now() >= end)
      throw new ThumbwrightError('TIMEOUT', `time ran out before ${name} appeared`, 'Allow more.');
    const { verdict } = await step.send({ tool: 'swipe', direction, display });
    still = verdict === 'unchanged' ? still + 1 : 0;
  }
}

export const MOVE: Keyword[] = [
  {
    name: 'Swipe',
    signature: 'coor_x coor_y direction=right swipe_length=50 event_name? * display?',
    description: 'Move a finger from a point, in pixels.',
    run(args, step) {
      const start = { x: args.number('coor_x'), y: args.number('coor_y') };
      return swipePixels(args, step, start, args.number('swipe_length'));
    },
  },
  {
    name: 'Swipe By Percentage',
    signature: 'percent_x percent_y direction=right swipe_length=50 event_name? * display?',
    description: 'Move a finger from a point, in percent of the display.',
    async run(args, step) {
      const start = { x: args.number('percent_x'), y: args.number('percent_y') };
      const whole = { width: 100, height: 100 };
      const end = endOf(start, args.choice('direction'), args.number('swipe_length'), whole);
      const [from, to] = [start, end].map(({ x, y }) => `${x}%,${y}%`);
      await step.send({ tool: 'swipe', from, to, display: args.display });
    },
  },
  {
    name: 'Swipe From Element',
    signature: `element direction swipe_length ${AREA} event_name? index? * display?`,
    description: "Move a finger from an element's centre, in pixels.",
    run: (args, step) => swipeFrom(args, step, 'swipe_length'),
  },
  {
    name: 'Scroll From Element',
    signature: `element direction scroll_length ${AREA} event_name? index? * display?`,
    description: "As Swipe From Element: here the direction is the finger's.",
    run: (args, step) => swipeFrom(args, step, 'scroll_length'),
  },
  {
    name: 'Swipe Seekbar To Right Android',
    signature: 'element event_name? * index? display?',
    description: 'Drag a slider from its centre to its right end.',
    async run(args, step) {
      const slider = await locate(step, args, { enabled: true });
      const to = `px:${slider.bounds.right - 1},${centerOf(slider.bounds).y}`;
      const from = refOf(slider);
      const end = from.startsWith('px:') ? to : `${from}@99%,50%`;
      await step.send({ tool: 'swipe', from, to: end, display: args.display });
    },
  },
  {
    name: 'Scroll',
    signature: 'direction event_name? * display?',
    description: 'Scroll the main list: down shows what is below.',
    run: (args, step) =>
      step.send({ tool: 'swipe', direction: fingerFor(args), display: args.display }),
  },
  {
    name: 'Scroll Until Element Appears',
    signature: 'element direction timeout=30 event_name? * display?',
    description: 'Scroll until an element shows, the list ends or time runs out.',
    run: (args, step) => scrollTo(step, args.locators('element'), fingerFor(args), args),
  },
  {
    name: 'Swipe Until Element Appears',
    signature: 'element direction timeout=30 event_name? * display?',
    description: "The same, with the finger's direction.",
    run: (args, step) => scrollTo(step, args.locators('element'), args.choice('direction'), args),
  },
];
