import { checkSwipe, checkTouch } from '@thumbwright/device';
import { actionTool, lengthMs, nth, target, whole } from '@thumbwright/runtime';
import * as z from 'zod';

export const tap = actionTool({
  name: 'tap',
  description:
    'Tap a target: a ref (e12), a whole label, contains=…, regex=…, below=Billing >> Edit, #id, xpath=…, px:x,y, 50%,80%, e5@70%,50% or f3:x,y. Like every action it replies with a verdict and what changed; expect and expect_absent name a target to wait for.',
  args: {
    target,
    nth: nth.describe('Which match, from 1'),
    count: whole(1, 20).optional().describe('2 is a double tap'),
    hold_ms: lengthMs.describe('800 is a long press'),
  },
  act: (args, options, { device }) =>
    device.tap(args.target, { ...options, nth: args.nth, count: args.count, holdMs: args.hold_ms }),
});

export const swipe = actionTool({
  name: 'swipe',
  description:
    'Swipe in a direction, drag from one target to another, or scroll until a target shows.',
  args: {
    direction: z
      .enum(['up', 'down', 'left', 'right'])
      .optional()
      .describe('The way the finger travels: up shows what is below'),
    from: target.optional().describe('Default: the main list'),
    to: target.optional(),
    duration_ms: whole(1, 60_000).optional(),
    hold_ms: lengthMs.describe('Long-press first, then drag'),
    until: target.optional().describe('Repeat until this shows or the list ends'),
  },
  check: (args) => checkSwipe({ ...args, holdMs: args.hold_ms }),
  act: (
    { direction, from, to, until, duration_ms: durationMs, hold_ms: holdMs },
    options,
    { device },
  ) => device.swipe({ ...options, direction, from, to, until, durationMs, holdMs }),
});

export const touch = actionTool({
  name: 'touch',
  description:
    'Put a finger down, move it or lift it. It stays down between calls. down and move read nothing back unless reply is set.',
  args: {
    action: z.enum(['down', 'move', 'up', 'cancel']),
    target: target.optional(),
    finger: whole(1, 10).optional().describe('Default 1'),
    duration_ms: lengthMs.describe('Of a move'),
  },
  check: (args) => checkTouch(args.action, args),
  // A touch stays with the window that it went down on.
  anyAppInFront: ({ action }) => action !== 'down',
  act: ({ action, target, finger, duration_ms: durationMs }, options, { device }) =>
    device.touch(action, { ...options, target, finger, durationMs }),
});
