// Points as flows write them: "100,200" in pixels, or "50%,80%".
import { sizeOf, ThumbwrightError, type Point, type Rect } from '@thumbwright/core';
import * as z from 'zod';
import { text } from './fields.ts';

export interface FlowPoint extends Point {
  percent: boolean;
}

const PAIR = /^\s*(-?\d+(?:\.\d+)?)\s*%?\s*,\s*(-?\d+(?:\.\d+)?)\s*%?\s*$/;

/** As in Maestro, one percent sign makes percentages of both numbers. */
export const point: z.ZodType<FlowPoint> = text
  .pipe(z.string().regex(PAIR, 'write a point as "100,200" or "50%,80%"'))
  .transform((written) => {
    const [, x, y] = PAIR.exec(written) ?? [];
    return { x: Number(x), y: Number(y), percent: written.includes('%') };
  })
  .refine(
    ({ x, y, percent }) => !percent || [x, y].every((share) => share >= 0 && share <= 100),
    'percentages run from 0 to 100',
  );

export const pixelTarget = ({ x, y }: Point): string => `px:${x},${y}`;

/** The target for a point of the display. */
export const pointTarget = (at: FlowPoint): string =>
  at.percent ? `${at.x}%,${at.y}%` : pixelTarget(at);

/** The pixel of the display for a point that is measured within `bounds`. */
export function pointWithin(bounds: Rect, { x, y, percent }: FlowPoint): Point {
  const { width, height } = sizeOf(bounds);
  if (!percent && (x < 0 || y < 0 || x >= width || y >= height)) {
    const cause = `the point ${x},${y} lies outside the element, which is ${width}x${height}`;
    throw new ThumbwrightError('OFF_SCREEN', cause, 'Give a point inside it, or percentages.');
  }
  const offset = (value: number, length: number): number =>
    Math.min(Math.floor(percent ? (length * value) / 100 : value), length - 1);
  return { x: bounds.left + offset(x, width), y: bounds.top + offset(y, height) };
}
