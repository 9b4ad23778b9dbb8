import { heightOf } from './rects.ts';
import { thumbsOf } from './sliders.ts';
import { descendantCounter, isContainer, takesTouches, type View } from './views.ts';
import { isToggle } from './widgets.ts';

// A row with nothing taller than this many pixels in it is a divider.
const RULE_HEIGHT = 8;

/** The views that a person can operate. A dump's `clickable` alone misses many. */
export function findControls(views: readonly View[]): Set<View> {
  const controls = new Set<View>();
  const inControl = new Set<View>();
  const focusable = descendantCounter(views, (view) => takesTouches(view) && view.node.focusable);
  const content = descendantCounter(
    views,
    (view) => view.children.length === 0 && heightOf(view.rect) > RULE_HEIGHT,
  );

  for (const view of views) {
    const { parent } = view;
    if (parent && !isContainer(parent) && (controls.has(parent) || inControl.has(parent))) {
      inControl.add(view);
    }
    if (!view.visible || isPart(view)) continue;
    // A clock face takes the touches for its numbers.
    if (view.isCell) controls.add(view);
    if (!isContainer(view)) {
      if (isControl(view, inControl.has(view))) controls.add(view);
    } else if (view.widget === 'adapter' && !view.inWeb && !view.children.some(takesTouches)) {
      // A ListView takes the tap for its rows, except those that hold a focusable control. See
      // AbsListView.onTouchUp:
      // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/widget/AbsListView.java#4210
      const rows = view.children.filter((row) => row.visible && !isContainer(row));
      // Among layouts, a lone text is a heading.
      const hasLayouts = rows.some((row) => row.children.length > 0);
      for (const row of rows) {
        const isItem = hasLayouts ? content(row) > 0 : row.hasLabel || row.widget === 'image';
        if (isItem && focusable(row) === 0) controls.add(row);
      }
    }
  }
  return controls;
}

/** Whether another element stands for the view: a wheel for its buttons, a slider for its thumb. */
export function isPart(view: View): boolean {
  const { parent } = view;
  if (parent?.widget === 'wheel' || thumbsOf(view).length > 1) return true;
  return view.widget === 'slider' && parent !== undefined && thumbsOf(parent).length === 1;
}

function isControl(view: View, inControl: boolean): boolean {
  const { node, widget } = view;
  if (takesTouches(view) || widget === 'wheel') return true;
  // React Native draws a picker as a disabled field inside a pressable.
  if (widget === 'field') return node.enabled || !inControl;
  // Flutter and browsers take `clickable` away from a disabled button.
  if (widget === 'button' && view.hasLabel && !node.enabled && view.parent?.node.enabled)
    return true;
  if (inControl) return false;
  if (node.checkable || isToggle(widget) || widget === 'tab') return true;
  if (widget === 'button' || widget === 'dropdown') return view.hasLabel || node.focusable;
  // The selected tab loses `clickable`, in Material and in Compose.
  return node.selected && node.focusable && (view.parent?.children.some(takesTouches) ?? false);
}

export function canBeChecked({ node, widget, visible }: View): boolean {
  return visible && (node.checkable || isToggle(widget));
}
