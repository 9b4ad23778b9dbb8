import {
  containsPoint,
  containsRect,
  quote,
  rectOf,
  sizeOf,
  ThumbwrightError,
  type Display,
  type Point,
  type Rect,
  type Space,
} from '@thumbwright/core';
import { fromPicture, pointAtShare, sameGeometry } from '@thumbwright/display';
import type { DeviceMemory, FrameRecord } from '../refs/memory.ts';

const REMEMBERED_FRAMES = 200;

export function rememberFrame(memory: DeviceMemory, record: FrameRecord): void {
  memory.frames = [record, ...memory.frames].slice(0, REMEMBERED_FRAMES);
}

/** The screenshot that a point was read from, if its space is one. */
export function frameOf(memory: DeviceMemory, space: Space): FrameRecord | undefined {
  if (space.unit !== 'frame') return undefined;
  const record = memory.frames.find(({ id }) => id === space.frame);
  if (record) return record;
  const cause = `${space.frame} is not a screenshot of this device from this session`;
  throw new ThumbwrightError('STALE_FRAME', cause, 'Take a new screenshot.');
}

export interface Placing {
  /** The target as it was written. */
  text: string;
  space: Space;
  display: Display;
  frame?: FrameRecord;
}

/** In device pixels. Android drops a touch outside the display without a word, so that is refused. */
export function placePoint(point: Point, placing: Placing): Point {
  const { space, display } = placing;
  const frame = checkedFrame(placing);
  const area = frame?.shows ?? rectOf(display);
  const placed = frame
    ? fromPicture(point, frame.picture, frame.shows)
    : space.unit === 'share'
      ? pointAtShare(area, point)
      : { x: Math.floor(point.x), y: Math.floor(point.y) };
  if (containsPoint(area, placed)) return placed;
  throw offScreen(placing);
}

export function placeRegion(region: Rect, placing: Placing): Rect {
  const { space, display } = placing;
  const frame = checkedFrame(placing);
  const area = frame?.shows ?? rectOf(display);
  const units = frame?.picture ?? (space.unit === 'share' ? { width: 1, height: 1 } : display);
  const { width, height } = sizeOf(area);
  const x = (value: number): number => area.left + Math.round((value * width) / units.width);
  const y = (value: number): number => area.top + Math.round((value * height) / units.height);
  const { left, top, right, bottom } = region;
  const placed = { left: x(left), top: y(top), right: x(right), bottom: y(bottom) };
  if (containsRect(area, placed)) return placed;
  throw offScreen(placing);
}

function checkedFrame({ frame, display }: Placing): FrameRecord | undefined {
  if (!frame || sameGeometry(frame.display, display)) return frame;
  const cause = `display ${display.id} has turned or changed size since ${frame.id} was taken`;
  throw new ThumbwrightError('STALE_FRAME', cause, 'Take a new screenshot.');
}

function offScreen({ text, display, frame }: Placing): ThumbwrightError {
  const { width, height } = frame?.picture ?? display;
  const name = frame?.id ?? `display ${display.id}`;
  const cause = `${quote(text, 80)} lies outside ${name}, which is ${width}x${height}`;
  return new ThumbwrightError('OFF_SCREEN', cause, 'Give a place inside it.');
}
