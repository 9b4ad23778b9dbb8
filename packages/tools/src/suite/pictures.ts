// The screenshots and videos that a flow saves or compares.
import {
  intersect,
  pollUntil,
  rectOf,
  ThumbwrightError,
  type Frame,
  type Rect,
} from '@thumbwright/core';
import {
  cropFrame,
  decodeImage,
  diffPicture,
  encodePng,
  frameChange,
  likeness,
  paintOver,
} from '@thumbwright/imaging';
import type { DeviceContext } from '@thumbwright/runtime';
import type { Comparison, PictureArea, Recording } from '@thumbwright/suite';
import { displayOf, driverOf } from '../shared.ts';
import { secretAreas } from './captures.ts';
import { requireStepTool } from './step-tools.ts';

/** Maestro's DEFAULT_PIXEL_TOLERANCE and SCREENSHOT_DIFF_THRESHOLD. */
const COLOUR_TOLERANCE = 0.1;
const STILL_SHARE = 0.005;

/** The area's pixels with secrets painted over, and where in it those are. */
async function capture(
  context: DeviceContext,
  { display, bounds }: PictureArea,
): Promise<{ frame: Frame; hidden: Rect[] }> {
  const { device, signal } = context;
  const { frame } = await device.screenshot({ display, withBars: false, signal });
  const area = bounds ? intersect(bounds, rectOf(frame)) : rectOf(frame);
  if (!area)
    throw new ThumbwrightError('OFF_SCREEN', 'the crop is off the screen', 'Scroll to it.');
  const hidden = (await secretAreas(context, display)).map(({ left, top, right, bottom }) => ({
    left: left - area.left,
    top: top - area.top,
    right: right - area.left,
    bottom: bottom - area.top,
  }));
  return { frame: paintOver(cropFrame(frame, area), hidden), hidden };
}

export async function takePicture(context: DeviceContext, area: PictureArea): Promise<Uint8Array> {
  return encodePng((await capture(context, area)).frame);
}

export async function comparePicture(
  context: DeviceContext,
  reference: Uint8Array,
  area: PictureArea,
): Promise<Comparison> {
  const expected = await decodeImage(reference);
  const { frame, hidden: ignore } = await capture(context, area);
  if (expected.width !== frame.width || expected.height !== frame.height) {
    const cause = `the reference is ${expected.width}x${expected.height}, and the screenshot ${frame.width}x${frame.height}`;
    throw new ThumbwrightError('BASELINE_SIZE', cause, 'Use the same device, rotation and cropOn.');
  }
  const share = likeness(expected, frame, { tolerance: COLOUR_TOLERANCE, ignore });
  if (share === undefined) {
    const cause = 'all of the screenshot shows a secret, so nothing was compared';
    throw new ThumbwrightError('BASELINE_MISMATCH', cause, 'Crop it to another element.');
  }
  return {
    share,
    secretsLeftOut: ignore.some((each) => intersect(each, rectOf(frame))),
    drawDifference: () => encodePng(diffPicture(expected, frame, { ignore })),
  };
}

export async function waitUntilStill(
  { device, signal }: DeviceContext,
  timeoutMs: number,
  display?: number,
): Promise<boolean> {
  const grab = async (): Promise<Frame> =>
    (await device.screenshot({ display, quality: 'steady', withBars: false, signal })).frame;
  let before: Frame | undefined;
  async function isStill(): Promise<boolean> {
    const earlier = before;
    before = await grab();
    return earlier !== undefined && frameChange(earlier, before).share <= STILL_SHARE;
  }
  return pollUntil(isStill, timeoutMs, signal);
}

export async function recordUntil(
  context: DeviceContext,
  stop: AbortSignal,
  display?: number,
): Promise<Recording> {
  if (context.session.policy.remote) requireStepTool(context, 'record_screen');
  const driver = await driverOf(context);
  const { api } = await driver.describe(context.signal);
  const { longestRecording } = await import('@thumbwright/scrcpy');
  const seconds = longestRecording(api);
  const shown = await displayOf(display, context);
  const video = await driver.record(shown, seconds, context.signal, stop);
  return { video, cutAfterSeconds: stop.aborted ? undefined : seconds };
}
