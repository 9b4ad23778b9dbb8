// Notices when the screen has changed under a target between finding it and touching it.
import { intersect, type Element, type Rect } from '@thumbwright/core';
import type { Found } from '../locate/finder.ts';
import { needsAnchor } from './evidence.ts';
import { newChanges, withoutCaret } from './motion.ts';
import { barsOf, type Picture, type Snapshot } from './snapshot.ts';

/** Where a change could mean that the element has moved, or now stands for something else. */
export function namingAreas(element: Element, { snapshot, steps }: Found): Rect[] {
  const { source, role, bounds } = element;
  if ((source !== 'tree' && source !== 'ocr') || role === 'canvas' || role === 'web') return [];
  const row = { ...bounds, left: 0, right: snapshot.display.width };
  const scopes = steps
    .slice(0, -1)
    .flatMap(({ elements }) => elements.map((scope) => scope.bounds));
  return [needsAnchor(element, snapshot.elements) ? row : bounds, ...scopes];
}

/** Whether a frame taken since the reading, `latest` included, shows a change in one of the areas. */
export async function hasChangedIn(
  areas: Rect[],
  snapshot: Snapshot,
  latest: Picture | undefined,
): Promise<boolean> {
  const [duringDump = [], picture] = await Promise.all([snapshot.changed, snapshot.picture]);
  const since =
    picture && latest && latest !== picture
      ? newChanges(picture.frame, latest.frame, picture.moving, barsOf(snapshot))
      : [];
  return withoutCaret([...duringDump, ...since], snapshot.elements).some((region) =>
    areas.some((area) => intersect(area, region)),
  );
}
