import { messageOf } from '@thumbwright/core';
import * as z from 'zod';
import type { GeoPoint, Waypoint } from '../../system-control.ts';
import { decimal, text } from '../fields.ts';
import { defineCommand, type CommandType, type FlowState, type FlowStep } from '../types.ts';
import { recordChange } from './notes.ts';

const EARTH_RADIUS_M = 6_371_000;
const RADIANS = Math.PI / 180;
const DEFAULT_SPEED = 4;

const latitude = decimal.pipe(z.number().min(-90).max(90));
const longitude = decimal.pipe(z.number().min(-180).max(180));
const point = text
  .pipe(z.string().regex(/^[^,]+,[^,]+$/, 'must be latitude,longitude'))
  .transform((given): (string | number)[] => given.split(','))
  .pipe(z.tuple([latitude, longitude]))
  .transform(([north, east]): GeoPoint => ({ latitude: north, longitude: east }));

/**
 * The length that Maestro times a leg by. It converts the differences to radians twice, so this is
 * about a 57th of the true distance, and the speeds in flows were chosen to suit that.
 */
function timedLength(from: GeoPoint, to: GeoPoint): number {
  const haversine = (degrees: number): number => Math.sin((degrees * RADIANS ** 2) / 2) ** 2;
  const cosine = (degrees: number): number => Math.cos(degrees * RADIANS ** 2);
  const share =
    haversine(to.latitude - from.latitude) +
    cosine(from.latitude) * cosine(to.latitude) * haversine(to.longitude - from.longitude);
  return 2 * EARTH_RADIUS_M * Math.asin(Math.sqrt(share));
}

function routeThrough(points: GeoPoint[], speed: number): Waypoint[] {
  let atMs = 0;
  return points.map((to, at) => {
    atMs += (1000 * timedLength(points[at - 1] ?? to, to)) / speed;
    return { ...to, atMs };
  });
}

/** The flows whose location is being repeated. */
const repeating = new WeakSet<FlowState>();

/** An app that starts to listen later needs a new fix, so the last point is repeated until the flow ends. */
async function follow(route: Waypoint[], step: FlowStep): Promise<void> {
  const { device, state } = step;
  recordChange(step, await device.system.followRoute(route));
  if (repeating.has(state)) return;
  repeating.add(state);
  const stop = new AbortController();
  const ended = device.system.repeatLocationUntil(stop.signal).catch((error: unknown) => {
    repeating.delete(state);
    if (!step.signal.aborted) step.warn(`the location was not repeated: ${messageOf(error)}`);
  });
  state.cleanUps.push(() => {
    stop.abort();
    return ended;
  });
}

const setLocation = defineCommand({
  name: 'setLocation',
  args: z.strictObject({ latitude, longitude }),
  run: (args, step) => follow([{ ...args, atMs: 0 }], step),
});

const travel = defineCommand({
  name: 'travel',
  args: z.strictObject({
    points: z.array(point),
    speed: decimal.pipe(z.number().positive()).nullish(),
  }),
  async run({ points, speed }, step) {
    if (points.length === 0) step.note('nothing was done: there are no points');
    else await follow(routeThrough(points, speed ?? DEFAULT_SPEED), step);
  },
});

export const LOCATION: CommandType[] = [setLocation, travel];
