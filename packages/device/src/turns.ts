// A touch is aimed at a display as it lay then. These notice when it has turned since.
import { ThumbwrightError, type Display } from '@thumbwright/core';
import { sameGeometry } from '@thumbwright/display';
import type { Hands } from './plan.ts';

export async function refuseIfTurned({ aims, perception, signal }: Hands): Promise<void> {
  const then = aims.display;
  if (!then || sameGeometry(then, await perception.screens.display(then.id, signal))) return;
  const cause = `display ${then.id} turned or changed size after the target was found`;
  throw new ThumbwrightError('STALE_FRAME', cause, 'Try again.');
}

/** Nothing tells a turn that the touch caused from one that came just before it. */
export function turnNotes({ aims: { display: then } }: Hands, now: Display | undefined): string[] {
  if (!then || then.id !== now?.id || sameGeometry(then, now)) return [];
  return ['the display turned meanwhile; unless the touch did that, it may have missed'];
}
