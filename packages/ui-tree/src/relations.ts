// What a person means by "below", "above", "left of" and "right of". See docs/screens.md.
import {
  centerOf,
  containsRect,
  sameRect,
  type Element,
  type Rect,
  type Selector,
  type Side,
} from '@thumbwright/core';
import { canBeChecked } from './controls.ts';
import { matchTexts } from './match.ts';
import type { ElementTree } from './tree.ts';

/** One `below=…` of a target, with what its selector matched. */
interface Relation {
  side: Side;
  anchors: Placed[];
}

interface Placed {
  element: Element;
  box: Rect;
}

/** A box as seen from an anchor: `start` and `end` grow away from it, `from` and `to` run across. */
interface Span {
  start: number;
  end: number;
  from: number;
  to: number;
}

const SPANS: Record<Side, (box: Rect) => Span> = {
  below: ({ left, top, right, bottom }) => ({ start: top, end: bottom, from: left, to: right }),
  above: ({ left, top, right, bottom }) => ({ start: -bottom, end: -top, from: left, to: right }),
  'right-of': ({ left, top, right, bottom }) => ({
    start: left,
    end: right,
    from: top,
    to: bottom,
  }),
  'left-of': ({ left, top, right, bottom }) => ({
    start: -right,
    end: -left,
    from: top,
    to: bottom,
  }),
};

/** Padding makes neighbours overlap, by up to this share of the smaller. Any more puts them in line. */
const SLACK = 0.25;

/** An anchor that is taller than this many of an element inside it is an area, and not its line. */
const MAX_LINE_HEIGHTS = 4;

const isVertical = (side: Side): boolean => side === 'below' || side === 'above';

/** What two ranges have in common, as a share of the shorter. */
const shared = (a0: number, a1: number, b0: number, b1: number): number =>
  (Math.min(a1, b1) - Math.max(a0, b0)) / Math.max(1, Math.min(a1 - a0, b1 - b0));

const inLine = (a: Span, b: Span): boolean => shared(a.from, a.to, b.from, b.to) > SLACK;
const abreast = (a: Span, b: Span): boolean => shared(a.start, a.end, b.start, b.end) >= 0.5;

/** Picks elements by where they lie from others. */
export class Surroundings {
  readonly #tree: ElementTree | undefined;
  readonly #relations: Relation[] = [];

  constructor(tree: ElementTree | undefined) {
    this.#tree = tree;
  }

  /** Adds a relation to the elements that `named` matched. */
  add(side: Side, elements: readonly Element[], named: Selector): void {
    // A field may go by the label beside it, and then the label is what a person sees.
    const own = elements.filter(({ nearbyLabel }) => !nearbyLabel);
    const anchors = (own.length > 0 ? own : elements).map((element) => ({
      element,
      box: this.#boxOfWords(element, named) ?? element.bounds,
    }));
    this.#relations.push({ side, anchors });
  }

  /** Whether the element lies on the right side of an anchor of each relation. */
  admits(element: Element, named?: Selector): boolean {
    return this.#relations.every(({ side, anchors }) =>
      anchors.some((anchor) => this.#spanFrom(anchor, side, element, named)),
    );
  }

  /** The nearest of the elements, in their order. It is several where a person could mean either. */
  nearest(elements: readonly Element[], named?: Selector): Element[] {
    let left = elements.filter((element) => this.admits(element, named));
    const relations = this.#relations.toSorted(
      (a, b) => Number(isVertical(b.side)) - Number(isVertical(a.side)),
    );
    for (const { side, anchors } of relations) {
      // Between two anchors, nothing says which of them a match should be near.
      if (
        relations.some(
          (other) => other.side !== side && isVertical(other.side) === isVertical(side),
        )
      )
        continue;
      const kept = new Set(
        anchors.flatMap((anchor) => {
          const found = this.#nearestTo(anchor, side, left, named);
          const isBare = !named && relations.length === 1 && isVertical(side);
          return isBare ? [...found, ...this.#passedOver(anchor, side, found, elements)] : found;
        }),
      );
      left = elements.filter((element) => kept.has(element));
    }
    return left;
  }

  /** What lies in another column but wholly before the nearest, as the other side's reply in a chat does. */
  #passedOver(
    anchor: Placed,
    side: Side,
    [nearest]: Element[],
    all: readonly Element[],
  ): Element[] {
    const limit = nearest && this.#spanFrom(anchor, side, nearest)?.start;
    if (limit === undefined) return [];
    const from = SPANS[side](anchor.box).end;
    return all.filter((element) => {
      const { start, end } = SPANS[side](element.bounds);
      return start >= from && end <= limit && !this.#isBehind(element, anchor);
    });
  }

  #nearestTo(
    anchor: Placed,
    side: Side,
    elements: readonly Element[],
    named?: Selector,
  ): Element[] {
    const own = SPANS[side](anchor.box);
    const all = elements.flatMap((element) => {
      const span = this.#spanFrom(anchor, side, element, named);
      return span ? [{ element, span }] : [];
    });
    all.sort((a, b) => a.span.start - b.span.start);
    const firstRow = (row: typeof all): typeof all =>
      row.filter(({ span }) => row[0] && abreast(span, row[0].span));
    const aligned = firstRow(all.filter(({ span }) => inLine(span, own)));
    const closest = firstRow(all);
    // One that is nearer but off to the side is as likely meant as one straight ahead.
    const found = closest.some((each) => aligned.includes(each))
      ? aligned
      : [...closest, ...aligned];
    if (named) return found.map(({ element }) => element);
    const [first] = found;
    const isPart = ({ bounds }: Element): boolean =>
      first !== undefined &&
      containsRect(first.element.bounds, bounds) &&
      !sameRect(first.element.bounds, bounds);
    return found.map(({ element }) => element).filter((element) => !isPart(element));
  }

  /** Undefined if the element is not on that side of the anchor. */
  #spanFrom(anchor: Placed, side: Side, element: Element, named?: Selector): Span | undefined {
    const [own, span] = [
      SPANS[side](anchor.box),
      SPANS[side](this.#boxOf(element, side, anchor, named)),
    ];
    if (span.start < (own.start + own.end) / 2) return undefined;
    const isPast = shared(own.start, own.end, span.start, span.end) <= SLACK;
    // A heading rules the whole width under it, but a neighbour to one side must be on the same line.
    // That may be inside the anchor, as an icon is at the end of a field.
    const fits = isVertical(side)
      ? isPast && (named !== undefined || inLine(own, span))
      : inLine(own, span) &&
        (isPast || own.to - own.from <= MAX_LINE_HEIGHTS * (span.to - span.from));
    return fits && !this.#isBehind(element, anchor) ? span : undefined;
  }

  #boxOf(element: Element, side: Side, anchor: Placed, named?: Selector): Rect {
    const { bounds, drawn } = element;
    // Two texts of one row are one element, but one of them is still beside the other.
    if (named && containsRect(bounds, anchor.box))
      return this.#boxOfWords(element, named) ?? bounds;
    const { title, members = [] } = this.#tree?.index.entries.get(element) ?? {};
    // A switch stands for its title too, which is no element of its own.
    if (title && isVertical(side) && inLine(SPANS[side](anchor.box), SPANS[side](title.rect)))
      return title.rect;
    // A settings row and its switch are one element, but the switch is still beside the row's words.
    const toggle = element === anchor.element && !isVertical(side) && members.find(canBeChecked);
    return toggle ? toggle.rect : (drawn?.matched ?? bounds);
  }

  /** Whether the element is on a layer that the anchor's sheet or popup lies over. */
  #isBehind(element: Element, anchor: Placed): boolean {
    const index = element.coveredBy && anchor.element.point && this.#tree?.index;
    const view = index && index.entries.get(element)?.view;
    if (!index || !view) return false;
    const { x, y } = centerOf(anchor.box);
    const rect = { left: x, top: y, right: x + 1, bottom: y + 1 };
    return index.locateTap({ ...view, rect }, false).reach.outOfSight === true;
  }

  /** Where the words are that named the element, if it is more than those. */
  #boxOfWords(element: Element, named: Selector): Rect | undefined {
    if (element.drawn || element.nodeText !== undefined) return element.drawn?.matched;
    const entry = this.#tree?.index.entries.get(element);
    const views = entry ? [...entry.members, ...(entry.title ? [entry.title] : [])] : [];
    const [view] = matchTexts(
      views.filter(({ hasLabel }) => hasLabel),
      named,
      ({ node }) => [node.text, node.description],
    );
    return view?.rect;
  }
}
