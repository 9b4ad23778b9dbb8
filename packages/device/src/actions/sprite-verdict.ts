// A verdict leaves out what moves by itself, and so misses an idling sprite that an action has moved,
// shown or taken away. This looks at those places before a canvas is called unchanged.
import {
  containsRect,
  intersect,
  sizeOf,
  sleep,
  widen,
  type Element,
  type Frame,
  type Rect,
} from '@thumbwright/core';
import { cropFrame, frameChange } from '@thumbwright/imaging';
import { barsOf } from '../read/display-state.ts';
import { mayStillShow } from '../read/drawn-evidence.ts';
import type { FrameSampler } from '../read/frame-sampler.ts';
import type { Snapshot } from '../read/snapshot.ts';
import type { Baseline, Verdict } from './verdict.ts';

/** Anything smaller, as a share of the display's shorter side, is a spark. */
const MIN_SPRITE = 0.04;
/** A sprite that comes or goes changes this share of its box, and one that pulses only its rim. */
const SOLID = 0.35;
/** Over these frames a sprite that travels by itself gets further than one that bobs. */
const WATCH = { frames: 3, gapMs: 200 };
const BOB = 0.3;

/** `touched` is the element that was acted on. */
export async function judgeSprites(
  before: Baseline,
  after: Snapshot,
  touched: Element | undefined,
  { sampler, signal }: { sampler: FrameSampler; signal: AbortSignal },
): Promise<Verdict> {
  const [then, now] = [before.sample, after.pixels];
  if (!then || !now) return 'unchanged';
  const ignore = barsOf(after);
  const least = MIN_SPRITE * Math.min(now.frame.width, now.frame.height);
  const differs = (frame: Frame, box: Rect): boolean =>
    frameChange(cropFrame(then.frame, box), cropFrame(frame, box)).share >= SOLID;
  const sprites = frameChange(then.frame, now.frame, { ignore }).regions.filter(
    (box) => shorterSide(box) >= least && differs(now.frame, box),
  );
  const crosses = (regions: Rect[], box: Rect): boolean => regions.some((r) => intersect(r, box));

  const arrived = sprites.filter((box) => !crosses(then.justMoved ?? then.moving, box));
  let staying = arrived;
  const stirred = new Set<Rect>();
  for (let taken = 0; taken < WATCH.frames && staying.length > 0; taken++) {
    await sleep(WATCH.gapMs, signal);
    const later = await sampler.tryCapture(after, signal);
    if (later?.width !== now.frame.width || later.height !== now.frame.height) return 'unknown';
    const { regions } = frameChange(now.frame, later, { ignore });
    const isInPlace = (box: Rect): boolean =>
      regions.every(
        (each) => !intersect(each, box) || containsRect(widen(box, BOB * shorterSide(box)), each),
      );
    staying = staying.filter((box) => isInPlace(box) && differs(later, box));
    for (const box of staying) if (crosses(regions, box)) stirred.add(box);
  }
  // Where something has moved before, a box that now holds still may be a slow blink.
  if (staying.some((box) => stirred.has(box) || !crosses(then.moving, box))) return 'changed';
  const travelling = arrived.filter((box) => !staying.includes(box)).length;

  // Each sprite that travels may be one that has left its place.
  const isListed = ({ ref }: Element): boolean => after.elements.some((each) => each.ref === ref);
  const isLost = (element: Element): boolean =>
    element.drawn?.control !== undefined && !isListed(element);
  if (touched && isLost(touched)) {
    return travelling > 0 || mayStillShow(touched, after) ? 'unknown' : 'changed';
  }
  // Text that also changes by itself, as a score does, may have changed because of the touch.
  if (touched?.drawn && !isListed(touched)) return 'unknown';
  const lost = (before.snapshot?.elements ?? []).filter(isLost).map(({ bounds }) => bounds);
  const vacated = sprites.filter(
    (box) => crosses(lost, box) && !crosses(now.moving, box) && !isAtEdge(box, now.frame),
  );
  return vacated.length > travelling ? 'unknown' : 'unchanged';
}

function shorterSide(box: Rect): number {
  const { width, height } = sizeOf(box);
  return Math.min(width, height);
}

/** A sprite there may have sailed off the display. */
function isAtEdge(box: Rect, { width, height }: Frame): boolean {
  const inner = widen({ left: 0, top: 0, right: width, bottom: height }, -shorterSide(box));
  return !containsRect(inner, box);
}
