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
import type { Scene } from './snapshot.ts';

export type TextReader = Pick<Ocr, 'read' | 'close'>;

/** For a reading that only refines a result. Undefined when OCR fails. */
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

/** An element that was found in pixels. Pixels do not say what can be tapped, so all of it may be. */
export function drawnElement(
  found: Pick<Element, 'role' | 'label' | 'bounds' | 'source' | 'display'>,
): Element {
  const states = { selected: false, focused: false, disabled: false, password: false };
  const place = { point: centerOf(found.bounds), scrollable: false, inList: false, anchor: '' };
  return { ref: '', id: '', parts: [found.label], tappable: true, ...found, ...states, ...place };
}

/** The part of the display that is not behind a dialog. */
export function frontArea({ display, window }: Scene): Rect {
  const whole = rectOf(display);
  return (window.dialog && window.bounds && intersect(window.bounds, whole)) || whole;
}

export function isCovered({ window }: Scene, bounds: Rect): boolean {
  return window.covers.some((cover) => containsPoint(cover.bounds, centerOf(bounds)));
}

export interface Reading {
  ocr: TextReader;
  scene: Scene;
  frame: Frame;
  signal?: AbortSignal;
}

/** The text drawn in `areas`, leaving out what the tree has already given. */
export async function readDrawnText(
  { ocr, scene, frame, signal }: Reading,
  areas: Rect[],
  known: readonly Element[],
): Promise<{ elements: Element[]; warning?: string }> {
  const labelled = known.filter(({ role, label }) => label && role !== 'canvas' && role !== 'web');
  const lines: TextLine[] = [];
  let warning: string | undefined;
  for (const [index, region] of areas.entries()) {
    if (!intersect(region, rectOf(frame))) continue;
    const read = await ocr.read(frame, { region, signal });
    warning ??= read.warning;
    const done = [
      ...areas.slice(0, index),
      ...labelled.map(({ bounds }) => bounds).filter((box) => areaOf(box) < areaOf(region) / 2),
    ];
    const isNew = ({ bounds }: TextLine): boolean =>
      !isCovered(scene, bounds) && !done.some((box) => containsPoint(box, centerOf(bounds)));
    lines.push(...read.lines.filter(isNew));
  }
  const display = scene.display.id;
  const elements = lines.map(({ text, bounds }) =>
    drawnElement({ role: 'text', label: text, bounds, source: 'ocr', display }),
  );
  return { elements, warning };
}

/** Flutter before Android 15 draws a field's hint and leaves it out of the dump. */
export function namelessFields(elements: readonly Element[]): Element[] {
  // A name that was read earlier stands while a caret or a value is in the way.
  return elements.filter(
    ({ role, label, drawnLabel, focused, value, point }) =>
      role === 'field' && point && (!label || (drawnLabel && !focused && !value)),
  );
}

export async function nameFields(
  { ocr, frame, signal }: Reading,
  fields: Element[],
): Promise<void> {
  for (const field of fields) {
    const { lines } = await ocr.read(frame, { region: field.bounds, signal });
    // With a value in it, only a label floating in its upper half can be its name.
    const isName = (line: TextLine): boolean =>
      !field.value ||
      (lines.length > 1 &&
        line.bounds.bottom <= centerOf(field.bounds).y &&
        !fold(field.value).includes(fold(line.text)));
    const name = lines.find(isName)?.text.replace(/^[[|]\s*/, '');
    if (!name) continue;
    Object.assign(field, { label: name, parts: [name], drawnLabel: true });
  }
}

/** Forgives what OCR confuses (case, spaces, l and 1, O and 0), but no other letter or digit. */
export function fold(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’`]/g, "'")
    .replace(/\s+|(?<![.:!…])[.:!…]+$/g, '')
    .replace(/[il|]/g, '1')
    .replaceAll('o', '0');
}

/** Whether a label that was read from pixels can be what a selector names. */
export function matchesDrawn(label: string, { kind, value }: Selector): boolean {
  const wanted = fold(value);
  if (kind === 'contains') return wanted !== '' && fold(label).includes(wanted);
  return kind === 'text' && wanted !== '' && fold(label) === wanted;
}

/** The drawn texts that a query names. One that was read exactly wins over near readings. */
export function findDrawn(elements: readonly Element[], query: Query): Element[] {
  const near = elements.filter(({ label }) => matchesDrawn(label, query));
  const exact = near.filter(({ label }) => query.kind === 'text' && label === query.value);
  return exact.length > 0 ? exact : near;
}
