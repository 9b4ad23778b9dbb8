import type { Rect } from '@thumbwright/core';

const BAND = 32;

/** Looks boxes up by the rows of pixels that they lie in. */
export class RowIndex<T extends Rect> {
  readonly #bands: T[][] = [];

  add(box: T): void {
    for (let band = Math.floor(box.top / BAND); band * BAND < box.bottom; band++) {
      (this.#bands[band] ??= []).push(box);
    }
  }

  some(box: Rect, test: (item: T) => boolean): boolean {
    return this.#bands[Math.floor((box.top + box.bottom) / 2 / BAND)]?.some(test) ?? false;
  }

  near(box: Rect, margin: number): T[] {
    const first = Math.max(0, Math.floor((box.top - margin) / BAND));
    return [...new Set(this.#bands.slice(first, Math.ceil(box.bottom / BAND)).flat())];
  }
}
