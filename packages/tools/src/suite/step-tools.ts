import { badArgument, quote } from '@thumbwright/core';
import { parseArgs, type Args, type Call, type Context } from '@thumbwright/runtime';
import { inspectApp } from '../apps/inspect.ts';
import { gamepad } from '../game/gamepad.ts';
import { gesture } from '../game/gesture.ts';
import { refuseUncheckedAudit } from './audit-steps.ts';

/** Keywords need these tools, whichever profiles are on. The policy applies to them as to any other. */
const ALWAYS_AVAILABLE = [gesture, gamepad, inspectApp];
const NOT_STEPS = /^(run_suite|run_keyword|start_session|end_session)$/;

/**
 * Finds the tool for a suite's step and checks its arguments. Throws for a call that a step may
 * not make.
 */
export function prepareStep(context: Context, name: string, args: Args): Call {
  if (NOT_STEPS.test(name) || args.device !== undefined) {
    const cause = `a step cannot run suites, open sessions or name a device (${quote(name, 40)})`;
    throw badArgument(cause, 'Name devices when you start the run.');
  }
  const tool = ALWAYS_AVAILABLE.find((each) => each.name === name);
  const call = tool ? { tool, args: parseArgs(tool, args) } : context.prepare(name, args);
  refuseUncheckedAudit(call);
  return call;
}
