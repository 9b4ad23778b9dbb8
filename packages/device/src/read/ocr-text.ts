import {
  areaOf,
  centerOf,
  containsPoint,
  hasCode,
  intersect,
  rectOf,
  type Element,
  type Frame,
  type Query,
  type Rect,
  type Selector,
} from '@thumbwright/core';
import type { Ocr, TextLine } from '@thumbwright/ocr';
import { isCovered, type DisplayState } from './display-state.ts';

export type TextReader = Pick<Ocr, 'read' | 'close'>;

/** Returns undefined when OCR fails. It is for text that only refines a result. */
export async function tryReadLines(
  ocr: TextReader,
  frame: Frame,
  region: Rect,
  signal?: AbortSignal,
): Promise<TextLine[] | undefined> {
  try {
    return (await ocr.read(frame, { region, signal })).lines;
  } catch (error) {
    if (hasCode(error, 'OCR_FAILED')) return undefined;
    throw error;
  }
}

/** An element that was found in pixels. Pixels do not say what is tappable, so each counts as such. */
export function pixelElement(
  found: Pick<Element, 'role' | 'label' | 'bounds' | 'source' | 'display'>,
): Element {
  const flags = { selected: false, focused: false, disabled: false, password: false };
  const position = { point: centerOf(found.bounds), scrollable: false, inList: false, anchor: '' };
  return { ref: '', id: '', parts: [found.label], tappable: true, ...found, ...flags, ...position };
}

export interface OcrSources {
  ocr?: TextReader;
  capture: () => Promise<Frame | undefined>;
  signal?: AbortSignal;
}

/** The text that OCR finds in `areas`, leaving out what the tree has already given. */
export async function readOcrElements(
  { ocr, frame, signal }: { ocr: TextReader; frame: Frame; signal?: AbortSignal },
  state: DisplayState,
  areas: Rect[],
  known: readonly Element[],
): Promise<{ elements: Element[]; warning?: string }> {
  const labelled = known.filter(({ role, label }) => label && role !== 'canvas' && role !== 'web');
  const lines: TextLine[] = [];
  let warning: string | undefined;
  for (const [index, region] of areas.entries()) {
    if (!intersect(region, rectOf(frame))) continue;
    const read = await ocr.read(frame, { region, constant: true, signal });
    warning ??= read.warning;
    const done = [
      ...areas.slice(0, index),
      ...labelled.map(({ bounds }) => bounds).filter((box) => areaOf(box) < areaOf(region) / 2),
    ];
    const isNew = ({ bounds }: TextLine): boolean =>
      !isCovered(state, bounds) && !done.some((box) => containsPoint(box, centerOf(bounds)));
    lines.push(...read.lines.filter(isNew));
  }
  const display = state.display.id;
  const elements = lines.map(({ text, bounds }) =>
    pixelElement({ role: 'text', label: text, bounds, source: 'ocr', display }),
  );
  return { elements, warning };
}

/**
 * Reads the labels that the tree lacks. Flutter gives a field's label only as a hint, which a
 * dump lacks before Android 15. See AccessibilityNodeInfoDumper.dumpNodeRec:
 * https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/cmds/uiautomator/library/core-src/com/android/uiautomator/core/AccessibilityNodeInfoDumper.java
 */
export async function labelFields(
  elements: readonly Element[],
  { ocr, capture, signal }: OcrSources,
): Promise<void> {
  // A label that was read earlier is kept while a caret or a value is in the way.
  const fields = elements.filter(
    ({ role, id, label, drawnLabel, nearbyLabel, focused, value, point }) =>
      role === 'field' &&
      point &&
      (!label || ((drawnLabel || (nearbyLabel && id === '')) && !focused && !value)),
  );
  const frame = ocr && fields.length > 0 ? await capture() : undefined;
  if (!ocr || !frame) return;
  for (const field of fields) {
    const lines = await tryReadLines(ocr, frame, field.bounds, signal);
    // An OCR failure is ignored, since the field can still be reached by its ref.
    if (!lines) return;
    // In a field with a value, only text that floats in the upper half can be the label.
    const isName = (line: TextLine): boolean =>
      !field.value ||
      (lines.length > 1 &&
        line.bounds.bottom <= centerOf(field.bounds).y &&
        !foldOcrText(field.value).includes(foldOcrText(line.text)));
    const name = lines.find(isName)?.text.replace(/^[[|]\s*/, '');
    if (!name) continue;
    Object.assign(field, { label: name, parts: [name], drawnLabel: true, nearbyLabel: false });
  }
}

/** Folds together what OCR confuses (case, spaces, l and 1, O and 0), and no other characters. */
export function foldOcrText(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’`]/g, "'")
    .replace(/\s+|(?<![.:!…])[.:!…]+$/g, '')
    .replace(/[il|]/g, '1')
    .replaceAll('o', '0');
}

/** Whether a label that was read from pixels can be what a selector names. */
export function matchesOcrText(label: string, { kind, value }: Selector): boolean {
  const wanted = foldOcrText(value);
  if (kind === 'contains') return wanted !== '' && foldOcrText(label).includes(wanted);
  return kind === 'text' && wanted !== '' && foldOcrText(label) === wanted;
}

/** The OCR elements that a query names. An exact match wins over folded ones. */
export function findOcrMatches(elements: readonly Element[], query: Query): Element[] {
  const near = elements.filter(({ label }) => matchesOcrText(label, query));
  const exact = near.filter(({ label }) => query.kind === 'text' && label === query.value);
  return exact.length > 0 ? exact : near;
}
