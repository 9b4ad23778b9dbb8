import { badArgument, parseTarget } from '@thumbwright/core';
import type { Gesture } from '@thumbwright/device';
import { actionTool, lengthMs, target, whole, type ArgsOf } from '@thumbwright/runtime';
import * as z from 'zod';

const MAX_STOPS = 100;

const args = {
  kind: z.enum(['pinch', 'rotate', 'path']),
  target: target.optional().describe('Centre of a pinch or rotation; default mid-screen'),
  scale: z.number().min(0.05).max(20).optional().describe('Pinch: 2 zooms in, 0.5 zooms out'),
  degrees: z.number().min(-1080).max(1080).optional().describe('Rotate: clockwise'),
  paths: z
    .array(z.string())
    .min(1)
    .max(10)
    .optional()
    .describe('A string per finger: "e1 -> 50%,20% -> e2"'),
  duration_ms: whole(1, 60_000).optional(),
  hold_ms: lengthMs.describe('Before moving'),
};

function gestureOf({ kind, target: centre, scale, degrees, paths }: ArgsOf<typeof args>): Gesture {
  const alone = [scale, degrees, paths].filter((given) => given !== undefined).length === 1;
  if (alone && kind === 'pinch' && scale !== undefined) return { kind, scale, target: centre };
  if (alone && kind === 'rotate' && degrees !== undefined) return { kind, degrees, target: centre };
  const stops = paths?.map((path) => path.split(' -> '));
  if (
    alone &&
    kind === 'path' &&
    stops?.every((way) => way.length <= MAX_STOPS) &&
    centre === undefined
  ) {
    for (const stop of stops.flat()) parseTarget(stop);
    return { kind, paths: stops };
  }
  const hint = `Give pinch a scale, rotate degrees, and path only paths of up to ${MAX_STOPS} targets.`;
  throw badArgument(`those arguments do not make a ${kind}`, hint);
}

export const gesture = actionTool({
  name: 'gesture',
  description: 'Pinch, rotate, or move one or more fingers along paths.',
  args,
  check: (given) => void gestureOf(given),
  targets: ({ paths = [] }) => paths.flatMap((path) => path.split(' -> ')),
  act: (given, options, { device }) =>
    device.gesture(gestureOf(given), {
      ...options,
      durationMs: given.duration_ms,
      holdMs: given.hold_ms,
    }),
});
