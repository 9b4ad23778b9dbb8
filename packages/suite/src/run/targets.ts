// Finds the one element that a step's locators stand for, and acts on it.
import {
  centerOf,
  containsPoint,
  hasCode,
  parseTarget,
  quote,
  sleep,
  ThumbwrightError,
  type Point,
  type Size,
} from '@thumbwright/core';
import type { Arguments } from './arguments.ts';
import type { Locator } from './locators.ts';
import {
  ambiguous,
  controlsOf,
  inSuiteWords,
  isUnusable,
  matchesOf,
  refOf,
  type Seen,
} from './matches.ts';
import { faultOf, POLL_MS } from './presence.ts';
import type { StepContext } from './step.ts';
import type { Args } from './types.ts';

/** How long an action waits for its target. */
const FIND_MS = 3000;
const MAX_COMBINATIONS = 20;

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

export async function displaySize(step: StepContext, display: Args): Promise<Size> {
  const { data } = await step.send('measure_display', display);
  return { width: Number(data.width), height: Number(data.height) };
}

class DisabledError extends ThumbwrightError {
  constructor({ role, label }: Seen) {
    const hint = 'Do what enables it first, or assert that it is disabled.';
    super('EXPECT_FAILED', `the ${role} ${quote(label, 80)} is disabled`, hint);
  }
}

/** Throws unless exactly one match is left by the area and the index. */
async function chooseOne(
  step: StepContext,
  locator: Locator,
  display: Args,
  { index, area }: Choice,
): Promise<Seen> {
  const size = area && (await displaySize(step, display));
  const inArea = ({ bounds }: Seen): boolean => {
    if (!area || !size) return true;
    const { x, y } = centerOf(bounds);
    const [across, down] = [(x / size.width) * 100 - area.x, (y / size.height) * 100 - area.y];
    return across >= 0 && across <= area.width && down >= 0 && down <= area.height;
  };
  const matches = (await matchesOf(step, locator, display)).filter(inArea);
  const controls = controlsOf(matches);
  // A text beside a field is its caption. Beside a button, it may be a row that takes taps too.
  const meant = index === undefined && controls[0]?.role === 'field' ? controls : matches;
  if (index === undefined && meant.length > 1) throw ambiguous(locator, matches);
  const seen = meant[index ?? 0];
  if (seen) return seen;
  const where = `${index ? ` at index ${index}` : ''}${area ? ' in the area of interest' : ''}`;
  const cause = `nothing matches ${quote(locator.target, 120)}${where}`;
  throw new ThumbwrightError('NOT_FOUND', cause, 'Check the screen and the locator.');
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

/** Tries each combination of fallbacks in turn, round after round, until `work` finds its targets. */
async function search<T>(
  step: StepContext,
  targets: Record<string, Locator[]>,
  display: Args,
  { timeoutMs = FIND_MS, optional }: Choice,
  work: (combination: Combination) => Promise<T>,
): Promise<T> {
  const start = performance.now();
  for (; ; await sleep(POLL_MS, step.signal)) {
    const waitedMs = performance.now() - start;
    const misses: ThumbwrightError[] = [];
    const unusable: ThumbwrightError[] = [];
    for (const combination of combinationsOf(targets)) {
      const locators = combination.map(([, locator]) => locator);
      // What was found and refused must not be reached by a looser reading of the same words.
      if (misses.some(isRefusal) && locators.some(({ guessed }) => guessed)) continue;
      try {
        return await work(combination);
      } catch (error) {
        if (!(error instanceof ThumbwrightError) || (error.delivery ?? 'not_sent') !== 'not_sent')
          throw error;
        if (isUnusable(error, ...locators)) unusable.push(error);
        else if (isRefusal(error) || hasCode(error, 'NOT_FOUND', 'STALE_REF')) misses.push(error);
        else throw error;
        if (error instanceof DisabledError) break;
      }
    }
    const error =
      misses.findLast((miss) => miss instanceof DisabledError) ?? misses.find(isRefusal);
    // Two screens may overlap for a moment, but more time will not tell like elements apart.
    const limit = error?.code === 'AMBIGUOUS_TARGET' ? Math.min(timeoutMs, FIND_MS) : timeoutMs;
    if (misses.length > 0 && waitedMs < limit) continue;

    const all = Object.values(targets);
    const tried = [...new Set(all.flat().map(({ target }) => target))];
    step.result.target = tried[0];
    if (tried.length > all.length) step.note(`tried ${tried.join(', then ')}`);
    // Where a miss is taken as an answer, it has to be one that a wait would stand by.
    for (const locators of !error && (optional || step.lane.testing) ? all : []) {
      const fault = await faultOf(step, locators, { state: 'visible', display });
      if (fault?.inconclusive) throw fault;
    }
    const last = error ?? misses.find((miss) => miss.inconclusive) ?? misses[0] ?? unusable[0];
    throw inSuiteWords(last as ThumbwrightError);
  }
}

/** The target is there, and cannot be acted on. */
const isRefusal = (error: ThumbwrightError): boolean =>
  error instanceof DisabledError || /^(COVERED|OFF_SCREEN|AMBIGUOUS_TARGET)$/.test(error.code);

/** Waits for the step's `element`. */
export function locate(
  step: StepContext,
  args: Arguments,
  { enabled = false } = {},
): Promise<Seen> {
  const [display, choice] = [args.pick('display'), choiceOf(args)];
  return search(step, { element: args.locators('element') }, display, choice, async ([first]) => {
    const [, locator] = first as Combination[number];
    const seen = await chooseOne(step, locator, display, choice);
    if (enabled && seen.disabled) throw new DisabledError(seen);
    step.found(locator);
    return seen;
  });
}

/** Calls a tool with each fallback of its targets in turn, until one is found. Input goes out once. */
export async function act(
  step: StepContext,
  tool: string,
  given: Args,
  targets: Record<string, Locator[]>,
  choice: Choice = {},
): Promise<void> {
  const { optional, area, offset, index } = choice;
  const operates = !offset && (tool === 'tap' || tool === 'type_text' || given.action === 'down');
  const display = given.display === undefined ? {} : { display: given.display };
  try {
    await search(step, targets, display, choice, (combination) =>
      attempt(step, { tool, given, operates }, combination, choice),
    );
  } catch (error) {
    // A repair knows nothing of areas and offsets, and would land elsewhere.
    if (optional || area || offset || !hasCode(error, 'NOT_FOUND', 'COVERED')) throw error;
    if ((error.delivery ?? 'not_sent') !== 'not_sent') throw error;
    const first = Object.entries(targets).map(([name, [best]]) => [name, best?.target] as const);
    const nth = index === undefined ? {} : { nth: index + 1 };
    const args = { ...given, ...Object.fromEntries(first), ...nth };
    const { data } = await step.heal({ tool, args, error }, targets);
    if (operates) refuseIfWasDisabled(data);
  }
}

/** For a control that only the tool's own reading showed to be disabled. */
export function refuseIfWasDisabled(data: Args): void {
  const element = data.element as Seen | undefined;
  if (element?.disabled) throw Object.assign(new DisabledError(element), { delivery: 'sent' });
}

/** A point has no state, and a picture would be sought, or paid for, twice. */
function namesAView({ target }: Locator): boolean {
  const parsed = parseTarget(target);
  return (
    parsed.kind === 'element' &&
    parsed.path.every(({ kind }) => kind !== 'image' && kind !== 'describe')
  );
}

async function attempt(
  step: StepContext,
  { tool, given, operates }: { tool: string; given: Args; operates: boolean },
  combination: Combination,
  choice: Choice,
): Promise<void> {
  const { index, area, offset } = choice;
  const display = { display: given.display };
  const aim = async (): Promise<Args> => {
    const args = { ...given };
    for (const [name, locator] of combination) {
      let meant: Seen[] = [];
      if (locator.pixels || area || offset) {
        const seen = await chooseOne(step, locator, display, choice);
        const { x, y } = centerOf(seen.bounds);
        const point = offset && { x: x + offset.x, y: y + offset.y };
        // An offset that leaves the element uses it only as a landmark.
        if (point && seen.disabled && containsPoint(seen.bounds, point))
          throw new DisabledError(seen);
        args[name] = point ? `px:${point.x},${point.y}` : refOf(seen);
        meant = [seen];
      } else {
        Object.assign(args, { [name]: locator.target }, index !== undefined && { nth: index + 1 });
        const matches =
          operates && namesAView(locator) ? await matchesOf(step, locator, display) : [];
        meant = index === undefined ? controlsOf(matches) : matches.slice(index, index + 1);
      }
      if (operates && meant.length === 1 && meant[0]?.disabled) throw new DisabledError(meant[0]);
    }
    return args;
  };

  let reply = await step.call(tool, await aim());
  // Appium fills a field without opening the keyboard, so suites never close it.
  if (hasCode(reply.error, 'COVERED') && reply.error.message.endsWith('the keyboard')) {
    await step.send('press_key', { key: 'hide_keyboard' });
    reply = await step.call(tool, await aim());
  }
  step.accept(reply);
  for (const [, locator] of combination.toReversed()) step.found(locator);
  if (operates) refuseIfWasDisabled(reply.data);
}
