import { containsPoint, intersect, type Point, type Rect } from '@thumbwright/core';
import { containsView, takesTouches, type View } from './views.ts';

const GRID_CELLS = 32;
/** This limit bounds the work where many controls overlap. */
const MAX_OVERLAPS = 64;

/** Looks up the views that take touches by place. A view's own ancestors are never given. */
export class TouchGrid {
  /** Each cell lists its views in tree order. */
  readonly #cells = Array.from({ length: GRID_CELLS ** 2 }, (): View[] => []);
  readonly #screen: Rect;

  constructor(views: readonly View[], screen: Rect) {
    this.#screen = screen;
    for (const view of views.filter(takesTouches)) {
      for (const cell of this.#cellsOf(view.rect)) cell.push(view);
    }
  }

  /** The views that overlap `view`, up to a limit. */
  overlapping(view: View): View[] {
    const found = new Set<View>();
    for (const cell of this.#cellsOf(view.rect)) {
      for (const other of cell) {
        if (canBlock(other, view) && intersect(other.rect, view.rect)) found.add(other);
        if (found.size >= MAX_OVERLAPS) return [...found];
      }
    }
    return [...found];
  }

  /** The views at a point. Neighbours in tree order come first, as they usually cover the most. */
  *at(point: Point, view: View): Generator<View> {
    const cell = this.#cells[this.#row(point.y) * GRID_CELLS + this.#column(point.x)] ?? [];
    const start = firstAfter(cell, view);
    const reach = Math.max(start, cell.length - start);
    for (let step = 0; step < 2 * reach; step++) {
      const at = step % 2 === 0 ? start + step / 2 : start - (step + 1) / 2;
      const other = at < 0 ? undefined : cell[at];
      if (other && containsPoint(other.rect, point) && canBlock(other, view)) yield other;
    }
  }

  #column(x: number): number {
    return Math.floor((x * GRID_CELLS) / this.#screen.right);
  }

  #row(y: number): number {
    return Math.floor((y * GRID_CELLS) / this.#screen.bottom);
  }

  #cellsOf({ left, top, right, bottom }: Rect): View[][] {
    const cells: View[][] = [];
    const [first, last] = [this.#column(left), this.#column(right - 1)];
    for (let row = this.#row(top); row <= this.#row(bottom - 1); row++) {
      cells.push(...this.#cells.slice(row * GRID_CELLS + first, row * GRID_CELLS + last + 1));
    }
    return cells;
  }
}

const canBlock = (other: View, view: View): boolean =>
  other.layer === view.layer && !containsView(other, view);

/** A binary search for the first view that comes after this one's subtree. */
function firstAfter(sorted: readonly View[], { end }: View): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle]?.index ?? end) < end) low = middle + 1;
    else high = middle;
  }
  return low;
}
