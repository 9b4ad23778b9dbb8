// Finds the one element that a step's locators stand for, and acts on it.
import {
  centerOf,
  containsPoint,
  hasCode,
  isSettable,
  parseTarget,
  quote,
  sleep,
  ThumbwrightError,
  type Point,
  type Size,
} from '@thumbwright/core';
import type { Action, ActionResult, SuiteElement } from '../device.ts';
import type { Arguments } from './arguments.ts';
import type { StepContext } from './context.ts';
import type { Locator } from './locators.ts';
import {
  ambiguous,
  controlsOf,
  isUnusable,
  matchesOf,
  rewordForSuite,
  targetOf,
} from './matches.ts';
import { checkState, POLL_MS } from './presence.ts';

/** How long an action waits for its target. */
const FIND_MS = 3000;
const MAX_COMBINATIONS = 20;

/** Which of a locator's matches is meant, and how long to look. */
export interface MatchOptions {
  /** From 0. */
  index?: number;
  /** In percent of the display. */
  area?: Point & Size;
  offset?: Point;
  timeoutMs?: number;
  /** The element may be absent, so the step is never healed. */
  optional?: boolean;
  /** The step reads words, so a text such as "Volume: 40" is meant, and not the slider that it names. */
  readout?: boolean;
}

export function matchOptionsOf(args: Arguments): MatchOptions {
  const [x, y] = [args.number('aoi_x'), args.number('aoi_y')];
  const [width, height] = [args.number('aoi_width', 100), args.number('aoi_height', 100)];
  const offset = { x: args.number('offset_x'), y: args.number('offset_y') };
  return {
    ...args.numbers('index'),
    area: x > 0 || y > 0 || width < 100 || height < 100 ? { x, y, width, height } : undefined,
    offset: offset.x !== 0 || offset.y !== 0 ? offset : undefined,
  };
}

class DisabledError extends ThumbwrightError {
  constructor({ role, label, bounds: { left, top, right, bottom } }: SuiteElement) {
    const hint = 'Do what enables it first, or assert that it is disabled.';
    super('EXPECT_FAILED', `the ${role} ${quote(label, 80)} is disabled`, hint, {
      details: [`${role} ${quote(label, 80)} disabled px:${left},${top}..${right},${bottom}`],
    });
  }
}

/** Throws unless exactly one match is left by the area and the index. */
async function chooseOne(
  step: StepContext,
  locator: Locator,
  display: number | undefined,
  { index, area, offset, readout }: MatchOptions,
): Promise<SuiteElement> {
  const size = area && (await step.device.displaySize(display));
  const inArea = ({ bounds, words }: SuiteElement): boolean => {
    if (!area || !size) return true;
    const { x, y } = centerOf(words ?? bounds);
    const [across, down] = [(x / size.width) * 100 - area.x, (y / size.height) * 100 - area.y];
    return across >= 0 && across <= area.width && down >= 0 && down <= area.height;
  };
  const matches = (await matchesOf(step, locator, display)).filter(inArea);
  const controls = controlsOf(matches);
  // A text beside a field is its caption. Beside a button, it may be a row that takes taps too.
  const [control] = controls;
  const holdsValue = control && (control.role === 'field' || isSettable(control));
  // An offset is measured from the words that the step names.
  const captions = (control && controls.length === 1 ? captionsOf(control, matches) : []).filter(
    ({ label }) => offset !== undefined || (readout && label !== control?.label),
  );
  const meant = captions.length > 0 ? captions : holdsValue ? controls : matches;
  const candidates = index === undefined ? meant : matches;
  if (index === undefined && candidates.length > 1) throw ambiguous(locator, matches);
  const element = candidates[index ?? 0];
  if (element) return element;
  const where = `${index ? ` at index ${index}` : ''}${area ? ' in the area of interest' : ''}`;
  const cause = `nothing matches ${quote(locator.target, 120)}${where}`;
  throw new ThumbwrightError('NOT_FOUND', cause, 'Check the screen and the locator.');
}

/** The texts from which a control with no name of its own took one. */
function captionsOf(control: SuiteElement, matches: SuiteElement[]): SuiteElement[] {
  if (!control.nearbyLabel && !isSettable(control)) return [];
  return matches.filter(({ role, label }) => role === 'text' && label.startsWith(control.label));
}

/** By the action's argument, the locators to try for it. */
export type Targets = { [name in 'target' | 'from' | 'to']?: Locator[] };
/** One locator for each of an action's targets. */
type Combination = [name: string, locator: Locator][];

function combinationsOf(targets: Targets): Combination[] {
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
  targets: Targets,
  display: number | undefined,
  { timeoutMs = FIND_MS, optional }: MatchOptions,
  work: (combination: Combination) => Promise<T>,
): Promise<T> {
  const start = performance.now();
  for (; ; await sleep(POLL_MS, step.signal)) {
    const waitedMs = performance.now() - start;
    const misses: ThumbwrightError[] = [];
    const unusable: ThumbwrightError[] = [];
    for (const combination of combinationsOf(targets)) {
      const locators = combination.map(([, locator]) => locator);
      // An element that cannot be acted on must not be reached through a guessed locator for the same words.
      if (misses.some(isNotActionable) && locators.some(({ guessed }) => guessed)) continue;
      try {
        return await work(combination);
      } catch (error) {
        if (!(error instanceof ThumbwrightError) || (error.delivery ?? 'not_sent') !== 'not_sent')
          throw error;
        if (isUnusable(error, ...locators)) unusable.push(error);
        else if (isNotActionable(error) || hasCode(error, 'NOT_FOUND', 'STALE_REF'))
          misses.push(error);
        else throw error;
        if (error instanceof DisabledError) break;
      }
    }
    const error =
      misses.findLast((miss) => miss instanceof DisabledError) ?? misses.find(isNotActionable);
    // Two screens may overlap for a moment, but more time will not tell like elements apart.
    const limit = error?.code === 'AMBIGUOUS_TARGET' ? Math.min(timeoutMs, FIND_MS) : timeoutMs;
    if (misses.length > 0 && waitedMs < limit) continue;

    const all = Object.values(targets);
    const tried = [...new Set(all.flat().map(({ target }) => target))];
    step.result.target = tried[0];
    if (tried.length > all.length) step.note(`tried ${tried.join(', then ')}`);
    // An optional step or a Condition goes on after a miss, so a wait must confirm that it is conclusive.
    for (const locators of !error && (optional || step.runner.inCondition) ? all : []) {
      const failure = await checkState(step, locators, { state: 'visible', display });
      if (failure?.inconclusive) throw failure;
    }
    const last = error ?? misses.find((miss) => miss.inconclusive) ?? misses[0] ?? unusable[0];
    throw rewordForSuite(last as ThumbwrightError);
  }
}

/** The target is there, and cannot be acted on. */
const isNotActionable = (error: ThumbwrightError): boolean =>
  error instanceof DisabledError || /^(COVERED|OFF_SCREEN|AMBIGUOUS_TARGET)$/.test(error.code);

/** Waits for the step's `element`. */
export function locate(
  step: StepContext,
  args: Arguments,
  { enabled = false, readout = false } = {},
): Promise<SuiteElement> {
  const [display, options] = [args.display, { ...matchOptionsOf(args), readout }];
  return search(step, { target: args.locators('element') }, display, options, async ([first]) => {
    const [, locator] = first as Combination[number];
    const element = await chooseOne(step, locator, display, options);
    if (enabled && element.disabled) throw new DisabledError(element);
    step.recordTarget(locator);
    return element;
  });
}

/** Tries the action with each fallback of its targets in turn, until one is found. Input goes out once. */
export async function act(
  step: StepContext,
  action: Action,
  targets: Targets,
  options: MatchOptions = {},
): Promise<void> {
  const { optional, area, offset, index } = options;
  try {
    await search(step, targets, action.display, options, (combination) =>
      attempt(step, action, combination, options),
    );
  } catch (error) {
    // A repair knows nothing of areas and offsets, and would land elsewhere.
    if (optional || area || offset || !hasCode(error, 'NOT_FOUND', 'COVERED')) throw error;
    if ((error.delivery ?? 'not_sent') !== 'not_sent') throw error;
    const first = Object.entries(targets).map(([name, [best]]) => [name, best?.target] as const);
    const nth = index === undefined ? {} : { nth: index + 1 };
    const withFirst = { ...action, ...Object.fromEntries(first), ...nth };
    const result = await step.heal(withFirst, error, targets);
    if (needsEnabled(action)) refuseIfWasDisabled(result);
  }
}

/** Taps the step's `element`. `more` adds to the options that the step's cells give. */
export function tapElement(step: StepContext, args: Arguments, more?: MatchOptions): Promise<void> {
  const targets = { target: args.locators('element') };
  const options = { ...matchOptionsOf(args), ...more };
  return act(step, { tool: 'tap', display: args.display }, targets, options);
}

/** Whether the action operates its target, which a disabled control would ignore. */
const needsEnabled = (action: Action): boolean =>
  action.tool === 'tap' ||
  action.tool === 'type_text' ||
  (action.tool === 'touch' && action.action === 'down');

/** Fails a step whose control only the action's own reading showed to be disabled. */
export function refuseIfWasDisabled({ element }: ActionResult): void {
  if (element?.disabled) throw Object.assign(new DisabledError(element), { delivery: 'sent' });
}

/**
 * Only such a target is checked first: a point has no state, and a picture would be sought, or
 * paid for, twice.
 */
function namesTreeElement({ target }: Locator): boolean {
  const parsed = parseTarget(target);
  return (
    parsed.kind === 'element' &&
    parsed.path.every(({ kind }) => kind !== 'image' && kind !== 'describe')
  );
}

async function attempt(
  step: StepContext,
  action: Action,
  combination: Combination,
  options: MatchOptions,
): Promise<void> {
  const { index, area, offset } = options;
  const { display } = action;
  const operates = !offset && needsEnabled(action);
  const withTargets = async (): Promise<Action> => {
    const targets: Record<string, string | number> = {};
    for (const [name, locator] of combination) {
      let candidates: SuiteElement[];
      if (locator.pixels || area || offset) {
        const element = await chooseOne(step, locator, display, options);
        const { x, y } = centerOf(element.words ?? element.bounds);
        const point = offset && { x: x + offset.x, y: y + offset.y };
        // An offset that leaves the element uses it only as a landmark.
        if (point && element.disabled && containsPoint(element.bounds, point))
          throw new DisabledError(element);
        targets[name] = point ? `px:${point.x},${point.y}` : targetOf(element);
        candidates = [element];
      } else {
        targets[name] = locator.target;
        if (index !== undefined) targets.nth = index + 1;
        const matches =
          operates && namesTreeElement(locator) ? await matchesOf(step, locator, display) : [];
        candidates = index === undefined ? controlsOf(matches) : matches.slice(index, index + 1);
      }
      if (operates && candidates.length === 1 && candidates[0]?.disabled)
        throw new DisabledError(candidates[0]);
    }
    return { ...action, ...targets };
  };

  let result = await step.device.act(await withTargets());
  // Appium fills a field without opening the keyboard, so suites written for it never close one.
  if (result.error?.coveredBy === 'keyboard') {
    await step.send({ tool: 'press_key', key: 'hide_keyboard' });
    result = await step.device.act(await withTargets());
  }
  step.record(result);
  for (const [, locator] of combination.toReversed()) step.recordTarget(locator);
  if (operates) refuseIfWasDisabled(result);
}
