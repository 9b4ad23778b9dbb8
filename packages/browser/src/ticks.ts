import type { Stroke, Track } from '@thumbwright/core';
import type { Tick } from './browser.ts';

/** Each move is a round trip inside the browser's driver, so there are far fewer than frames. */
const MAX_MOVES = 12;

export function strokeTicks({ from, to, durationMs }: Stroke, pointer: number): Tick[] {
  const still = from.x === to.x && from.y === to.y;
  const way = Array.from({ length: MAX_MOVES }, (_, at): Tick => {
    const share = (at + 1) / MAX_MOVES;
    const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    return { ms: durationMs / MAX_MOVES, events: [{ action: 'move', pointer, point }] };
  });
  return [
    { ms: 0, events: [{ action: 'down', pointer, point: from }] },
    ...(still ? [{ ms: durationMs, events: [] }] : way),
    { ms: 0, events: [{ action: 'up', pointer, point: to }] },
  ];
}

const TAP_GAP_MS = 60;

export function repeatTicks(tap: Stroke, count: number): Tick[] {
  return Array.from({ length: count }, (_, at) => [
    ...(at > 0 ? [{ ms: TAP_GAP_MS, events: [] }] : []),
    ...strokeTicks(tap, 1).map(({ ms, events }) => ({
      ms,
      events: events.map((event) => ({ ...event, clicks: at + 1 })),
    })),
  ]).flat();
}

/** The fingers move together. Their tracks share one clock. */
export function trackTicks(tracks: Track[]): Tick[] {
  const clock = tracks[0]?.points.map(({ atMs }) => atMs) ?? [];
  const moves = Math.min(MAX_MOVES, clock.length - 1);
  const sampleAt = (move: number): number => Math.round((move * (clock.length - 1)) / moves);
  return Array.from({ length: moves }, (_, move) => ({
    ms: (clock[sampleAt(move + 1)] ?? 0) - (clock[sampleAt(move)] ?? 0),
    events: tracks.flatMap(({ finger, points }) => {
      const point = points[sampleAt(move + 1)];
      return point ? [{ action: 'move', pointer: finger, point }] : [];
    }),
  }));
}
