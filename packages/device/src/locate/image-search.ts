import { createHash } from 'node:crypto';
import {
  centerOf,
  containsPoint,
  hasCode,
  quote,
  ThumbwrightError,
  type Element,
  type Frame,
  type Rect,
} from '@thumbwright/core';
import { cropFrame, findTemplate } from '@thumbwright/imaging';
import { frontArea, isCovered, isOverlay, windowKey } from '../read/display-state.ts';
import type { InconclusiveReason } from '../read/evidence.ts';
import { pixelElement } from '../read/ocr-text.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { Refs } from '../refs/refs.ts';
import { formatCost, requireVision, type MeteredVision } from './metered-vision.ts';
import type { Templates } from './templates.ts';

interface ImageSelector {
  kind: 'image' | 'describe';
  value: string;
}

interface ImageSearchOptions {
  /** Whether a description with no cached match may be put to the vision provider. */
  paid: boolean;
  signal?: AbortSignal;
}

export interface SearchResult {
  elements: Element[];
  notes: string[];
  /** Why finding nothing here does not show that it is absent. */
  inconclusive?: InconclusiveReason;
}

const NOT_ASKED = {
  why: 'the vision provider was not asked',
  hint: 'Use wait_for, which asks it.',
};

/** Finds `image=` and `describe=` targets. */
export class ImageSearch {
  readonly #refs: Refs;
  readonly #templates: Templates;
  readonly #vision: MeteredVision | undefined;

  constructor(refs: Refs, templates: Templates, vision: MeteredVision | undefined) {
    this.#refs = refs;
    this.#templates = templates;
    this.#vision = vision;
  }

  /** Throws for a selector that would fail on any screen. */
  async check({ kind, value }: ImageSelector): Promise<void> {
    if (kind === 'image') await this.#templates.load(value);
  }

  async find(
    selector: ImageSelector,
    snapshot: Snapshot,
    options: ImageSearchOptions,
  ): Promise<SearchResult> {
    const frame = await snapshot.frame();
    if (!frame) {
      const cause = `display ${snapshot.display.id} cannot be captured`;
      const code = snapshot.window.secure ? 'SECURE_SCREEN' : 'CAPTURE_FAILED';
      throw new ThumbwrightError(code, cause, 'Use a target from observe.');
    }
    const search = (template: Frame): Promise<SearchResult> =>
      this.#search(selector, template, snapshot, frame, options.signal);
    if (selector.kind === 'image') return search(await this.#templates.load(selector.value));

    const file = cachedTemplateName(snapshot, selector.value);
    const cached = await this.#templates.tryLoad(file).catch(() => undefined);
    const free = cached && (await search(cached));
    if (free && free.elements.length > 0) return free;
    if (!options.paid) return { elements: [], notes: [], inconclusive: NOT_ASKED };

    const answer = await requireVision(this.#vision).locate(frame, selector.value, options.signal);
    const notes = [`asked the vision provider (${formatCost(answer)})`, answer.alert ?? []].flat();
    const { bounds } = answer;
    if (!bounds || !isInFront(snapshot, bounds)) return { elements: [], notes };
    const cut = cropFrame(frame, bounds);
    const again = await search(cut).catch((error: unknown) => {
      if (!hasCode(error, 'BAD_IMAGE')) throw error;
    });
    if (again?.elements.length === 1) {
      await this.#templates.save(file, cut, true);
      return { elements: again.elements, notes };
    }
    // The crop is not unique on the screen, so it cannot be found again and its ref is a point.
    const { x, y } = centerOf(bounds);
    const found = { role: 'image', label: selector.value, bounds, source: 'vision' } as const;
    const element = pixelElement({ ...found, display: snapshot.display.id });
    return { elements: [{ ...element, ref: `px:${x},${y}` }], notes };
  }

  async #search(
    { kind, value }: ImageSelector,
    template: Frame,
    snapshot: Snapshot,
    frame: Frame,
    signal?: AbortSignal,
  ): Promise<SearchResult> {
    const { matches, best } = await findTemplate(frame, template, {
      region: frontArea(snapshot),
      signal,
    });
    const display = snapshot.display.id;
    const elements = matches
      .filter(({ bounds }) => isInFront(snapshot, bounds))
      .map(({ bounds }) =>
        pixelElement({ role: 'image', label: value, bounds, source: 'template', display }),
      );
    const screen = { place: windowKey(snapshot), overlay: isOverlay(snapshot), elements };
    this.#refs.assign(display, `${kind}=${value}`, screen);
    const missed = matches.length === 0 && best && kind === 'image';
    const notes = missed
      ? [`the best likeness of ${quote(value)} is ${best.score.toFixed(2)}`]
      : [];
    return { elements, notes };
  }
}

function isInFront(snapshot: Snapshot, bounds: Rect): boolean {
  return containsPoint(frontArea(snapshot), centerOf(bounds)) && !isCovered(snapshot, bounds);
}

/** The file name includes the app, since the same words mean different things in different apps. */
export function cachedTemplateName({ window }: Snapshot, description: string): string {
  const key = `${window.app}\n${description.trim().toLowerCase()}`;
  return `described-${createHash('sha256').update(key).digest('hex').slice(0, 16)}.png`;
}
