// Asks the browser itself what lies on top.
import { isControl, kindOf } from './describe.js';
import { elementAt, is, ancestorsOf } from './dom.js';
/** @import { Box } from '../src/reading.ts' */

const CELLS = 5;

/**
 * The largest part of `box` where a click reaches the element. Undefined if there is none.
 * @param {Element} element @param {Box} box @param {boolean} control @returns {Box | undefined}
 */
export function reachablePart(element, box, control) {
  const around = ancestorsOf(element);
  /** @param {number} cell */
  const xOf = (cell) => box.left + ((box.right - box.left) * cell) / CELLS;
  /** @param {number} cell */
  const yOf = (cell) => box.top + ((box.bottom - box.top) * cell) / CELLS;
  /** @param {number} column @param {number} row */
  const isFree = (column, row) => {
    const hit = elementAt(xOf(column + 0.5), yOf(row + 0.5));
    // The gaps of a round or wrapped element show what it lies in.
    if (!hit || around.includes(hit)) return true;
    if (
      ancestorsOf(hit).some(
        (each) => each === element || (is(each, 'label') && each.control === element),
      )
    ) {
      return true;
    }
    // A card's link is often stretched over its texts, which can still be read.
    return !control && isControl(kindOf(hit)) && getComputedStyle(hit).display === 'inline';
  };
  const middle = (CELLS - 1) / 2;
  if (isFree(middle, middle)) return box;

  const cells = [...Array(CELLS).keys()];
  const free = cells.map((row) => cells.map((column) => isFree(column, row)));
  const spans = cells.flatMap((from) => cells.slice(from).map((last) => ({ from, to: last + 1 })));
  let best;
  let most = 0;
  for (const rows of spans) {
    for (const { from, to } of spans) {
      const size = (rows.to - rows.from) * (to - from);
      if (size <= most) continue;
      if (!free.slice(rows.from, rows.to).every((row) => row.slice(from, to).every(Boolean)))
        continue;
      most = size;
      best = { left: xOf(from), top: yOf(rows.from), right: xOf(to), bottom: yOf(rows.to) };
    }
  }
  return best;
}
