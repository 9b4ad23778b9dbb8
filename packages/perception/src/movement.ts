// Notices when the screen has changed under a target between finding it and touching it.
import { intersect, type Element, type Rect } from '@thumbwright/core';
import { needsAnchor } from './evidence.ts';
import type { Found } from './finder.ts';
import { newChanges, withoutCaret } from './motion.ts';
import { barsOf, type Picture, type Snapshot } from './snapshot.ts';

/** Where a change could mean that the element has moved, or now stands for something else. */
export function namingAreas(element: Element, { snapshot, steps }: Found): Rect[] {
  if (element.source !== 'tree' && element.source !== 'ocr') return [];
  const row = { ...element.bounds, left: 0, right: snapshot.display.width };
  const scopes = steps.slice(0, -1).flatMap(({ elements }) => elements.map(({ bounds }) => bounds));
  if (needsAnchor(element, snapshot.elements) && !isSurface(element)) return [row, ...scopes];
  return isSurface(element) ? [] : [element.bounds, ...scopes];
}

const isSurface = ({ role }: Element): boolean => role === 'canvas' || role === 'web';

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
