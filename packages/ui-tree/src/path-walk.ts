import {
  centerOf,
  containsPoint,
  containsRect,
  quote,
  ThumbwrightError,
  type Element,
  type Selector,
} from '@thumbwright/core';
import { thicknessOf } from './rects.ts';
import { Surroundings } from './relations.ts';
import type { ElementTree } from './tree.ts';

/** Each anchor is compared with every candidate. */
const MAX_ANCHORS = 100;

/** Where the next selector of a path is sought. */
export interface PathLimits {
  /** The elements to search within. Absent for the whole screen. */
  scopes?: Element[];
  /** Whether an element is on the side that is asked for. */
  admits?: (element: Element) => boolean;
}

/** A text for screen readers alone is given a box of a few pixels. */
const MIN_NEIGHBOUR_SIZE = 5;

/** The role decides, since a long field, a dropdown and a row that can be swiped aside all scroll too. */
const canBeNeighbour = ({ role, bounds }: Element): boolean =>
  !['list', 'web', 'canvas', 'group'].includes(role) && thicknessOf(bounds) >= MIN_NEIGHBOUR_SIZE;

/** Follows the selectors of a target, each of which narrows the search for the next. */
export class PathWalk {
  scopes: Element[] | undefined;
  readonly #tree: ElementTree | undefined;
  /** The sides that were named since the last selector that had none. */
  #around: { sides: Surroundings; anchors: Element[] } | undefined;

  constructor(tree: ElementTree | undefined) {
    this.#tree = tree;
  }

  limitsFor(selector: Selector): PathLimits {
    const sides = selector.side ? undefined : this.#around?.sides;
    return { scopes: this.scopes, admits: sides && ((element) => sides.admits(element, selector)) };
  }

  /** Takes a selector's matches, or every element for `nearest`, and gives those that count. */
  step(selector: Selector, matches: Element[]): Element[] {
    if (selector.side) {
      if (matches.length > MAX_ANCHORS) {
        const cause = `${quote(selector.value, 80)} after ${selector.side}= matches ${matches.length} elements`;
        throw new ThumbwrightError('AMBIGUOUS_TARGET', cause, 'Name one of them, as by its ref.');
      }
      this.#around ??= { sides: new Surroundings(this.#tree), anchors: matches };
      this.#around.sides.add(selector.side, matches, selector);
      return matches;
    }
    const around = this.#around;
    this.#around = undefined;
    if (!around) this.scopes = matches;
    else if (selector.kind !== 'nearest') this.scopes = around.sides.nearest(matches, selector);
    else this.scopes = around.sides.nearest(this.#neighbours(matches, around.anchors));
    return this.scopes;
  }

  /** A scope that lies around the anchor confines its neighbours. One that only names its row does not. */
  #neighbours(elements: Element[], anchors: Element[]): Element[] {
    const frames = (this.scopes ?? []).filter((scope) =>
      anchors.some((anchor) => anchor !== scope && containsRect(scope.bounds, anchor.bounds)),
    );
    const isInside = ({ bounds }: Element): boolean =>
      frames.length === 0 || frames.some((frame) => containsPoint(frame.bounds, centerOf(bounds)));
    return elements.filter((element) => canBeNeighbour(element) && isInside(element));
  }
}
