import { areaOf, containsRect, intersect, type Rect } from '@thumbwright/core';
import { entryOf, type ElementEntry } from '../entry.ts';
import { shareIn } from '../rects.ts';
import { layoutKeyOf } from '../rows.ts';
import type { TreeIndex } from '../tree.ts';
import type { View } from '../views.ts';
import { HORIZONTAL, VERTICAL, type Axis } from './edges.ts';
import { roundDown, type Finding } from './finding.ts';

/** A control this much shorter than a similar sibling was cut, and not laid out so. */
const MIN_SIBLING_SHARE = 0.8;
/** Rounding and shadows can push the remainder of a control off the display. */
const MIN_VISIBLE_SHARE = 0.98;
// The room that 12 sp text takes. Scripts that are written without spaces have no longest word.
const LETTER_DP = 5;
const LINE_DP = 13;
const MAX_WORD = 12;

/**
 * Android clips bounds to the display, so most of the evidence here is indirect. Without a density
 * the check assumes the lowest in use, which finds the least. See
 * AccessibilityNodeInfoHelper.getVisibleBoundsInScreen:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/cmds/uiautomator/library/core-src/com/android/uiautomator/core/AccessibilityNodeInfoHelper.java#35
 */
export function findClipped(controls: ElementEntry[], index: TreeIndex, density = 160): Finding[] {
  const { screen, views, display } = index;
  const partly = controls.flatMap((entry): Finding[] => {
    const cut = entry.view.scroller ? undefined : cutOf(entry, screen, density);
    return cut
      ? [{ rule: 'CLIPPED', element: entry.element, bounds: entry.view.rect, ...cut }]
      : [];
  });
  const offDisplay = new Set(views.filter((view) => isOffDisplay(view, screen)));
  const wholly = [...offDisplay]
    .filter(({ parent }) => !parent || !offDisplay.has(parent))
    .map((view): Finding => {
      const members = views
        .slice(view.index + 1, view.end)
        .map((member) => ({ ...member, hasLabel: true }));
      const item = { view, members, control: true, backdrop: false };
      const { element } = entryOf(item, display, false);
      const detail = 'none of it is on the display';
      const bounds = view.node.bounds;
      return { rule: 'CLIPPED', element, bounds, detail, measured: 0, threshold: 1 };
    });
  return [...partly, ...wholly];
}

function isOffDisplay({ node, scroller, parent, widget }: View, screen: Rect): boolean {
  if (!node.clickable || scroller || intersect(node.bounds, screen)) return false;
  // A closed drawer or sheet is off the display as a whole, and on purpose.
  if (!parent?.visible || parent.widget === 'drawer') return false;
  const { left, top, right, bottom } = node.bounds;
  if (areaOf(node.bounds) > 0 || right < left || bottom < top) return true;
  // Empty bounds are also those of an unused placeholder, which has no name.
  return widget === 'button' || node.text + node.description !== '';
}

type Cut = Pick<Finding, 'detail' | 'measured' | 'threshold'>;

function cutOf({ view, members }: ElementEntry, screen: Rect, density: number): Cut | undefined {
  const { bounds } = view.node;
  if (!containsRect(screen, bounds)) {
    const share = shareIn(bounds, screen);
    // A background larger than the display loses nothing.
    if (share >= MIN_VISIBLE_SHARE || shareIn(screen, bounds) > 0.5) return undefined;
    return shown(share, (percent) => `${percent}% of it is on the display`);
  }
  for (const axis of [HORIZONTAL, VERTICAL]) {
    const edge = edgeOf(view, axis, screen);
    if (!edge) continue;
    const sibling = similarSiblingOf(view, axis);
    const share = sibling ? axis.lengthOf(view.rect) / axis.lengthOf(sibling.rect) : 1;
    const cut = `cut at the ${edge} edge`;
    if (share < MIN_SIBLING_SHARE) {
      return shown(share, (percent) => `${cut}, ${percent}% of its neighbour's size`);
    }
    const atEdge = [view, ...members].filter((part) => part.rect[edge] === view.rect[edge]);
    if (atEdge.some((part) => isSqueezed(part, axis, density))) {
      return { detail: `${cut}, with no room for its text` };
    }
  }
  return undefined;
}

function shown(share: number, words: (percent: number) => string): Cut {
  return { detail: words(roundDown(share * 100, 0)), measured: roundDown(share, 2), threshold: 1 };
}

/** The one edge of the display that a view meets on an axis. */
function edgeOf({ rect, layer }: View, { start, end }: Axis, screen: Rect): keyof Rect | undefined {
  // A dump alone does not give the display's size, and a dialog's edge is not the display's.
  if (layer.window.bounds[start] > screen[start] && layer.window.bounds.left > 0) return undefined;
  const [atStart, atEnd] = [rect[start] <= screen[start], rect[end] >= screen[end]];
  return atStart === atEnd ? undefined : atStart ? start : end;
}

/** The shortest sibling with the same layout in the same row or column. */
function similarSiblingOf(view: View, axis: Axis): View | undefined {
  const { start, end } = axis === HORIZONTAL ? VERTICAL : HORIZONTAL;
  const siblings = (view.parent?.children ?? []).filter(
    (other) =>
      other !== view &&
      other.visible &&
      other.rect[start] === view.rect[start] &&
      other.rect[end] === view.rect[end] &&
      layoutKeyOf(other) === layoutKeyOf(view) &&
      // Buttons that wrap their texts differ in width by design.
      (axis === VERTICAL || 1.5 * view.node.text.length >= other.node.text.length),
  );
  return siblings.sort((a, b) => axis.lengthOf(a.rect) - axis.lengthOf(b.rect))[0];
}

/** Whether a text has less room than any legible font needs. */
function isSqueezed({ node, rect, widget }: View, axis: Axis, density: number): boolean {
  const words = widget === 'field' ? [] : (node.text.match(/\p{L}+/gu) ?? []);
  const longest = Math.min(MAX_WORD, Math.max(0, ...words.map((word) => word.length)));
  const needed = axis === HORIZONTAL ? longest * LETTER_DP : Math.sign(longest) * LINE_DP;
  return (axis.lengthOf(rect) * 160) / density < needed;
}
