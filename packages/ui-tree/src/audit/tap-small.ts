import type { ElementEntry } from '../entry.ts';
import { onOneLine } from '../rects.ts';
import type { TreeIndex } from '../tree.ts';
import { containsView, takesTouches, type View } from '../views.ts';
import { isToggle } from '../widgets.ts';
import { HORIZONTAL, mayBeCutByDump, mayBeScrolledOff, VERTICAL, type Axis } from './edges.ts';
import type { Finding } from './finding.ts';

const MIN_DP = 48;

export function findSmall(controls: ElementEntry[], index: TreeIndex, density: number): Finding[] {
  // Layout rounds each edge to a whole pixel.
  const least = Math.floor((MIN_DP * density) / 160);
  const dp = (pixels: number): number =>
    Math.min(Math.round((pixels * 160) / density), pixels < least ? MIN_DP - 1 : Infinity);
  const isLargeEnough = ({ rect }: View): boolean =>
    HORIZONTAL.lengthOf(rect) >= least && VERTICAL.lengthOf(rect) >= least;

  const isShort = (view: View, axis: Axis): boolean => {
    const length = axis.lengthOf(view.rect);
    if (length >= least || mayBeCutByDump(view, axis)) return false;
    // The first row of a list meets its edge too, but is as long as the rows that do not.
    const isUncutAndSameLength = ({ view: other }: ElementEntry): boolean =>
      other.scroller === view.scroller &&
      axis.lengthOf(other.rect) === length &&
      !mayBeScrolledOff(other, axis);
    return !mayBeScrolledOff(view, axis) || controls.some(isUncutAndSameLength);
  };

  return controls.flatMap((entry): Finding[] => {
    const { view, element } = entry;
    const short = [HORIZONTAL, VERTICAL].filter((axis) => isShort(view, axis));
    if (short.length === 0 || isInlineLink(view)) return [];
    const outer = outerControl(view);
    if (outer && isLargeEnough(outer) && actsFor(outer, entry, index)) return [];
    const { rect } = view;
    const size = `${dp(HORIZONTAL.lengthOf(rect))}x${dp(VERTICAL.lengthOf(rect))}`;
    return [
      {
        rule: 'TAP-SMALL',
        element,
        bounds: rect,
        detail: `${size} dp, needs ${MIN_DP}x${MIN_DP}`,
        measured: Math.min(...short.map((axis) => dp(axis.lengthOf(rect)))),
        threshold: MIN_DP,
      },
    ];
  });
}

function outerControl({ parent, scroller }: View): View | undefined {
  if (!parent || parent === scroller) return undefined;
  return takesTouches(parent) ? parent : outerControl(parent);
}

/** A row toggles its switch, and a wrapper with nothing else in it only pads its control. */
function actsFor(outer: View, { view, element }: ElementEntry, { views }: TreeIndex): boolean {
  if (isToggle(element.role)) return true;
  const inside = views.slice(outer.index, outer.end);
  return inside.every((other) => containsView(view, other) || !other.hasLabel);
}

/** WCAG exempts a link in a sentence, whose size the line height sets. */
function isInlineLink(view: View): boolean {
  if (!view.inWeb || view.widget !== 'other') return false;
  const isProse = (other: View): boolean => other.hasLabel && !other.node.focusable;
  const siblings = view.parent?.children ?? [];
  return siblings.some(
    (other) => other !== view && isProse(other) && onOneLine(other.rect, view.rect),
  );
}
