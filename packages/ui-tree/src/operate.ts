// What an action needs to know of a widget to set it, or to keep clear of it.
import type { Element, Rect } from '@thumbwright/core';
import { dialNumbersOf, wheelOf, type Wheel } from './pickers.ts';
import { heightOf, onOneLine, widthOf } from './rects.ts';
import { sliderOf, type Slider } from './sliders.ts';
import { shortId } from './text.ts';
import type { ElementTree } from './tree.ts';
import { containsView, type View } from './views.ts';

const viewOf = ({ index }: ElementTree, element: Element): View | undefined =>
  index.entries.get(element)?.view;

export function wheelIn(tree: ElementTree, element: Element): Wheel | undefined {
  const view = viewOf(tree, element);
  return view?.widget === 'wheel' ? wheelOf(view) : undefined;
}

export function sliderIn(tree: ElementTree, element: Element): Slider | undefined {
  const view = viewOf(tree, element);
  return view?.widget === 'slider' ? sliderOf(view) : undefined;
}

/** The date or time picker that the element is, or is a part of, and all of its parts. */
export function pickerAround(
  tree: ElementTree,
  element: Element,
): { kind: 'date' | 'time'; parts: Element[] } | undefined {
  for (let view = viewOf(tree, element); view; view = view.parent) {
    const picker = view;
    if (!picker.picks) continue;
    const parts = tree.elements.filter((each) => {
      const inner = viewOf(tree, each);
      return inner && inner !== picker && containsView(picker, inner);
    });
    return { kind: picker.picks, parts };
  }
  return undefined;
}

const DRAG_HANDLE = /drag|reorder|grabber/i;

/** Where a touch that goes on to move would change a value, or an order, and scroll nothing. */
export function draggableAreas({ index }: ElementTree): Rect[] {
  return index.views
    .filter((view) => {
      const { widget, node, visible, children } = view;
      if (!visible) return false;
      // A Spinner opens under a drag, and chooses the row on which the finger lifts.
      if (['wheel', 'slider', 'switch', 'dropdown'].includes(widget)) return true;
      const isHandle =
        children.length === 0 &&
        node.text === '' &&
        DRAG_HANDLE.test(shortId(node.id) + node.description);
      return isHandle || dialNumbersOf(view).length > 0;
    })
    .map(({ rect }) => rect);
}

/** Which way a scrollable element moves. Undefined when nothing tells. */
export function scrollAxisOf(tree: ElementTree, element: Element): 'x' | 'y' | undefined {
  const view = viewOf(tree, element);
  if (!view) return undefined;
  const { className, attributes } = view.node;
  const actions = attributes['scroll-actions'] ?? '';
  const [across, down] = [/left|right/.test(actions), /up|down/.test(actions)];
  if (across !== down) return across ? 'x' : 'y';
  if (across || view.widget === 'web') return undefined;
  if (/(HorizontalScrollView|ViewPager|Gallery)$/.test(className)) return 'x';
  if (/(ScrollView|ListView|EditText|TextView)$/.test(className)) return 'y';
  const rows = view.children.filter(({ visible }) => visible).map(({ rect }) => rect);
  const [first, second] = rows;
  if (!first || !second) return undefined;
  if (rows.every((row) => onOneLine(row, first))) return 'x';
  return heightOf(view.rect) > widthOf(view.rect) / 2 ? 'y' : undefined;
}
