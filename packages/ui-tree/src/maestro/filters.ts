// Picks nodes as Maestro does. See buildFilter and resolveParentHierarchy:
// https://github.com/mobile-dev-inc/Maestro/blob/487407f6e/maestro-orchestra/src/main/java/maestro/orchestra/Orchestra.kt
import { traitsOf, type NodeSelector, type Rect } from '@thumbwright/core';
import { readable } from '../labels.ts';
import { heightOf, widthOf } from '../rects.ts';
import type { View } from '../views.ts';
import type { Node } from './hierarchy.ts';
import { idTest, textTest } from './patterns.ts';

type NodeTest = (node: Node) => boolean;
type CssViews = ReadonlyMap<string, ReadonlySet<View | undefined>>;

/** The nodes from `index` up to `end`, with what lies inside them: a subtree, or just its root. */
interface Range {
  index: number;
  end: number;
}

/** Only top and left edges are compared, so "below" needs no overlap. Each gives a number that must grow. */
export const SIDES = {
  below: ({ top }: Rect) => top,
  above: ({ top }: Rect) => -top,
  rightOf: ({ left }: Rect) => left,
  leftOf: ({ left }: Rect) => -left,
};

const LONG_TEXT = 200;
const SQUARE_TOLERANCE = 0.03;
const TRAITS: Record<string, NodeTest> = {
  text: ({ view }) => view.hasLabel,
  'long-text': ({ view }) => view.node.text.length > LONG_TEXT,
  square: ({ rect }) => Math.abs(1 - widthOf(rect) / heightOf(rect)) < SQUARE_TOLERANCE,
};

export class NodeFilter {
  readonly #nodes: Node[];
  readonly #cssViews: CssViews;
  readonly #deepest = new Map<NodeSelector, Node[] | undefined>();
  readonly #holders = new Map<NodeSelector, NodeTest>();

  constructor(nodes: Node[], cssViews: CssViews) {
    this.#nodes = nodes;
    this.#cssViews = cssViews;
  }

  /** The matches, best first. They are sought in `inside`, which by default follows from `childOf`. */
  find(selector: NodeSelector, inside = this.rangeOf(selector)): Node[] {
    return inside ? this.#filter(selector, inside) : [];
  }

  /** Only the best match of `childOf` is searched, itself included. */
  rangeOf({ childOf }: NodeSelector): Range | undefined {
    return childOf ? this.find(childOf)[0] : { index: 0, end: this.#nodes.length };
  }

  #filter(selector: NodeSelector, range: Range): Node[] {
    const { index, containsChild, containsDescendants = [] } = selector;
    const deepest = this.#deepestMatches(selector);
    const reach = Math.max(range.end, this.#nodes[range.index]?.end ?? 0);
    let found = deepest
      ? deepest.slice(countBefore(deepest, range.index), countBefore(deepest, reach))
      : this.#nodes.slice(range.index, range.end);
    const keep = (test: NodeTest): void => {
      found = found.filter((node) => node.index < range.end && test(node));
    };
    for (const side of Object.keys(SIDES) as (keyof typeof SIDES)[]) {
      const other = selector[side];
      if (!other || found.length === 0) continue;
      const edges = this.#filter(other, range).map(({ rect }) => SIDES[side](rect));
      const least = edges.reduce((a, b) => Math.min(a, b), Infinity);
      keep(({ rect }) => SIDES[side](rect) > least);
    }
    if (containsChild && found.length > 0) {
      const inner = new Set(this.#filter(containsChild, range));
      keep(({ children }) => children.some((child) => inner.has(child)));
    }
    for (const inner of containsDescendants) keep(this.#holdsMatchOf(inner));

    // A relation sorts by distance, but Maestro then drops that order for the tree's.
    if (index === undefined)
      return found.sort((a, b) => Number(b.view.node.clickable) - Number(a.view.node.clickable));
    const chosen = found
      .sort((a, b) => a.rect.top - b.rect.top || a.rect.left - b.rect.left)
      .at(index);
    return chosen ? [chosen] : [];
  }

  /** The nodes that fit the selector's own keys, and hold none that does. Undefined if it has no such key. */
  #deepestMatches(selector: NodeSelector): Node[] | undefined {
    if (!this.#deepest.has(selector)) {
      const tests = this.#testsOf(selector);
      const fitting = this.#nodes.filter((node) => tests.every((test) => test(node)));
      const deepest = fitting.filter(({ end }, at) => (fitting[at + 1]?.index ?? end) >= end);
      this.#deepest.set(selector, tests.length > 0 ? deepest : undefined);
    }
    return this.#deepest.get(selector);
  }

  /** Maestro tries the selector on each descendant alone, so a relation in it sees no other node. */
  #holdsMatchOf(selector: NodeSelector): NodeTest {
    let test = this.#holders.get(selector);
    if (!test) {
      const fitting = this.#nodes.filter(
        ({ index }) => this.#filter(selector, { index, end: index + 1 }).length > 0,
      );
      test = ({ index, end }) => countBefore(fitting, end) > countBefore(fitting, index + 1);
      this.#holders.set(selector, test);
    }
    return test;
  }

  #testsOf(selector: NodeSelector): NodeTest[] {
    const { text, id, css, width, height, tolerance = 0 } = selector;
    const tests = traitsOf(selector).flatMap((trait) => TRAITS[trait] ?? []);
    for (const state of ['enabled', 'checked', 'focused', 'selected'] as const) {
      if (selector[state] !== undefined)
        tests.push(({ view }) => view.node[state] === selector[state]);
    }
    if (width !== undefined) tests.push(({ rect }) => Math.abs(widthOf(rect) - width) <= tolerance);
    if (height !== undefined)
      tests.push(({ rect }) => Math.abs(heightOf(rect) - height) <= tolerance);
    if (css !== undefined) {
      const views = this.#cssViews.get(css) ?? new Set();
      // An element's text may be in a run of its own, which no CSS selector can match.
      const isRun = ({ node }: View): boolean => text !== undefined && node.dom?.key === undefined;
      tests.push(({ view }) => views.has(view) || (isRun(view) && views.has(view.parent)));
    }
    if (id !== undefined) {
      const fits = idTest(id);
      tests.push(({ view }) => fits(view.node.id));
    }
    if (text !== undefined) {
      const fits = textTest(text);
      tests.push(({ view: { node } }) => [readable(node), node.hint, node.description].some(fits));
    }
    return tests;
  }
}

/** How many of the nodes, which are in tree order, come before that index. */
function countBefore(nodes: readonly Node[], index: number): number {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((nodes[middle]?.index ?? index) < index) low = middle + 1;
    else high = middle;
  }
  return low;
}
