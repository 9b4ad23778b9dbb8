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

export interface ImageSources {
  refs: Refs;
  templates: Templates;
  vision?: MeteredVision;
}

interface ImageSearchOptions extends ImageSources {
  /** Whether a description with no cached match may be put to the vision provider. */
  paid: boolean;
  signal?: AbortSignal;
}

export interface SearchResult {
  /** For `maestro=`: the pattern of the part that matched nothing. */
  missed?: string;
  elements: Element[];
  notes: string[];
  /** Why finding nothing here does not show that it is absent. */
  inconclusive?: InconclusiveReason;
  /** An `icon=` target was sought by its template. */
  searched?: boolean;
}

const NOT_ASKED = {
  why: 'the vision provider was not asked',
  hint: 'Use wait_for, which asks it.',
};

/** Finds `image=` and `describe=` targets. */
export async function findImage(
  { kind, value }: { kind: 'image' | 'describe'; value: string },
  snapshot: Snapshot,
  { refs, templates, vision, paid, signal }: ImageSearchOptions,
): Promise<SearchResult> {
  const frame = await snapshot.frame();
  if (!frame) {
    const cause = `display ${snapshot.display.id} cannot be captured`;
    const code = snapshot.window.secure ? 'SECURE_SCREEN' : 'CAPTURE_FAILED';
    throw new ThumbwrightError(code, cause, 'Use a target from observe.');
  }
  const display = snapshot.display.id;
  const search = async (template: Frame): Promise<SearchResult> => {
    const region = frontArea(snapshot);
    const { matches, best } = await findTemplate(frame, template, { region, signal });
    const elements = matches
      .filter(({ bounds }) => isInFront(snapshot, bounds))
      .map(({ bounds }) =>
        pixelElement({ role: 'image', label: value, bounds, source: 'template', display }),
      );
    const screen = { place: windowKey(snapshot), overlay: isOverlay(snapshot), elements };
    refs.assign(display, `${kind}=${value}`, screen);
    const missed = matches.length === 0 && best && kind === 'image';
    const notes = missed
      ? [`the best likeness of ${quote(value)} is ${best.score.toFixed(2)}`]
      : [];
    return { elements, notes };
  };
  if (kind === 'image') return search(await templates.load(value));

  const file = cachedTemplateName(snapshot, value);
  const cached = await templates.tryLoad(file).catch(() => undefined);
  const free = cached && (await search(cached));
  if (free && free.elements.length > 0) return free;
  if (!paid) return { elements: [], notes: [], inconclusive: NOT_ASKED };

  const answer = await requireVision(vision).locate(frame, value, signal);
  const notes = [`asked the vision provider (${formatCost(answer)})`, answer.alert ?? []].flat();
  const { bounds } = answer;
  if (!bounds || !isInFront(snapshot, bounds)) return { elements: [], notes };
  const cut = cropFrame(frame, bounds);
  const again = await search(cut).catch((error: unknown) => {
    if (!hasCode(error, 'BAD_IMAGE')) throw error;
  });
  if (again?.elements.length === 1) {
    await templates.save(file, cut, true);
    return { elements: again.elements, notes };
  }
  // The crop is not unique on the screen, so it cannot be found again and its ref is a point.
  const { x, y } = centerOf(bounds);
  const found = { role: 'image', label: value, bounds, source: 'vision' } as const;
  const element = pixelElement({ ...found, display });
  return { elements: [{ ...element, ref: `px:${x},${y}` }], notes };
}

function isInFront(snapshot: Snapshot, bounds: Rect): boolean {
  return containsPoint(frontArea(snapshot), centerOf(bounds)) && !isCovered(snapshot, bounds);
}

/** The file name includes the app, since the same words mean different things in different apps. */
export function cachedTemplateName({ window }: Snapshot, description: string): string {
  const key = `${window.app}\n${description.trim().toLowerCase()}`;
  return `described-${createHash('sha256').update(key).digest('hex').slice(0, 16)}.png`;
}
