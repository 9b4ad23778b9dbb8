import { areaOf, intersect } from '@thumbwright/core';
import type { ElementEntry } from '../entry.ts';
import { shareIn } from '../rects.ts';
import { TouchGrid } from '../touch-grid.ts';
import type { TreeIndex } from '../tree.ts';
import { containsView, type View } from '../views.ts';
import type { Finding } from './finding.ts';

const MAX_SHARE = 1 / 3;
/** A control's largest share of the display. Flutter often wraps a page in a gesture detector. */
const FULL_BLEED = 0.5;

export function findOverlaps(controls: ElementEntry[], { views, screen }: TreeIndex): Finding[] {
  const candidates = controls.filter(
    ({ view, backdrop }) => !backdrop && areaOf(view.rect) < FULL_BLEED * areaOf(screen),
  );
  const byView = new Map(candidates.map((entry) => [entry.view, entry]));
  const grid = new TouchGrid(views, screen);

  return candidates.flatMap(({ view, element }): Finding[] => {
    // One finding for each control keeps a pile of them from giving one for every pair.
    const [worst] = grid
      .overlapping(view)
      .filter((other) => byView.has(other) && isSmaller(view, other) && !isByDesign(view, other))
      .sort((a, b) => shareIn(view.rect, b.rect) - shareIn(view.rect, a.rect));
    const bounds = worst && intersect(view.rect, worst.rect);
    const share = bounds ? shareIn(view.rect, bounds) : 0;
    if (!worst || !bounds || share <= MAX_SHARE) return [];
    const percent = Math.ceil(share * 100 - 1e-9);
    return [
      {
        rule: 'OVERLAP',
        element,
        other: byView.get(worst)?.element,
        bounds,
        detail: `${percent}% of it is shared, limit 33%`,
        measured: percent / 100,
        threshold: 0.33,
      },
    ];
  });
}

function isSmaller(view: View, other: View): boolean {
  return (areaOf(view.rect) - areaOf(other.rect) || other.index - view.index) < 0;
}

function isByDesign(small: View, large: View): boolean {
  // Content scrolls under floating buttons and bars.
  if (containsView(small, large) || small.scroller !== large.scroller) return true;
  // An icon in a field or on a card is nested, whether or not the tree makes it a child.
  const inside = shareIn(small.rect, large.rect) > 0.9 && shareIn(large.rect, small.rect) < 0.5;
  return inside && large.widget !== 'button';
}
