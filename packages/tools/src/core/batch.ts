import {
  ACTION_ARGS,
  displayTool,
  type Args,
  type Call,
  type DeviceContext,
} from '@thumbwright/runtime';
import { prepareSteps, StepLog, steps } from '../steps.ts';

export const batch = displayTool({
  name: 'batch',
  description:
    'Run several tools in order. All are checked first; it stops at the first failure. Replies with a line each and one diff.',
  effect: 'input',
  args: {
    steps: steps.min(1).describe('Each is a tool and its arguments: {"tool":"tap","target":"OK"}'),
    ...ACTION_ARGS,
  },
  // Each step is traced by itself, with its secrets masked.
  traced: (args) => ({ ...args, steps: args.steps.length }),
  async run({ expect, expect_absent, timeout_ms, reply = 'diff', display, ...args }, context) {
    const calls = prepareSteps(args.steps, display, context);
    if (expect !== undefined) addExpectation(calls, { expect, timeout_ms }, context);
    if (expect_absent !== undefined) addExpectation(calls, { expect_absent, timeout_ms }, context);
    const log = new StepLog(calls.length);
    for (const call of calls) {
      if (!log.add(call, await context.run(call))) break;
    }
    return log.report(reply, context);
  },
});

/** Adds the batch's expectation to its last action, which can tell whether it held beforehand, or else as a wait. */
function addExpectation(calls: Call[], expectation: Args, context: DeviceContext): void {
  const last = calls.at(-1);
  const given = Object.entries(expectation).filter(([, value]) => value !== undefined);
  if (
    last?.tool.onDevice &&
    last.tool.isAction &&
    given.every(([name]) => last.args[name] === undefined)
  ) {
    Object.assign(last.args, Object.fromEntries(given));
    return;
  }
  const { expect, expect_absent, timeout_ms } = expectation;
  const until =
    expect === undefined ? { target: expect_absent, state: 'gone' } : { target: expect };
  const wait = { tool: 'wait_for', ...until, timeout_ms };
  calls.push(...prepareSteps([wait], last?.args.display as number | undefined, context));
}
