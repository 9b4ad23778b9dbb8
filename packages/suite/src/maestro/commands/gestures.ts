// Our own commands, for the input that Maestro cannot send. See docs/flows.md.
import * as z from 'zod';
import { decimal, flag, milliseconds, oneOf, text, whole } from '../fields.ts';
import { templatesOf } from '../own-keys.ts';
import {
  checkOptionalPlace,
  checkPlace,
  namesPlace,
  place,
  PLACE_KEYS,
  resolvePlace,
  type Place,
} from '../place.ts';
import { targetOf } from '../selector-target.ts';
import { selector } from '../selector.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';
import { callTool } from './call-tool.ts';

/** The end of the list ends the search, so this only stops an endless one. */
const DRAG_UNTIL_MS = 600_000;

const between = (least: number, most: number): z.ZodNumber => z.number().min(least).max(most);
const finger = whole.pipe(between(1, 10)).optional();
const display = whole.optional();
const hold = milliseconds.optional();
const TIMING = { duration: milliseconds.optional(), hold };

/** The places of one gesture, which are all on the display that any of them names. */
async function resolveAll(
  places: Place[],
  step: FlowStep,
  named = places.find((each) => each.display !== undefined)?.display,
): Promise<{ targets: string[]; display?: number }> {
  const targets: string[] = [];
  for (const each of places) targets.push(await resolvePlace({ display: named, ...each }, step));
  return { targets, display: named };
}

const touchDown = defineCommand({
  name: 'touchDown',
  args: z.strictObject({ ...PLACE_KEYS, finger }).superRefine(checkPlace),
  shorthand: 'text',
  files: templatesOf,
  async run({ finger, ...at }, step) {
    const target = await resolvePlace(at, step);
    await step.send({ tool: 'touch', action: 'down', target, finger, display: at.display });
  },
});

const touchMove = defineCommand({
  name: 'touchMove',
  args: z
    .strictObject({ ...PLACE_KEYS, finger, duration: TIMING.duration })
    .superRefine(checkPlace),
  shorthand: 'text',
  files: templatesOf,
  async run({ finger, duration, ...to }, step) {
    const target = await resolvePlace(to, step);
    const how = { finger, duration_ms: duration, display: to.display };
    await step.send({ tool: 'touch', action: 'move', target, ...how });
  },
});

const lift = (name: string, action: 'up' | 'cancel'): CommandType =>
  defineCommand({
    name,
    args: z.strictObject({ finger }),
    async run(args, step) {
      await step.send({ tool: 'touch', action, ...args });
    },
  });

const drag = defineCommand({
  name: 'drag',
  args: z
    .strictObject({
      from: place.optional(),
      to: place.optional(),
      direction: oneOf('up', 'down', 'left', 'right').optional(),
      until: selector.optional(),
      ...TIMING,
      display,
    })
    .refine(
      ({ from, to, direction }) => (to ? from && !direction : direction),
      'give from and to, or a direction',
    )
    .refine(
      ({ until, to, hold }) => !until || (!to && !hold && until.index === undefined),
      'until goes with a direction, and takes no hold or index',
    ),
  files: ({ from, to, until }) => templatesOf(from, to, until),
  async run(args, step) {
    const ends = [args.from, args.to].filter((each) => each !== undefined);
    const { targets, display } = await resolveAll(ends, step, args.display);
    const [from, to] = targets;
    const how = { direction: args.direction, duration_ms: args.duration, hold_ms: args.hold };
    const goal = args.until && (await targetOf(args.until, step));
    const until = goal && { until: goal.target, timeout_ms: DRAG_UNTIL_MS };
    await step.send({
      tool: 'swipe',
      from,
      to,
      display: display ?? goal?.display,
      ...how,
      ...until,
    });
  },
});

async function twoFingers(
  gesture: { kind: 'pinch'; scale: number } | { kind: 'rotate'; degrees: number },
  { duration, hold, ...centre }: Place & { duration?: number; hold?: number },
  step: FlowStep,
): Promise<void> {
  const target = namesPlace(centre) ? await resolvePlace(centre, step) : undefined;
  const how = { duration_ms: duration, hold_ms: hold, display: centre.display };
  await step.send({ tool: 'gesture', ...gesture, target, ...how });
}

const pinch = defineCommand({
  name: 'pinch',
  args: z
    .strictObject({ scale: decimal.pipe(between(0.05, 20)), ...PLACE_KEYS, ...TIMING })
    .superRefine(checkOptionalPlace),
  shorthand: 'scale',
  files: templatesOf,
  run: ({ scale, ...rest }, step) => twoFingers({ kind: 'pinch', scale }, rest, step),
});

const rotate = defineCommand({
  name: 'rotate',
  args: z
    .strictObject({ degrees: decimal.pipe(between(-1080, 1080)), ...PLACE_KEYS, ...TIMING })
    .superRefine(checkOptionalPlace),
  shorthand: 'degrees',
  files: templatesOf,
  run: ({ degrees, ...rest }, step) => twoFingers({ kind: 'rotate', degrees }, rest, step),
});

const tracePaths = defineCommand({
  name: 'tracePaths',
  args: z.strictObject({
    paths: z.array(z.array(place).min(1).max(100)).min(1).max(10),
    ...TIMING,
    display,
  }),
  files: ({ paths }) => templatesOf(...[paths].flat(2)),
  async run(args, step) {
    const { targets, display } = await resolveAll(args.paths.flat(), step, args.display);
    const paths = args.paths.map(({ length }) => targets.splice(0, length).join(' -> '));
    const how = { duration_ms: args.duration, hold_ms: args.hold, display };
    await step.send({ tool: 'gesture', kind: 'path', paths, ...how });
  },
});

const setValue = defineCommand({
  name: 'setValue',
  args: z
    .strictObject({ value: text, append: flag.optional(), ...PLACE_KEYS })
    .superRefine(checkOptionalPlace),
  shorthand: 'value',
  files: templatesOf,
  async run({ value, append, ...field }, step) {
    const target = namesPlace(field) ? await resolvePlace(field, step) : undefined;
    const how = { clear: !append, display: field.display };
    await step.send({ tool: 'type_text', text: value, target, ...how });
  },
});

const sendKey = defineCommand({
  name: 'sendKey',
  args: z.strictObject({
    key: text,
    action: oneOf('press', 'long_press', 'double_press', 'down', 'up').optional(),
    source: oneOf('keyboard', 'dpad', 'gamepad').optional(),
    hold,
    display,
  }),
  shorthand: 'key',
  async run({ hold, ...args }, step) {
    await step.send({ tool: 'press_key', ...args, hold_ms: hold });
  },
});

const stick = decimal.pipe(between(-1, 1)).optional();
const trigger = decimal.pipe(between(0, 1)).optional();

const gamepad = defineCommand({
  name: 'gamepad',
  args: z
    .strictObject({
      buttons: text.optional(),
      action: oneOf('press', 'down', 'up', 'release').optional(),
      leftX: stick,
      leftY: stick,
      rightX: stick,
      rightY: stick,
      leftTrigger: trigger,
      rightTrigger: trigger,
      hold,
      display,
    })
    .transform(({ hold, ...given }) => {
      const named = Object.entries({ ...given, holdMs: hold })
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => [key.replace(/[A-Z]/, '_$&').toLowerCase(), value] as const);
      return Object.fromEntries(named);
    }),
  shorthand: 'buttons',
  toolCall: (args) => ({ tool: 'gamepad', args }),
  async run(args, step) {
    await step.send({ tool: 'gamepad', ...args });
  },
});

export const GESTURES: CommandType[] = [
  touchDown,
  touchMove,
  lift('touchUp', 'up'),
  lift('touchCancel', 'cancel'),
  drag,
  pinch,
  rotate,
  tracePaths,
  setValue,
  sendKey,
  gamepad,
  callTool,
];
