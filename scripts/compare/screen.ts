// What the simulated phone really shows, and touches that reach it without passing the link.
import { setTimeout as pause } from 'node:timers/promises';
import sharp from 'sharp';
import type { Frame, Point } from '@thumbwright/core';
import type { SimulatedDevice } from '@thumbwright/simulator';
import { flatten } from '../../packages/simulator/src/ui/view.ts';

const THUMBNAIL = { width: 135, height: 300, fit: 'fill', fastShrinkOnLoad: false } as const;
/** Grey levels by which scaling and JPEG may move a pixel of the thumbnail. */
const NOISE = 40;
/** The top of the display holds the clock and the game's endless animation. */
const MOVING_SHARE = 0.13;
/** One changed word makes several times as many pixels differ. */
const MOST_DIFFERING = 5;

/** The middle of the view or game button with this label. */
export function pointOf(device: SimulatedDevice, label: string): Point {
  const { windows, main } = device.phone;
  const window = windows.focused(main);
  const box = window?.page?.surface
    ? device.game.bounds[label.replace(/ .*/, '').toLowerCase()]
    : window &&
      flatten(window.root).find(({ view }) => [view.text, view.hint].includes(label))?.visible;
  if (!box) throw new Error(`The phone does not show "${label}".`);
  return { x: (box.left + box.right) >> 1, y: (box.top + box.bottom) >> 1 };
}

/** The finger rests for a few frames, or the game would miss it. */
export async function touch(device: SimulatedDevice, label: string): Promise<void> {
  const { x, y } = pointOf(device, label);
  await device.shell(`input swipe ${x} ${y} ${x} ${y} 50`);
  while (device.inTransition()) await pause(20);
}

export async function frameOf({ phone }: SimulatedDevice): Promise<Frame> {
  const { width, height } = phone.main.size;
  const raw = await phone.screenCapture.capture(phone.main).raw();
  return { width, height, data: raw.subarray(-4 * width * height) };
}

/** Whether an encoded picture is of what the phone shows now. */
export async function isOfScreen(device: SimulatedDevice, image: Buffer): Promise<boolean> {
  const { data, ...size } = await frameOf(device);
  const [shown, truth] = await Promise.all(
    [sharp(image), sharp(data, { raw: { ...size, channels: 4 } })].map((picture) =>
      picture.resize(THUMBNAIL).removeAlpha().greyscale().raw().toBuffer(),
    ),
  );
  if (!shown || !truth) return false;
  const from = Math.round(MOVING_SHARE * truth.length);
  const differing = truth.filter(
    (grey, at) => at >= from && Math.abs(grey - (shown[at] ?? 0)) > NOISE,
  );
  return differing.length <= MOST_DIFFERING;
}
