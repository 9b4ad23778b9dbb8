import { badArgument, hasCode, quote, ThumbwrightError } from '@thumbwright/core';
import { prepareCall, type Args, type Call, type Context } from '@thumbwright/runtime';
import { appData } from '../apps/data.ts';
import { inspectApp } from '../apps/inspect.ts';
import { installApp } from '../apps/install.ts';
import { openLink, sendBroadcast } from '../apps/intents.ts';
import { clearApp, setPermission } from '../apps/manage.ts';
import { auditLayout } from '../audit/audit-layout.ts';
import { compareScreenshot } from '../audit/compare-screenshot.ts';
import { configureDevice } from '../device/configure.ts';
import { emulator } from '../device/emulator/tool.ts';
import { files } from '../files/index.ts';
import { gamepad } from '../game/gamepad.ts';
import { gesture } from '../game/gesture.ts';
import { refuseUncheckedAudit } from './audit-steps.ts';

/** Keywords need these tools, whichever profiles are on. The policy applies to them as to any other. */
const ALWAYS_AVAILABLE = [gesture, gamepad, inspectApp];
/** An export writes steps with these, so they too need no profile, except on a rig, whose tokens grant profiles. */
const EXPORTED = [
  installApp,
  clearApp,
  appData,
  setPermission,
  openLink,
  sendBroadcast,
  configureDevice,
  emulator,
  auditLayout,
  compareScreenshot,
  ...files.tools.filter(({ name }) => name === 'push_file'),
];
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
  const call = findCall(context, name, args);
  refuseUncheckedAudit(call);
  return call;
}

/** Throws UNKNOWN_TOOL unless a step could call this tool. */
export function requireStepTool(context: Context, name: string): void {
  try {
    findCall(context, name, {});
  } catch (error) {
    // Any other error is about the arguments, so the tool is there.
    if (hasCode(error, 'UNKNOWN_TOOL')) throw error;
  }
}

/** With `--approval model` the gate says to repeat a call with `confirm`, which a run does not take. */
export function withStepHint(error: ThumbwrightError, { session }: Context): ThumbwrightError {
  if (error.code !== 'APPROVAL_NEEDED') return error;
  const where = session.policy.remote
    ? "the rig's operator to approve it in the console"
    : 'the user to run `thumbwright approve`';
  const instead = `A step takes no confirm, so ask ${where}, then repeat the run.`;
  const hint = error.hint.replace(/^[^.]*confirm=true\./, instead);
  return new ThumbwrightError(error.code, error.message, hint, error);
}

function findCall(context: Context, name: string, args: Args): Call {
  try {
    return context.prepare(name, args);
  } catch (error) {
    const offered = [...ALWAYS_AVAILABLE, ...(context.session.policy.remote ? [] : EXPORTED)];
    const tool = offered.find((each) => each.name === name);
    if (!tool || !hasCode(error, 'UNKNOWN_TOOL')) throw error;
    return prepareCall(tool, args);
  }
}
