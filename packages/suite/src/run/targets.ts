// Finds what a step's locators stand for, and acts on it.
import {
  centerOf,
  hasCode,
  quote,
  sleep,
  ThumbwrightError,
  type Element,
  type Point,
  type Size,
} from '@thumbwright/core';
import type { Arguments } from './arguments.ts';
import type { Locator } from './locators.ts';
import type { StepContext } from './step.ts';
import type { Args, ToolResult } from './types.ts';

/** How long an action waits for its target. */
const FIND_MS = 3000;
export const POLL_MS = 250;
const MAX_COMBINATIONS = 20;

export type Seen = Pick<Element, 'ref' | 'role' | 'label' | 'value' | 'bounds'>;

/** Which of a locator's matches is meant, and how long to look. */
export interface Choice {
  /** From 0. */
  index?: number;
  /** In percent of the display. */
  area?: Point & Size;
  offset?: Point;
  timeoutMs?: number;
  /** Its absence is an answer, so it is never healed. */
  optional?: boolean;
}

export function choiceOf(args: Arguments): Choice {
  const [x, y] = [args.number('aoi_x'), args.number('aoi_y')];
  const [width, height] = [args.number('aoi_width', 100), args.number('aoi_height', 100)];
  const offset = { x: args.number('offset_x'), y: args.number('offset_y') };
  return {
    index: args.has('index') ? args.number('index') : undefined,
    area: x > 0 || y > 0 || width < 100 || height < 100 ? { x, y, width, height } : undefined,
    offset: offset.x !== 0 || offset.y !== 0 ? offset : undefined,
  };
}

export const elementsOf = ({ data }: ToolResult): Seen[] => (data.elements ?? []) as Seen[];

/** Spelt out, as a screen may hold a label such as "e4". */
export const refOf = ({ ref }: Seen): string => `ref=${ref}`;

export async function displaySize(step: StepContext, display: Args): Promise<Size> {
  const { data } = await step.send('measure_display', display);
  return { width: Number(data.width), height: Number(data.height) };
}

/** "Welcome" starts "Welcome, Ann". But "Allow" is not "Don't allow", and "1" is not "1.5". */
function startsWith(label: string, words: string): boolean {
  const fold = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();
  const start = fold(words);
  return label.split(/\n| · /).some((part) => {
    const whole = fold(part);
    return whole.startsWith(start) && /^\p{P}*(\s|$)/u.test(whole.slice(start.length));
  });
}

/** What a locator matches now, in reading order. */
export async function matchesOf(
  step: StepContext,
  locator: Locator,
  display: Args,
): Promise<Seen[]> {
  const { target, by } = locator;
  const words = target.replace(/^text=/, '');
  // `contains=` would read these as parts of a target.
  if (by === 'start' && / >> |%$/.test(words)) return [];
  const find = by === 'start' ? `contains=${words}` : target;
  const reply = await step.call('observe', {
    find,
    source: by === 'pixels' ? by : undefined,
    ...display,
  });
  if (reply.error) throw reply.error;
  return elementsOf(reply).filter(({ label }) => by !== 'start' || startsWith(label, words));
}

/** A locator that this driver cannot use, such as css= on a phone, leaves the others to be tried. */
export const isUnusable = (error: unknown): error is ThumbwrightError =>
  hasCode(error, 'UNSUPPORTED', 'OCR_FAILED', 'VISION_NOT_SET_UP', 'SECURE_SCREEN');

/** The first match of the first locator that has one. */
export async function firstSeen(
  step: StepContext,
  locators: Locator[],
  display: Args,
  { index = 0, area }: Choice = {},
): Promise<Seen | undefined> {
  const size = area && (await displaySize(step, display));
  const inArea = ({ bounds }: Seen): boolean => {
    if (!area || !size) return true;
    const { x, y } = centerOf(bounds);
    const [across, down] = [(x / size.width) * 100 - area.x, (y / size.height) * 100 - area.y];
    return across >= 0 && across <= area.width && down >= 0 && down <= area.height;
  };
  const faults: ThumbwrightError[] = [];
  for (const locator of locators) {
    const matches = await matchesOf(step, locator, display).catch((error: unknown) => {
      if (!isUnusable(error) || faults.push(error) === locators.length) throw error;
      return [];
    });
    const seen = matches.filter(inArea)[index];
    if (!seen) continue;
    step.found(locator, seen.label);
    return seen;
  }
  return undefined;
}

function notFound({ target }: Locator, { index, area }: Choice): ThumbwrightError {
  const where = [index ? ` at index ${index}` : '', area ? ' in the area of interest' : ''].join(
    '',
  );
  const cause = `nothing matches ${quote(target, 120)}${where}`;
  return new ThumbwrightError('NOT_FOUND', cause, 'Check the screen and the locator.');
}

/** Waits for the step's `element`. */
export async function locate(step: StepContext, args: Arguments): Promise<Seen> {
  const [locators, choice] = [args.locators('element'), choiceOf(args)];
  for (const end = performance.now() + FIND_MS; ; await sleep(POLL_MS, step.signal)) {
    const seen = await firstSeen(step, locators, args.pick('display'), choice);
    if (seen) return seen;
    if (locators[0] && performance.now() >= end) throw notFound(locators[0], choice);
  }
}

type Combination = [name: string, locator: Locator][];

function combinationsOf(targets: Record<string, Locator[]>): Combination[] {
  return Object.entries(targets)
    .reduce<Combination[]>(
      (heads, [name, locators]) =>
        heads.flatMap((head) => locators.map((locator): Combination => [...head, [name, locator]])),
      [[]],
    )
    .slice(0, MAX_COMBINATIONS);
}

const isMiss = (error: unknown): error is ThumbwrightError =>
  (hasCode(error, 'NOT_FOUND', 'STALE_REF', 'COVERED', 'OFF_SCREEN', 'AMBIGUOUS_TARGET') ||
    isUnusable(error)) &&
  (error.delivery ?? 'not_sent') === 'not_sent';

/** Calls a tool with each fallback of its targets in turn, until one is found. Input goes out once. */
export async function act(
  step: StepContext,
  tool: string,
  given: Args,
  targets: Record<string, Locator[]>,
  choice: Choice = {},
): Promise<void> {
  const end = performance.now() + (choice.timeoutMs ?? FIND_MS);
  const combinations = combinationsOf(targets);
  const misses: ThumbwrightError[] = [];
  for (let last = false; !last;) {
    last = performance.now() >= end;
    misses.length = 0;
    for (const combination of combinations) {
      try {
        return await attempt(step, tool, given, combination, choice);
      } catch (error) {
        if (!isMiss(error)) throw error;
        misses.push(error);
      }
    }
    if (misses.every(isUnusable)) break;
    if (!last) await sleep(POLL_MS, step.signal);
  }
  const error = misses.find((miss) => !isUnusable(miss)) ?? (misses[0] as ThumbwrightError);
  const tried = [
    ...new Set(
      Object.values(targets)
        .flat()
        .map(({ target }) => target),
    ),
  ];
  step.result.target = tried[0];
  if (tried.length > Object.keys(targets).length) step.note(`tried ${tried.join(', then ')}`);
  // A repair knows nothing of areas and offsets, and would land elsewhere.
  if (choice.optional || choice.area || choice.offset || isUnusable(error)) throw error;
  const first = (combinations[0] ?? []).map(([name, { target }]): [string, string] => [
    name,
    target,
  ]);
  const nth = choice.index === undefined ? {} : { nth: choice.index + 1 };
  await step.heal(
    { tool, args: { ...given, ...Object.fromEntries(first), ...nth }, error },
    targets,
  );
}

async function attempt(
  step: StepContext,
  tool: string,
  given: Args,
  combination: Combination,
  choice: Choice,
): Promise<void> {
  const { index, area, offset } = choice;
  const aim = async (lookFirst: boolean): Promise<Args> => {
    const args = { ...given };
    for (const [name, locator] of combination) {
      if (!locator.by && !area && !offset && !(lookFirst && locator.takesFirst)) {
        Object.assign(args, { [name]: locator.target }, index !== undefined && { nth: index + 1 });
        continue;
      }
      const seen = await firstSeen(step, [locator], { display: given.display }, choice);
      if (!seen) throw notFound(locator, choice);
      const { x, y } = centerOf(seen.bounds);
      args[name] = offset ? `px:${x + offset.x},${y + offset.y}` : refOf(seen);
    }
    return args;
  };

  let reply = await step.call(tool, await aim(false));
  if (hasCode(reply.error, 'AMBIGUOUS_TARGET') && combination.some(([, each]) => each.takesFirst)) {
    step.note('several elements match, so the first was used');
    reply = await step.call(tool, await aim(true));
  }
  // Appium fills a field without opening the keyboard, so suites never close it.
  if (hasCode(reply.error, 'COVERED') && reply.error.message.endsWith('the keyboard')) {
    await step.send('press_key', { key: 'hide_keyboard' });
    reply = await step.call(tool, await aim(false));
  }
  step.accept(reply);
  for (const [, locator] of combination.toReversed()) step.found(locator);
}
