import type { Element } from '@thumbwright/core';
import { groupBy, kindOf, liesNear, pairElements } from './identity.ts';
import type { DeviceMemory, IdSource, KnownLabel, RefScope, RememberedScreen } from './memory.ts';

const EARLIER_SCREENS = 8;
const MAX_SCOPES = 64;
const MAX_LABELS = 500;

/** Gives refs to elements, so that a ref stays with its element and never goes to another. */
export class Refs {
  readonly #memory: DeviceMemory;
  readonly #ids: IdSource;

  constructor(memory: DeviceMemory, ids: IdSource) {
    this.#memory = memory;
    this.#ids = ids;
  }

  /** Writes a ref into each element of `screen`, which is all that `reader` finds now. */
  assign(display: number, reader: string, screen: RememberedScreen): RefScope {
    const scope = this.#scope(display, reader);
    const { current } = scope;
    if (current.elements === screen.elements && current.place === screen.place) return scope;
    const pairs = pairElements(
      current.place === screen.place ? current.elements : [],
      screen.elements,
    );
    if (pairs.size < screen.elements.length) restoreRefs(scope.earlier, screen, pairs);

    const newCount = screen.elements.length - pairs.size;
    let next = newCount > 0 ? this.#ids(newCount) : 0;
    for (const element of screen.elements) {
      const old = pairs.get(element);
      element.ref = old?.ref ?? `e${next++}`;
      // A hint disappears once something is typed, but it is still the field's label.
      // So is a label beside it that has scrolled out of sight.
      const keepsLabel = old?.role === 'field' || old?.nearbyLabel;
      const isNamed = element.label && !(element.nearbyLabel && old?.label && !old.nearbyLabel);
      if (old && keepsLabel && !isNamed) {
        const { label, parts, drawnLabel, nearbyLabel } = old;
        Object.assign(element, { label, parts, drawnLabel, nearbyLabel });
      }
    }

    const kept = new Set(screen.elements.map((element) => element.ref));
    if (current.elements.some((element) => !kept.has(element.ref))) {
      const earlier = [current, ...scope.earlier];
      // The screen behind a dialog outlasts any scrolling in that dialog.
      const behind = earlier.find(({ overlay }) => !overlay);
      scope.earlier = earlier.filter((each, at) => at < EARLIER_SCREENS || each === behind);
    }
    scope.current = screen;
    scope.labels = withLabelsOf(screen, scope.labels ?? []);
    return scope;
  }

  /** What a ref last stood for, whether or not that is still on screen. */
  recall(ref: string): { scope: RefScope; element: Element } | undefined {
    for (const scope of this.#memory.scopes) {
      for (const screen of [scope.current, ...scope.earlier]) {
        const element = screen.elements.find((known) => known.ref === ref);
        if (element) return { scope, element };
      }
    }
    return undefined;
  }

  /** The elements from the last read of a display. It makes no new read. */
  currentElements(display: number): Element[] {
    const scopes = this.#memory.scopes.filter((scope) => scope.display === display);
    return scopes.flatMap((scope) => scope.current.elements);
  }

  /** For each reader of a display, the screens that it remembers, newest first. */
  screensOf(display: number): RememberedScreen[][] {
    return this.#memory.scopes
      .filter((scope) => scope.display === display)
      .map(({ current, earlier }) => [current, ...earlier].filter(({ place }) => place !== ''));
  }

  knownLabels(display: number, reader: string): KnownLabel[] {
    const { scopes } = this.#memory;
    return scopes.find((each) => each.display === display && each.reader === reader)?.labels ?? [];
  }

  /** For a ref that is gone: whether a new element in its window could be the same one. */
  hasLookalike(ref: string): boolean {
    const { scope, element } = this.recall(ref) ?? {};
    const then = element && scope?.earlier.find(({ elements }) => elements.includes(element));
    if (!element || !then || then.place !== scope?.current.place) return false;
    const known = new Set(then.elements.map((old) => old.ref));
    return scope.current.elements.some(
      (now) => !known.has(now.ref) && identityOf(now) === identityOf(element),
    );
  }

  #scope(display: number, reader: string): RefScope {
    const { scopes } = this.#memory;
    const at = scopes.findIndex((scope) => scope.display === display && scope.reader === reader);
    const [known] = at < 0 ? [] : scopes.splice(at, 1);
    const scope = known ?? { display, reader, current: { place: '', elements: [] }, earlier: [] };
    scopes.unshift(scope);
    scopes.splice(MAX_SCOPES);
    return scope;
  }
}

function withLabelsOf(
  { place, app, elements }: RememberedScreen,
  older: KnownLabel[],
): KnownLabel[] {
  const texts = elements.flatMap(({ label, parts }) => [
    label,
    ...parts.flatMap((part) => [part, ...part.split('\n')]),
  ]);
  const labels = new Set(texts.filter((text) => text !== ''));
  const others = older.filter((known) => known.place !== place || !labels.has(known.label));
  return [...[...labels].map((label) => ({ place, app, label })), ...others].slice(0, MAX_LABELS);
}

const identityOf = (element: Element): string => kindOf(element) + element.anchor;

/**
 * A screen that comes back whole (a dialog closed, Back was pressed) gets its refs back. A screen
 * that only resembles an earlier one does not, since its "Delete" may delete something else.
 */
function restoreRefs(
  earlier: RememberedScreen[],
  screen: RememberedScreen,
  pairs: Map<Element, Element>,
): void {
  const { place, elements } = screen;
  const same = earlier.find(
    (old) =>
      old.place === place &&
      old.elements.length === elements.length &&
      elements.every((element, at) => old.elements[at]?.label === element.label),
  );
  if (!same) return;
  const inUse = new Set([...pairs.values()].map((element) => element.ref));
  const olds = groupBy(same.elements, identityOf);
  for (const [identity, [element, ...copies]] of groupBy(elements, identityOf)) {
    const [old, ...oldCopies] = olds.get(identity) ?? [];
    if (!element || !old || copies.length + oldCopies.length > 0) continue;
    const isFree = !pairs.has(element) && !inUse.has(old.ref);
    if (isFree && (element.source !== 'ocr' || liesNear(old, element))) pairs.set(element, old);
  }
}
