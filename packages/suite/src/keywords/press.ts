import { hasCode, messageOf } from '@thumbwright/core';
import type { Arguments } from '../step/arguments.ts';
import type { StepContext } from '../step/context.ts';
import { isInconclusive } from '../step/presence.ts';
import { act, tapElement } from '../step/targets.ts';
import { AREA, type Keyword } from './keyword.ts';
import { scrollTo } from './move.ts';

/** Each press is an action of its own, since a quick pair would be a double tap. */
async function repeat(args: Arguments, press: () => Promise<unknown>): Promise<void> {
  for (let left = args.number('repeat', 1); left > 0; left--) await press();
}

function press(args: Arguments, step: StepContext): Promise<void> {
  return repeat(args, () => tapElement(step, args));
}

function pressPoint(args: Arguments, step: StepContext, target: string): Promise<void> {
  return repeat(args, () => step.send({ tool: 'tap', target, display: args.display }));
}

export const PRESS: Keyword[] = [
  {
    name: 'Press Element',
    signature: `element repeat=1 offset_x=0 offset_y=0 index? ${AREA} event_name? * display?`,
    description: 'Tap an element, or some pixels off its centre.',
    run: press,
  },
  {
    name: 'Press Checkbox',
    signature: `element ${AREA} event_name? index? * display?`,
    description: 'Tap a checkbox.',
    run: press,
  },
  {
    name: 'Press Radio Button',
    signature: `element ${AREA} event_name? index? * display?`,
    description: 'Tap a radio button.',
    run: press,
  },
  {
    name: 'Press By Percentage',
    signature: 'percent_x percent_y repeat=1 event_name? * display?',
    description: 'Tap a point, in percent of the display.',
    run: (args, step) =>
      pressPoint(args, step, `${args.number('percent_x')}%,${args.number('percent_y')}%`),
  },
  {
    name: 'Press By Coordinates',
    signature: 'coor_x coor_y repeat=1 event_name? * display?',
    description: 'Tap a point, in pixels.',
    run: (args, step) =>
      pressPoint(args, step, `px:${args.number('coor_x')},${args.number('coor_y')}`),
  },
  {
    name: 'Detect And Press',
    signature: 'element timeout=30 event_name? * index? display?',
    description: 'Tap an element if it appears, and go on if it does not.',
    async run(args, step) {
      try {
        await tapElement(step, args, { timeoutMs: args.milliseconds('timeout'), optional: true });
      } catch (error) {
        if (isInconclusive(error)) step.note(`${messageOf(error)}, so nothing was pressed`);
        else if (hasCode(error, 'NOT_FOUND'))
          step.note('it did not appear, so nothing was pressed');
        else throw error;
      }
    },
  },
  {
    name: 'Select Dropdown Option',
    signature: 'element option timeout=30 event_name? * index? option_index? display?',
    description: "Open a list, scroll to an option and tap it. option_index is the option's index.",
    async run(args, step) {
      await press(args, step);
      const target = args.locators('option');
      await scrollTo(step, target, 'up', args);
      const options = { index: args.numbers('option_index').option_index, optional: true };
      await act(step, { tool: 'tap', display: args.display }, { target }, options);
    },
  },
  {
    name: 'Press Keycode',
    signature: 'keycode event_name? * display?',
    description: 'Press a key by its Android code or name.',
    run: (args, step) =>
      step.send({ tool: 'press_key', key: args.text('keycode'), display: args.display }),
  },
];
