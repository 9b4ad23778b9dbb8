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
import type { Camera } from './camera.ts';
import {
  frontArea,
  nameFields,
  namelessFields,
  readDrawnText,
  type TextReader,
} from './drawn-text.ts';
import { resolveLayers } from './layers.ts';
import type { ReadOptions, Sighting } from './sighting.ts';
import { isOverlay, windowKey, type Scene, type Snapshot } from './snapshot.ts';

/** Joins the tree and the text in the pixels into one list of elements with refs. */
export class Composer {
  readonly #refs: Refs;
  readonly #camera: Camera;
  readonly #ocr: TextReader | undefined;

  constructor(refs: Refs, camera: Camera, ocr: TextReader | undefined) {
    this.#refs = refs;
    this.#camera = camera;
    this.#ocr = ocr;
  }

  /** Throws when there is neither a tree nor readable pixels. */
  async compose(first: Sighting, options: ReadOptions): Promise<Snapshot> {
    const { scene, treeError, live, reused, changed, picture = Promise.resolve(undefined) } = first;
    const frame = async (): Promise<Frame | undefined> =>
      (await picture)?.frame ?? this.#camera.tryCapture(scene, options.signal);
    const tree = first.tree && (await resolveLayers(first.tree, frame, this.#ocr, options.signal));
    const sighting = { ...first, tree };
    const unlisted = tree ? unlistedPanes(scene, tree) : [];
    const drawn = [...drawnAreas(scene, tree), ...unlisted];
    const notes = scene.display.on ? [] : ['the display is off: press_key WAKEUP turns it on'];
    let drawnText: Element[] | undefined;
    if (options.source !== 'tree' && drawn.length > 0) {
      try {
        drawnText = await this.#readText(sighting, frame, drawn, notes, options.signal);
      } catch (error) {
        if (!tree || !hasCode(error, 'OCR_FAILED', 'SECURE_SCREEN', 'CAPTURE_FAILED')) throw error;
        notes.push(`${whyPixels(sighting)}, and its pixels were not read: ${error.message}`);
      }
    } else if (drawn.length > 0) {
      notes.push(whyPixels(sighting));
    }

    const { id } = scene.display;
    const place = windowKey(scene);
    const front = { app: scene.window.app, overlay: isOverlay(scene) };
    if (tree) {
      // Two dialogs in a row both have an "OK".
      const title = scene.window.dialog ? tree.elements.find(({ label }) => label)?.label : '';
      this.#refs.assign(id, 'tree', { ...front, place: place + title, elements: tree.elements });
      if (options.source !== 'tree') await this.#nameFields(scene, tree, frame, options.signal);
    }
    if (options.source !== 'tree') {
      const screen = { ...front, place, elements: drawnText ?? [] };
      this.#refs.assign(id, 'ocr', screen).treeless = !tree;
    }
    const elements = interleave(tree?.elements ?? [], drawnText ?? []);
    const settled = (sighting.settled ?? true) && treeError?.code !== 'SCREEN_NOT_IDLE';
    const textRead = drawnText !== undefined;
    if (!settled && tree && !options.settle) notes.push('the screen keeps changing');
    const how = { live, reused, changed, settled, textRead, treeError };
    return { ...scene, ...how, elements, notes, tree, drawn, unlisted, picture, frame };
  }

  async #readText(
    sighting: Sighting,
    capture: Snapshot['frame'],
    areas: Rect[],
    notes: string[],
    signal?: AbortSignal,
  ): Promise<Element[]> {
    const { scene, tree } = sighting;
    const ocr = this.#ocr;
    if (!ocr) throw new ThumbwrightError('OCR_FAILED', 'OCR is off', 'Start without --ocr off.');
    const frame = sighting.captureError ? undefined : await capture();
    if (!frame) {
      const cause = 'the display could not be captured';
      throw sighting.captureError ?? new ThumbwrightError('CAPTURE_FAILED', cause, 'Try again.');
    }
    const read = await readDrawnText({ ocr, scene, frame, signal }, areas, tree?.elements ?? []);
    const black = read.elements.length === 0 && isBlack(frame);
    notes.push(
      `${whyPixels(sighting)}; ${black ? 'the picture is all black' : 'text read from pixels'}`,
    );
    if (read.warning) notes.push(read.warning);
    return read.elements;
  }

  async #nameFields(
    scene: Scene,
    tree: ElementTree,
    capture: Snapshot['frame'],
    signal?: AbortSignal,
  ): Promise<void> {
    const fields = namelessFields(tree.elements);
    const frame = this.#ocr && fields.length > 0 ? await capture() : undefined;
    if (!this.#ocr || !frame) return;
    // A name is a nicety: the field still has its ref.
    await nameFields({ ocr: this.#ocr, scene, frame, signal }, fields).catch((error: unknown) => {
      if (!hasCode(error, 'OCR_FAILED')) throw error;
    });
  }
}

function drawnAreas(scene: Scene, tree: ElementTree | undefined): Rect[] {
  if (tree && tree.opaque.length > 0) return tree.opaque;
  return !tree || tree.empty ? [frontArea(scene)] : [];
}

function unlistedPanes({ window }: Scene, tree: ElementTree): Rect[] {
  // Under a dialog, Android lists neither its own pane nor, often, the other.
  const panes = window.dialog ? [] : (window.panes ?? []);
  const isOn = (bounds: Rect, pane: Rect): boolean =>
    containsPoint(bounds, centerOf(pane)) && containsPoint(pane, centerOf(bounds));
  return panes.filter((pane) => !tree.windows.some((bounds) => isOn(bounds, pane)));
}

function whyPixels({ tree, treeError }: Sighting): string {
  if (treeError) return `no tree (${treeError.code}: ${treeError.message})`;
  if (!tree) return 'tree skipped';
  if (tree.opaque.length > 0) return 'the tree is opaque here';
  return tree.empty ? 'the tree is empty' : 'the tree leaves out a window';
}

/** Drawn text follows the surface that it is drawn on. */
function interleave(tree: Element[], drawn: Element[]): Element[] {
  const surface = tree.findIndex(({ role }) => role === 'canvas' || role === 'web');
  return tree.toSpliced(surface < 0 ? tree.length : surface + 1, 0, ...drawn);
}
