import { parseJson, parseTarget } from '@thumbwright/core';
import { ActionError, type ActionOptions, type ActionResult } from '@thumbwright/device';
import * as z from 'zod';
import type { Report } from './report.ts';
import type { ArgsOf, DeviceContext, DeviceTool, HostTool, Shape, Tool } from './tool.ts';

const HOUR_MS = 3_600_000;

/** A malformed target throws its own error, which says more than a schema's would. */
export const target = z.string().refine((text) => Boolean(parseTarget(text)));
export const whole = (least: number, most: number): z.ZodInt => z.int().min(least).max(most);
export const flag = z.boolean().optional();
export const nth = whole(1, 10_000).optional();
export const timeoutMs = whole(0, HOUR_MS).optional();
export const lengthMs = whole(0, 60_000).optional();

/** Offered as text, since schemas stay flat. An object is taken too. */
export const jsonObject = z.preprocess(
  (value) => (typeof value === 'object' ? JSON.stringify(value) : value),
  z
    .string()
    .transform((text) => parseJson(text) ?? text)
    .pipe(z.looseObject({})),
);

// These appear in every schema, so the instructions explain them and the schemas do not.
export const DEVICE_ARG = { device: z.string().min(1).optional() };
const DEVICE_ARGS = { ...DEVICE_ARG, display: whole(0, 2 ** 31).optional() };
export const ACTION_ARGS = {
  expect: target.optional(),
  expect_absent: target.optional(),
  timeout_ms: timeoutMs,
  reply: z.enum(['diff', 'full', 'none']).optional(),
};

type DeviceArgs = typeof DEVICE_ARGS;
type ActionArgs = typeof ACTION_ARGS & DeviceArgs;
type Own<T, S> = Omit<T, 'args' | 'onDevice'> & { args: S };

export function hostTool<S extends Shape>(tool: HostTool<S>): Tool {
  return tool;
}

/** For a tool that works on the device as a whole. */
export function deviceTool<S extends Shape>(
  tool: Own<DeviceTool<S & typeof DEVICE_ARG>, S>,
): DeviceTool {
  return { ...tool, onDevice: true, args: { ...tool.args, ...DEVICE_ARG } };
}

export function displayTool<S extends Shape>(tool: Own<DeviceTool<S & DeviceArgs>, S>): DeviceTool {
  return { ...tool, onDevice: true, args: { ...tool.args, ...DEVICE_ARGS } };
}

interface Action<S extends Shape> extends Omit<
  Own<DeviceTool<S & ActionArgs>, S>,
  'run' | 'effect'
> {
  act(
    args: ArgsOf<S & ActionArgs>,
    options: ActionOptions,
    context: DeviceContext,
  ): Promise<ActionResult>;
}

export function actionTool<S extends Shape>(tool: Action<S>): DeviceTool {
  const run = async (args: ArgsOf<S & ActionArgs>, context: DeviceContext): Promise<Report> => {
    const { display, expect, expect_absent, timeout_ms, reply } = args as ArgsOf<ActionArgs>;
    const { signal, onSend } = context;
    const readBack = reply === undefined ? undefined : reply !== 'none';
    const options = {
      display,
      expect,
      expectAbsent: expect_absent,
      timeoutMs: timeout_ms,
      readBack,
    };
    const report = (action: ActionResult): Report => ({
      action,
      display: action.display,
      views: action.screen && [
        { screen: action.screen, show: reply === 'full' || action.restarted ? 'full' : 'diff' },
      ],
    });
    try {
      return report(await tool.act(args, { ...options, signal, onSend }, context));
    } catch (error) {
      if (!(error instanceof ActionError)) throw error;
      return { ...report(error.result), error };
    }
  };
  const args = { ...tool.args, ...ACTION_ARGS, ...DEVICE_ARGS };
  return { ...tool, effect: 'input', onDevice: true, isAction: true, args, run };
}
