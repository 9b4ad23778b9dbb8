// Each of these is one call of a tool, with the tool's own names for its arguments.
import { quote } from '@thumbwright/core';
import { parseJson } from '../flow/values.ts';
import { bad } from '../problems.ts';
import { isRecord } from '../project/text.ts';
import type { Arguments } from '../run/arguments.ts';
import { withImages, type Locator } from '../run/locators.ts';
import { act, choiceOf, refuseIfWasDisabled } from '../run/targets.ts';
import type { Args } from '../run/types.ts';
import type { Keyword } from './keyword.ts';
import { isLocator, paramsOf } from './params.ts';

const PACE = 'duration_ms? hold_ms? display?';
const AXES = 'left_x? left_y? right_x? right_y? left_trigger? right_trigger?';

function calling(
  tool: string,
  fixed: Args,
  keyword: Pick<Keyword, 'name' | 'signature' | 'about'>,
): Keyword {
  const names = paramsOf(keyword.signature).map(({ name }) => name);
  const plain = names.filter((name) => !isLocator(name) && name !== 'index');
  return {
    ...keyword,
    async run(args, step) {
      const targets = names
        .filter((name) => isLocator(name) && name !== 'until' && args.has(name))
        .map((name): [string, Locator[]] => [
          name.replace('element', 'target'),
          args.locators(name),
        ]);
      // It is not on the screen yet, so there is no telling which of its fallbacks will come.
      const until = args.has('until') ? { until: args.locators('until')[0]?.target } : {};
      const given = { ...fixed, ...args.pick(...plain), ...until };
      await act(step, tool, given, Object.fromEntries(targets), choiceOf(args));
    },
  };
}

function toolArgs(args: Arguments): Args {
  const json = parseJson(args.optional('json') ?? '{}');
  if (isRecord(json)) return json;
  const cause = `the arguments of ${quote(args.text('tool'), 40)} are not a JSON object`;
  throw bad(cause, 'Write them as {"name": "value"}.');
}

export const TOUCH: Keyword[] = [
  calling(
    'tap',
    {},
    {
      name: 'Tap',
      signature: 'element count? hold_ms? index? * display?',
      about: 'Tap, double-tap or long-press.',
    },
  ),
  calling(
    'swipe',
    {},
    {
      name: 'Drag',
      signature: `from? to? * direction? until? ${PACE}`,
      about: "Drag between targets, or swipe in the finger's direction, until a target shows.",
    },
  ),
  calling(
    'touch',
    { action: 'down' },
    {
      name: 'Touch Down',
      signature: 'element finger? * display?',
      about: 'Put a finger down. It is lifted at the latest when its case ends.',
    },
  ),
  calling(
    'touch',
    { action: 'move' },
    {
      name: 'Touch Move',
      signature: 'element finger? duration_ms? * display?',
      about: 'Move a finger that is down.',
    },
  ),
  calling(
    'touch',
    { action: 'up' },
    { name: 'Touch Up', signature: 'finger?', about: 'Lift a finger.' },
  ),
  calling(
    'touch',
    { action: 'cancel' },
    {
      name: 'Touch Cancel',
      signature: 'finger?',
      about: 'End a touch without a tap.',
    },
  ),
  calling(
    'gesture',
    { kind: 'pinch' },
    {
      name: 'Pinch',
      signature: `scale element? * ${PACE}`,
      about: '2 zooms in, and 0.5 zooms out.',
    },
  ),
  calling(
    'gesture',
    { kind: 'rotate' },
    {
      name: 'Rotate',
      signature: `degrees element? * ${PACE}`,
      about: 'Turn two fingers clockwise.',
    },
  ),
  {
    name: 'Trace Paths',
    signature: `paths... * ${PACE}`,
    about: 'Move a finger along each path of targets: 20%,50% -> #goal.',
    async run(args, step) {
      const stops = (path: string): string[] =>
        path.split(' -> ').map((stop) => withImages(stop, step.project));
      const paths = args.texts('paths').map((path) => stops(path).join(' -> '));
      const pace = args.pick('duration_ms', 'hold_ms', 'display');
      await step.send('gesture', { kind: 'path', paths, ...pace });
    },
  },
  calling(
    'press_key',
    {},
    {
      name: 'Press Key',
      signature: 'key action? * source? hold_ms? display?',
      about: 'Press, hold or combine keys, as press_key does.',
    },
  ),
  calling(
    'gamepad',
    {},
    {
      name: 'Gamepad',
      signature: `buttons? action? * hold_ms? ${AXES} display?`,
      about: 'Press buttons, and move sticks and triggers.',
    },
  ),
  {
    name: 'Call Tool',
    signature: 'tool json?',
    about: 'Call any other tool, with its arguments as JSON.',
    check(args, checker) {
      if (args.isFixed('tool', 'json')) checker.checkCall(args.text('tool'), toolArgs(args));
    },
    async run(args, step) {
      const given = toolArgs(args);
      const target = (each: unknown): unknown =>
        typeof each === 'string' ? withImages(each, step.project) : each;
      if (given.crop !== undefined) given.crop = target(given.crop);
      if (Array.isArray(given.masks)) given.masks = given.masks.map(target);
      const { text, data } = await step.send(args.text('tool'), given);
      step.give(text, args);
      if (args.text('tool') === 'tap') refuseIfWasDisabled(data);
    },
  },
];
