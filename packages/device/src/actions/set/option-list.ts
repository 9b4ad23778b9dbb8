// Searches a list that a tap has opened, in both directions.
import { areaOf, centerOf, containsPoint, type Element, type Rect } from '@thumbwright/core';
import { lineAcross } from '../swipe-line.ts';
import type { Control } from './control.ts';

type Vertical = 'up' | 'down';

const OPPOSITE = { up: 'down', down: 'up' } as const;
const SWIPE_SHARE = 0.7;

interface OptionSearch {
  /** The list's options that are on the screen now. */
  options: () => Element[];
  pick: (options: Element[]) => Element | undefined;
  /** The way that the finger goes first. */
  first?: Vertical;
  /** The option is known not to lie the other way. */
  oneWay?: boolean;
}

/** Scrolls until `pick` finds an option. `seen` holds the labels that passed, in the list's order. */
export async function searchOptions(
  control: Control,
  { options, pick, first = 'up', oneWay }: OptionSearch,
): Promise<{ option?: Element; seen: string[] }> {
  const seen: string[] = [];
  const layoutOf = (shown: Element[]): string =>
    JSON.stringify(shown.map(({ label, bounds }) => [label, bounds.top]));
  let share = SWIPE_SHARE;
  for (const direction of oneWay ? [first] : [first, OPPOSITE[first]]) {
    for (let before: Element[] = []; ;) {
      control.throwIfOutOfTime();
      const shown = options();
      const option = pick(shown);
      if (option) return { option, seen };
      const labels = shown.map(({ label }) => label);
      // Compose's list of years scrolls without saying so.
      const area = listAround(control, shown) ?? (oneWay ? extentOf(shown) : undefined);
      const hasSkipped =
        before.length > 0 &&
        share === SWIPE_SHARE &&
        !before.some(({ label }) => labels.includes(label));
      if (!hasSkipped || !area) merge(seen, labels, direction);
      if (!area || layoutOf(shown) === layoutOf(before)) break;
      // A list that flung past some rows is brought back, and then moved by less.
      await control.drag(lineAcross(area, hasSkipped ? OPPOSITE[direction] : direction, share));
      if (hasSkipped) share /= 2;
      before = hasSkipped ? [] : shown;
      await control.read();
    }
  }
  return { seen };
}

/** Adds each new label beside its neighbour, or else at the end that the finger is heading for. */
function merge(seen: string[], labels: string[], direction: Vertical): void {
  const known = labels.find((label) => seen.includes(label));
  let at = known === undefined ? (direction === 'up' ? seen.length : 0) : seen.indexOf(known);
  for (const label of labels) {
    if (!seen.includes(label)) seen.splice(at, 0, label);
    at = seen.indexOf(label) + 1;
  }
}

function extentOf([first, ...others]: Element[]): Rect | undefined {
  const last = others.at(-1);
  return first && last && { ...first.bounds, bottom: last.bounds.bottom };
}

function listAround({ snapshot }: Control, options: Element[]): Rect | undefined {
  const isAround = ({ bounds }: Element): boolean =>
    options.length > 0 && options.every((option) => containsPoint(bounds, centerOf(option.bounds)));
  const [list] = snapshot.elements
    .filter((each) => each.scrollable && each.point && isAround(each))
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds));
  return list?.swipeArea ?? list?.bounds;
}
