import { sleep, type Frame } from '@thumbwright/core';
import type { PublishedElements } from '@thumbwright/runtime';
import { overlayOf } from './overlay.ts';
import { differsIn, gridOf, type PictureGrid } from './picture-grid.ts';
import type { DisplayAddress, Overlay } from './protocol.ts';

const EVERY_MS = 100;
/** A picture that was taken longer than this after a reading says nothing about what was read. */
const PICTURE_WITHIN_MS = 3000;

/**
 * The last reading of one display, held against the pictures that one tab is sent. The first picture
 * after a reading shows what was read, unless an action came between them. An element is outdated
 * while its part of the picture differs from that one.
 */
export class LiveOverlay {
  readonly #place: DisplayAddress;
  readonly #published: PublishedElements;
  #pictures: { time: number; grid: PictureGrid }[] = [];
  #reading: { overlay: Omit<Overlay, 'outdated'>; grid?: PictureGrid } | undefined;
  #tell: ((overlay: Overlay) => void) | undefined;
  #told = '';

  constructor(published: PublishedElements, place: DisplayAddress) {
    this.#published = published;
    this.#place = place;
  }

  /** Keeps `last` if it is of the same display, so that boxes outlast a hidden tab or a new frame rate. */
  static of(place: DisplayAddress, published: PublishedElements, last?: LiveOverlay): LiveOverlay {
    const same =
      last && last.#place.device === place.device && last.#place.display === place.display;
    return same ? last : new LiveOverlay(published, place);
  }

  /** Call it before the picture is sent, so that the tab drops its old boxes first. */
  see(frame: Frame, time: number): void {
    const recent = this.#pictures.filter((each) => each.time > time - PICTURE_WITHIN_MS);
    this.#pictures = [...recent, { time, grid: gridOf(frame) }];
    this.#update();
  }

  /** Tells of each change until the signal aborts, and then rejects. */
  async follow(tell: (overlay: Overlay) => void, signal: AbortSignal): Promise<void> {
    this.#tell = tell;
    this.#told = '';
    this.#pictures = [];
    for (; ; await sleep(EVERY_MS, signal)) {
      const screen = await this.#published.latest(this.#place.device, this.#place.display);
      if (!screen || screen.time === this.#reading?.overlay.time) continue;
      const end = screen.time + PICTURE_WITHIN_MS;
      const picture = this.#pictures.find(({ time }) => time >= screen.time && time <= end);
      if (!picture && Date.now() < end) continue;
      const acted = (await this.#published.lastAction(this.#place.device)) >= screen.time;
      this.#reading = { overlay: overlayOf(screen), grid: acted ? undefined : picture?.grid };
      this.#update();
    }
  }

  #update(): void {
    if (!this.#reading) return;
    const { overlay, grid } = this.#reading;
    const now = this.#pictures.at(-1)?.grid;
    const { elements } = overlay;
    const changed = elements.filter(
      ({ bounds }) => !grid || !now || differsIn(grid, now, bounds, overlay),
    );
    // When most have changed it is another screen, and the rest are alike by chance.
    const outdated = (changed.length > elements.length / 2 ? elements : changed).map(
      ({ ref }) => ref,
    );
    const state = `${overlay.time} ${outdated.join()}`;
    if (state !== this.#told) this.#tell?.({ ...overlay, outdated });
    this.#told = state;
  }
}
