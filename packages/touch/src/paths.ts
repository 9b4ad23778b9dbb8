import type { Point } from '@thumbwright/core';

/** Where a finger is at each moment of a gesture, from 0 (the start) to 1 (the end). */
export type Path = (progress: number) => Point;

export function line(from: Point, to: Point): Path {
  return (progress) => ({
    x: Math.round(from.x + (to.x - from.x) * progress),
    y: Math.round(from.y + (to.y - from.y) * progress),
  });
}

function around(center: Point, radius: number, degrees: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return {
    x: Math.round(center.x + radius * Math.cos(radians)),
    y: Math.round(center.y + radius * Math.sin(radians)),
  };
}

/**
 * Two fingers facing each other across `center`, never further from it than `radius`. Their
 * distance changes by `scale` (above 1 zooms in), while they turn by `degrees` clockwise.
 */
export function twoFingers(
  center: Point,
  { radius, scale = 1, degrees = 0 }: { radius: number; scale?: number; degrees?: number },
): Path[] {
  const start = radius / Math.max(scale, 1);
  return [180, 0].map(
    (angle) => (progress) =>
      around(center, start * (1 + (scale - 1) * progress), angle + degrees * progress),
  );
}
