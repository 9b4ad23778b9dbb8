// Searches a list that a tap has opened, in both directions.
import { areaOf, centerOf, containsPoint, type Element } from '@thumbwright/core';
import { lineAcross, type Direction } from '../swipe-line.ts';
import type { Control } from './control.ts';

export interface OptionSearch {
  /** The list's options that are on the screen now. */
  options: () => Element[];
  pick: (options: Element[]) => Element | undefined;
  /** The way that the finger goes first. */
  first?: Direction;
  /** The option is known not to lie the other way. */
  oneWay?: boolean;
}

/** Scrolls until `pick` finds an option. `seen` holds the labels that passed, in the list's order. */
export async function searchOptions(
  control: Control,
  { options, pick, first = 'up', oneWay }: OptionSearch,
): Promise<{ option?: Element; seen: string[] }> {
  let seen: string[] = [];
  const layout = (): string =>
    JSON.stringify(options().map(({ label, bounds }) => [label, bounds.top]));
  const back = first === 'up' ? 'down' : 'up';
  for (const direction of oneWay ? [first] : ([first, back] as const)) {
    for (let before = ''; ;) {
      control.throwIfOutOfTime();
      const shown = options();
      const option = pick(shown);
      if (option) return { option, seen };
      const fresh = shown.map(({ label }) => label).filter((label) => !seen.includes(label));
      seen = direction === 'up' ? [...seen, ...fresh] : [...fresh, ...seen];
      const list = listAround(control, shown);
      if (!list || layout() === before) break;
      before = layout();
      await control.drag(lineAcross(list.swipeArea ?? list.bounds, direction, 0.75));
      await control.read();
    }
  }
  return { seen };
}

function listAround({ snapshot }: Control, options: Element[]): Element | undefined {
  const isAround = ({ bounds }: Element): boolean =>
    options.length > 0 && options.every((option) => containsPoint(bounds, centerOf(option.bounds)));
  return snapshot.elements
    .filter((each) => each.scrollable && each.point && isAround(each))
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds))[0];
}
