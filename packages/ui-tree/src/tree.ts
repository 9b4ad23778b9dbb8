import type { Cover, Element, Rect, Size, UiWindow } from '@thumbwright/core';
import { setAnchors } from './anchors.ts';
import { entryOf, type ElementEntry } from './entry.ts';
import { withLinks } from './links.ts';
import { mergeViews, type MergedView } from './merge.ts';
import { labelByNeighbours } from './nearby-labels.ts';
import { findOpaque } from './opaque.ts';
import { inReadingOrder } from './order.ts';
import { findPanels, hides } from './panels.ts';
import { markPickers } from './pickers.ts';
import type { Pixels } from './pixel-evidence.ts';
import { createTapLocator, type TapLocator } from './points.ts';
import { findRows } from './rows.ts';
import { labelToggles } from './titles.ts';
import { buildViews, hide, type View } from './views.ts';
import { layersOf, screenOf } from './windows.ts';
import { classifyButton, dropRepeatedLabels } from './wrappers.ts';

export interface TreeOptions {
  /** The display's logical id. Windows that name another display are left out. */
  display?: number;
  size?: Size;
  /** What lies over the focused window. */
  covers?: readonly Cover[];
  /** What a screenshot shows. It decides which of two overlapping layers is in front. */
  pixels?: Pixels;
}

export interface ElementTree {
  /** The elements in reading order. The caller may overwrite their refs. */
  elements: Element[];
  /** Large areas that the tree says nothing about. Each is also an element. */
  opaque: Rect[];
  /** There is nothing to read or operate, beyond a nameless opaque area. */
  empty: boolean;
  /** The bounds of the windows that the tree covers. */
  windows: Rect[];
  /** Layers overlap in `area`, and pixels, or failing those their text, would say which is drawn. */
  unresolved?: { area: Rect; reread: (pixels: Pixels) => ElementTree };
  /** What `findElements` searches. Its shape may change in any release. */
  index: TreeIndex;
}

export interface TreeIndex {
  display: number;
  screen: Rect;
  views: View[];
  rows: Map<View, View>;
  locateTap: TapLocator;
  /** Every element given out so far, the groups that a search made up included. */
  entries: Map<Element, ElementEntry>;
  /** The element that each view belongs to. */
  owners: Map<View, ElementEntry>;
}

/** Turns windows into the elements that a person could read or operate. */
export function readTree(windows: readonly UiWindow[], options: TreeOptions = {}): ElementTree {
  const { display = 0, size, covers = [], pixels } = options;
  const shown = windows.filter((window) => (window.display ?? display) === display);
  const screen = screenOf(shown, size);
  const layers = layersOf(shown, screen, covers);
  const views = buildViews(layers, screen);
  const layering = findPanels(views, screen, pixels);
  const screens = layering.panels.filter(({ isScreen }) => isScreen);
  views.filter((view) => screens.some((panel) => hides(panel, view))).forEach(hide);
  markPickers(views);
  const rows = findRows(views);
  const locateTap = createTapLocator(views, screen, layering);

  const items = mergeViews(views, screen);
  const opaque = findOpaque(views, items, screen);
  let entries = withViews(items, [...opaque.keys()]).map((item) => {
    const entry = entryOf(item, display, rows.has(item.view));
    const role = opaque.get(item.view);
    if (role) Object.assign(entry.element, { role, focused: false });
    return entry;
  });
  entries = labelToggles(dropRepeatedLabels(entries), rows).filter((entry) => {
    const target = locateTap(entry.view, entry.control);
    Object.assign(entry.element, target.reach);
    return classifyButton(entry, target);
  });
  setAnchors(entries, rows);
  entries = inReadingOrder(views, entries);
  labelByNeighbours(entries);

  const owners = new Map<View, ElementEntry>();
  for (const entry of entries) for (const member of entry.members) owners.set(member, entry);
  for (const entry of entries) owners.set(entry.view, entry);
  entries = withLinks(entries);
  entries.forEach(({ element }, at) => (element.ref = `e${at + 1}`));
  const byElement = new Map(entries.map((entry) => [entry.element, entry]));
  return {
    elements: [...byElement.keys()],
    opaque: [...opaque.keys()].map((view) => ({ ...view.rect })),
    empty: entries.every(({ view, element }) => opaque.has(view) && element.label === ''),
    windows: layers.map(({ window }) => window.bounds),
    unresolved: layering.unresolved && {
      area: layering.unresolved,
      reread: (seen) => readTree(windows, { ...options, pixels: seen }),
    },
    index: { display, screen, views, rows, locateTap, entries: byElement, owners },
  };
}

/** Adds an item for each of the views that has none, keeping tree order. */
function withViews(items: MergedView[], views: View[]): MergedView[] {
  const added = views
    .filter((view) => !items.some((item) => item.view === view))
    .map((view) => ({ view, members: [], control: false, backdrop: false }));
  return [...items, ...added].sort((a, b) => a.view.index - b.view.index);
}
