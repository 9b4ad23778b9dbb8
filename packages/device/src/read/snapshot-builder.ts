import {
  centerOf,
  containsPoint,
  hasCode,
  ThumbwrightError,
  type Element,
  type Frame,
  type Rect,
} from '@thumbwright/core';
import { isBlack } from '@thumbwright/imaging';
import type { ElementTree } from '@thumbwright/ui-tree';
import type { Refs } from '../refs/refs.ts';
import { frontArea, isOverlay, windowKey, type DisplayState } from './display-state.ts';
import type { FrameSampler } from './frame-sampler.ts';
import { resolveLayers } from './layers.ts';
import { labelFields, readOcrElements, type OcrSources, type TextReader } from './ocr-text.ts';
import type { RawSnapshot, ReadOptions, Snapshot } from './snapshot.ts';

/**
 * Turns a `RawSnapshot` into a `Snapshot`: one list of tree and OCR elements, with refs. Throws when
 * there is neither a tree nor readable pixels.
 */
export async function buildSnapshot(
  first: RawSnapshot,
  options: ReadOptions,
  { refs, sampler, ocr }: { refs: Refs; sampler: FrameSampler; ocr?: TextReader },
): Promise<Snapshot> {
  const { signal } = options;
  const { state, treeError, live, reused, changed, sample = Promise.resolve(undefined) } = first;
  const frame = async (): Promise<Frame | undefined> =>
    (await sample)?.frame ?? (first.frame ? first.frame() : sampler.tryCapture(state, signal));
  const tree = first.tree && (await resolveLayers(first.tree, frame, ocr, signal));
  const raw = { ...first, tree };
  const pixels = { ocr, capture: frame, signal };
  const missingPanes = tree ? findMissingPanes(state, tree) : [];
  const pixelOnlyAreas = [...findPixelOnlyAreas(state, tree), ...missingPanes];
  const notes = state.display.on ? [] : ['the display is off: press_key WAKEUP turns it on'];
  let ocrElements: Element[] | undefined;
  if (options.source !== 'tree' && pixelOnlyAreas.length > 0) {
    try {
      ocrElements = await readText(raw, pixelOnlyAreas, notes, pixels);
    } catch (error) {
      if (!tree || !hasCode(error, 'OCR_FAILED', 'SECURE_SCREEN', 'CAPTURE_FAILED')) throw error;
      notes.push(`${whyPixels(raw)}, and its pixels were not read: ${error.message}`);
    }
  } else if (pixelOnlyAreas.length > 0) {
    notes.push(whyPixels(raw));
  }

  const { id } = state.display;
  const place = windowKey(state);
  const front = { app: state.window.app, overlay: isOverlay(state) };
  if (tree) {
    // The title is part of the key, so that the "OK" of the next dialog gets a new ref.
    const title = state.window.dialog ? tree.elements.find(({ label }) => label)?.label : '';
    refs.assign(id, 'tree', { ...front, place: place + title, elements: tree.elements });
    if (options.source !== 'tree') await labelFields(tree.elements, pixels);
  }
  if (options.source !== 'tree') {
    const screen = { ...front, place, elements: ocrElements ?? [] };
    refs.assign(id, 'ocr', screen).treeless = !tree;
  }
  const elements = interleave(tree?.elements ?? [], ocrElements ?? []);
  const settled = (raw.settled ?? true) && !state.arriving && treeError?.code !== 'SCREEN_NOT_IDLE';
  const ocrRan = ocrElements !== undefined;
  if (state.arriving) notes.push('the app has not shown its window yet');
  else if (!settled && tree && !options.settle) notes.push('the screen keeps changing');
  const { reactionAwaited, picture, rows } = raw;
  const how = { live, reused, changed, settled, ocrRan, treeError, reactionAwaited, picture, rows };
  return { ...state, ...how, elements, notes, tree, pixelOnlyAreas, missingPanes, sample, frame };
}

async function readText(
  raw: RawSnapshot,
  areas: Rect[],
  notes: string[],
  { ocr, capture, signal }: OcrSources,
): Promise<Element[]> {
  const { state, tree } = raw;
  if (!ocr) throw new ThumbwrightError('OCR_FAILED', 'OCR is off', 'Start without --ocr off.');
  const frame = raw.captureError ? undefined : await capture();
  if (!frame) {
    const cause = 'the display could not be captured';
    throw raw.captureError ?? new ThumbwrightError('CAPTURE_FAILED', cause, 'Try again.');
  }
  const read = await readOcrElements({ ocr, frame, signal }, state, areas, tree?.elements ?? []);
  const black = read.elements.length === 0 && isBlack(frame);
  notes.push(`${whyPixels(raw)}; ${black ? 'the picture is all black' : 'text read from pixels'}`);
  if (read.warning) notes.push(read.warning);
  return read.elements;
}

function findPixelOnlyAreas(state: DisplayState, tree: ElementTree | undefined): Rect[] {
  if (tree && tree.opaque.length > 0) return tree.opaque;
  return !tree || tree.empty ? [frontArea(state)] : [];
}

function findMissingPanes({ window }: DisplayState, tree: ElementTree): Rect[] {
  // Under a dialog, Android lists neither its own pane nor, often, the other. The source is linked
  // at `whyHiddenByOverlay` in evidence.ts.
  const panes = window.dialog ? [] : (window.panes ?? []);
  const isOn = (bounds: Rect, pane: Rect): boolean =>
    containsPoint(bounds, centerOf(pane)) && containsPoint(pane, centerOf(bounds));
  return panes.filter((pane) => !tree.windows.some((bounds) => isOn(bounds, pane)));
}

function whyPixels({ tree, treeError }: RawSnapshot): string {
  if (treeError) return `no tree (${treeError.code}: ${treeError.message})`;
  if (!tree) return 'tree skipped';
  if (tree.opaque.length > 0) return 'the tree is opaque here';
  return tree.empty ? 'the tree is empty' : 'the tree leaves out a window';
}

/** OCR elements are listed right after the canvas or web view that shows them. */
function interleave(tree: Element[], pixelOnlyAreas: Element[]): Element[] {
  const surface = tree.findIndex(({ role }) => role === 'canvas' || role === 'web');
  return tree.toSpliced(surface < 0 ? tree.length : surface + 1, 0, ...pixelOnlyAreas);
}
