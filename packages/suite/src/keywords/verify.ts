import { hasCode, quote, ThumbwrightError } from '@thumbwright/core';
import type { ElementState } from '../device.ts';
import { bad } from '../problems.ts';
import type { Arguments } from '../step/arguments.ts';
import { variableIn } from '../step/cells.ts';
import type { StepContext } from '../step/context.ts';
import { expectState } from '../step/presence.ts';
import type { Keyword } from './keyword.ts';

async function assertPresent(args: Arguments, step: StepContext): Promise<void> {
  const elements = args.locatorGroups(args.has('element') ? 'element' : 'elements');
  const timeoutMs = args.milliseconds(args.has('timeout_str') ? 'timeout_str' : 'timeout');
  // A locator that several of the elements share is tried once, after their own.
  const anyOne = elements.flat().filter((each, at, all) => all.lastIndexOf(each) === at);
  const groups = args.choice('rule') === 'any' ? [anyOne] : elements;
  try {
    await expectState(step, groups, { state: 'visible', display: args.display }, timeoutMs);
  } catch (error) {
    if (args.flag('fail') !== false || !hasCode(error, 'EXPECT_FAILED')) throw error;
    step.note(`${error.message}, which fail=false allows`);
  }
}

/** Every one of `a|b` has to be in the state, or "gone" would hold of a label that never was. */
function assertState(args: Arguments, step: StepContext, state: ElementState): Promise<void> {
  const timeoutMs = args.milliseconds('timeout');
  const { index, display } = args.numbers('index', 'display');
  if (index !== undefined && state === 'gone')
    throw bad('an index cannot name what is gone', 'Name its row, as in target:Beta >> Remove.');
  return expectState(step, args.locatorGroups('element'), { state, index, display }, timeoutMs);
}

export const VERIFY: Keyword[] = [
  {
    name: 'Assert Presence',
    signature: 'elements timeout_str=30 rule=any event_name? fail=true * display?',
    description: 'Wait for any or all of the elements in a|b|c.',
    run: assertPresent,
  },
  {
    name: 'Assert Visibility',
    signature: 'elements timeout_str=30 rule=any event_name? fail=true * display?',
    description: 'As Assert Presence: only what is on the screen ever counts.',
    run: assertPresent,
  },
  {
    name: 'Validate Screen',
    signature: 'elements timeout=30 rule=any event_name? * display?',
    // optics' verifier.py only returns false here. A run would then pass on a screen that never came.
    description: 'As Assert Presence. Unlike in optics, it fails; Assert Presence has fail=false.',
    run: assertPresent,
  },
  {
    name: 'Validate Element',
    signature: 'element timeout=10 rule=all event_name? * display?',
    description: 'Wait for an element.',
    run: assertPresent,
  },
  {
    name: 'Is Element',
    signature: 'element element_state timeout=10 event_name? * index? display?',
    description: 'Wait for an element to be visible, invisible, enabled or disabled.',
    run(args, step) {
      const state = args.choice('element_state');
      return assertState(args, step, state === 'invisible' ? 'gone' : state);
    },
  },
  {
    name: 'Wait For',
    signature: 'element state=visible timeout=10 * index? display?',
    description:
      "Thumbwright's own, which also knows gone, checked, unchecked, selected and focused.",
    run: (args, step) => assertState(args, step, args.choice('state')),
  },
  {
    name: 'Assert Equality',
    signature: 'output expression event_name?',
    description: 'Compare two texts, trimmed.',
    offDevice: true,
    check(args) {
      const [actual, expected] = [args.cell('output'), args.cell('expression')].map(variableIn);
      if (actual !== undefined && actual === expected)
        throw bad(`\${${actual}} is compared with itself`, 'Give the text that it should hold.');
    },
    run(args) {
      const [actual, expected] = [args.text('output').trim(), args.text('expression').trim()];
      if (actual + expected === '' && !args.isFixed('output') && !args.isFixed('expression')) {
        const hint = 'Check where they come from, or compare with literal:"".';
        throw bad('both variables are empty, so nothing was compared', hint);
      }
      if (actual === expected) return;
      const cause = `${quote(actual, 200)} is not ${quote(expected, 200)}`;
      throw new ThumbwrightError('EXPECT_FAILED', cause, 'Check the app and the expected text.');
    },
  },
];
