import { areaOf, intersect, type Rect, type UiNode } from '@thumbwright/core';
import { NOWHERE } from './rects.ts';
import { isBlank } from './text.ts';
import { isCollection, widgetOf, type Widget } from './widgets.ts';
import type { Layer } from './windows.ts';

/** A node in its place on the screen. */
export interface View {
  node: UiNode;
  widget: Widget;
  layer: Layer;
  parent?: View;
  children: View[];
  /** The view's subtree is the views from `index` up to, but not including, `end`. */
  index: number;
  end: number;
  /** The view's bounds, clipped. They are empty when it is out of sight. */
  rect: Rect;
  visible: boolean;
  /** What `rect` was, for a view that a later screen is painted over. */
  hiddenRect?: Rect;
  /** The view is visible and has a text, description or hint. */
  hasLabel: boolean;
  /** The nearest ancestor that scrolls. */
  scroller?: View;
  inWeb: boolean;
  /** The view is a whole date or time picker. */
  picks?: 'date' | 'time';
  /** The view is a number on a clock face, or a day in a calendar. */
  isCell?: boolean;
}

/** Every node of every layer, parents before children. */
export function buildViews(layers: readonly Layer[], screen: Rect): View[] {
  const views: View[] = [];
  const widgets = new Map<string, Widget>();

  function place(node: UiNode, layer: Layer, clip: Rect, parent?: View): View {
    const named = widgets.get(node.className) ?? widgetOf(node.className);
    widgets.set(node.className, named);
    // Stars that only show a rating cannot take the focus. See RatingBar.setIsIndicator:
    // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/widget/RatingBar.java#175
    const widget = node.className.endsWith('RatingBar') && !node.focusable ? 'progress' : named;
    const rect = (isHidden(node) ? undefined : intersect(node.bounds, clip)) ?? NOWHERE;
    const visible = rect !== NOWHERE;
    const view: View = {
      node,
      widget,
      layer,
      parent,
      children: [],
      index: views.length,
      end: 0,
      rect,
      visible,
      hasLabel: visible && !isBlank(node.text + node.description + node.hint),
      scroller: parent && isContainer(parent) ? parent : parent?.scroller,
      inWeb: parent !== undefined && (parent.inWeb || parent.widget === 'web'),
    };
    views.push(view);
    // Browsers give no size to some boxes whose content is on show.
    const inner = isContainer(view) && areaOf(node.bounds) > 0 ? rect : clip;
    for (const child of node.children) view.children.push(place(child, layer, inner, view));
    view.end = views.length;
    return view;
  }

  for (const layer of layers) {
    const clip = intersect(layer.window.bounds, screen) ?? NOWHERE;
    for (const root of layer.window.roots) place(root, layer, clip);
  }
  return views;
}

/** Takes a view out of sight, as if the dump had left it out. */
export function hide(view: View): void {
  if (view.visible) view.hiddenRect = view.rect;
  Object.assign(view, { rect: NOWHERE, visible: false, hasLabel: false });
}

/** uiautomator skips invisible nodes; Appium and uiautomator2 can list them with a mark. */
function isHidden({ attributes }: UiNode): boolean {
  return attributes.displayed === 'false' || attributes['visible-to-user'] === 'false';
}

/** A list, page or scrolling area: it holds content, and is not itself a control. */
export function isContainer({ node, widget }: View): boolean {
  if (widget === 'web' || widget === 'scroller' || isCollection(widget)) return true;
  // Flutter calls a row scrollable when it can be swiped aside.
  const swipeableRow = node.clickable && node.text + node.description !== '';
  return node.scrollable && (widget === 'other' || widget === 'drawer') && !swipeableRow;
}

/**
 * Whether the view consumes touches, which a clickable one does even when it is disabled. See
 * View.onTouchEvent:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/view/View.java#18075
 */
export function takesTouches({ node, widget, visible }: View): boolean {
  return visible && (node.clickable || node.longClickable || widget === 'slider');
}

/** Whether `inner` is `outer` or one of its descendants. */
export function containsView(outer: View, inner: View): boolean {
  return inner.index >= outer.index && inner.index < outer.end;
}

/** Gives a function that counts, in constant time, a view's descendants that pass the test. */
export function descendantCounter(
  views: readonly View[],
  test: (view: View) => boolean,
): (view: View) => number {
  const before = new Uint32Array(views.length + 1);
  for (const view of views) before[view.index + 1] = (before[view.index] ?? 0) + Number(test(view));
  return (view) => (before[view.end] ?? 0) - (before[view.index + 1] ?? 0);
}
