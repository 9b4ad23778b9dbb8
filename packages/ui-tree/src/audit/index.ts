import { behindDrawers } from '../stacking.ts';
import type { ElementTree } from '../tree.ts';
import { findClipped } from './clipped.ts';
import type { Finding } from './finding.ts';
import { findOverlaps } from './overlap.ts';
import { findSmall } from './tap-small.ts';
import { findUnlabelled } from './unlabelled.ts';

/** Every rule but LOW-CONTRAST, which needs pixels. TAP-SMALL needs the density, in dots per inch. */
export function auditTree({ index, elements }: ElementTree, density?: number): Finding[] {
  const hidden = behindDrawers(index.views);
  const controls = elements
    .flatMap((element) => index.entries.get(element) ?? [])
    .filter(({ view, element: { tappable, role, coveredBy = 'element' } }) => {
      const opaque = role === 'canvas' || role === 'web';
      // One control over another is a fault of the layout. A window or a drawer over it is not.
      return tappable && !opaque && coveredBy === 'element' && !hidden.has(view);
    });
  const clipped = findClipped(controls, index);
  // What is left of a cut control is no measure of its size.
  const whole = controls.filter(({ element }) => !clipped.some((cut) => cut.element === element));
  return [
    ...(density === undefined ? [] : findSmall(whole, index, density)),
    ...findOverlaps(controls, index),
    ...clipped,
    ...findUnlabelled(controls, index),
  ];
}
