// The SuiteDevice that suites run on. Every method goes through the runtime, so the lease, the
// policy and the trace apply to it.
import { asError, throwIfAborted, ThumbwrightError, type Size } from '@thumbwright/core';
import {
  actionLine,
  type Args,
  type Context,
  type DeviceContext,
  type HealRequest,
  type Report,
} from '@thumbwright/runtime';
import type { ActionResult, SuiteDevice } from '@thumbwright/suite';
import { elementJson } from '@thumbwright/ui-tree';
import * as z from 'zod';
import { askMasked } from './ask.ts';
import type { AuditSteps } from './audit-steps.ts';
import { maskedScreenshot, maskedTree } from './captures.ts';
import { prepareAction } from './flow-actions.ts';
import { comparePicture, recordUntil, takePicture, waitUntilStill } from './pictures.ts';
import { saveSettings } from './settings.ts';
import { prepareStep, withStepHint } from './step-tools.ts';
import { systemControl } from './system-control.ts';

/** How long a cancelled run waits for its device, to lift what it holds. */
const LET_GO_MS = 2000;
const text = z.string().optional();
const REPAIR_STEPS = z.array(
  z.object({
    tool: z.string(),
    display: z.number().optional(),
    target: text,
    from: text,
    direction: text,
    until: text,
    key: text,
  }),
);

/** Rejects if the device does not answer. With no name, it opens the session's device. */
export async function openSuiteDevice(
  context: Context,
  audits: AuditSteps,
  named?: string,
): Promise<SuiteDevice> {
  const driver = await context.onDevice(
    { name: 'measure_display', effect: 'read', device: named },
    async (inner) => {
      await displaySize(inner);
      return inner.device.driver;
    },
  );
  const { id } = driver;

  /** Never rejects: a failure is in the report. */
  async function runTool(
    name: string,
    args: Args,
    heal: HealRequest = false,
    prepare = prepareStep,
  ): Promise<Report> {
    try {
      throwIfAborted(context.signal);
      const call = prepare(context, name, args);
      if (call.tool.onDevice || name === 'emulator') call.args.device = id;
      const report = await audits.run(call, (checked) => context.run(checked, { heal }));
      return { ...report, error: report.error && withStepHint(report.error, context) };
    } catch (thrown) {
      return { error: asError(thrown) };
    }
  }
  async function runOrThrow(name: string, args: Args): Promise<Report> {
    const report = await runTool(name, args);
    if (report.error) throw report.error;
    return report;
  }
  /** `name` and `args` are what the trace shows. */
  const read = <T>(
    name: string,
    args: Args,
    work: (inner: DeviceContext) => Promise<T>,
  ): Promise<T> => context.onDevice({ name, effect: 'read', device: id, args }, work);

  return {
    id,
    browser: driver.scripts?.translate !== undefined,
    act: async ({ tool, ...args }, heal) =>
      resultOf(await runTool(tool, args, heal, prepareAction)),
    async callTool(tool, args) {
      const report = await runTool(tool, args);
      const { action, lines = [] } = report;
      return {
        ...resultOf(report),
        text: [...(action ? [actionLine(action)] : []), ...lines].join('\n'),
      };
    },
    async elements({ target, pixels, ...args }) {
      const source = pixels ? 'pixels' : undefined;
      const { views = [] } = await runOrThrow('observe', { ...args, find: target, source });
      return views.flatMap(({ screen }) =>
        screen.elements.map((each) => ({
          ...elementJson(each),
          nearbyLabel: each.nearbyLabel,
          nodeText: each.nodeText,
          words: each.drawn?.matched,
        })),
      );
    },
    async waitFor(target, state, timeoutMs, display) {
      await runOrThrow('wait_for', { target, state, timeout_ms: timeoutMs, display });
    },
    async appVersion(app) {
      const version = (await runOrThrow('inspect_app', { app })).data?.versionName;
      return typeof version === 'string' ? version : '';
    },
    displaySize: (display) =>
      read('measure_display', { display }, (inner) => displaySize(inner, display)),
    screenshot: (display, size) =>
      read('take_picture', { size, display }, (inner) => maskedScreenshot(inner, display, size)),
    takePicture: (area) => read('take_picture', { ...area }, (inner) => takePicture(inner, area)),
    comparePicture: (reference, area) =>
      read('compare_picture', { ...area }, (inner) => comparePicture(inner, reference, area)),
    waitUntilStill: (timeoutMs, display) =>
      read('wait_until_still', { display }, (inner) => waitUntilStill(inner, timeoutMs, display)),
    recordUntil(stop, display) {
      const operation = { name: 'record_video', effect: 'read', onlyWatches: true } as const;
      return context.onDevice({ ...operation, device: id, args: { display } }, (inner) =>
        recordUntil(inner, stop, display),
      );
    },
    pageSource: (display) =>
      read('read_source', { display }, (inner) => maskedTree(inner, display)),
    ask: (question, display) =>
      read('ask', { question, display }, (inner) => askMasked(inner, question, display)),
    executeScript(script, args) {
      // A script can reach any app, which an empty list says.
      const operation = { name: 'execute_script', effect: 'change', apps: () => [] } as const;
      return context.onDevice({ ...operation, device: id, args: { script, args } }, (inner) =>
        executeScript(inner, script, args),
      );
    },
    takeErrors: (thorough) =>
      read('read_errors', {}, ({ device, signal }) => device.takeErrors({ thorough, signal })),
    takeCrashes: (app, since) =>
      read(
        'read_crashes',
        { app },
        async ({ signal }) =>
          (await driver.apps.events?.({ app, since, suspect: true }, signal)) ?? [],
      ),
    async readLog(app, spanMs, lines) {
      const since = `${Math.ceil(spanMs)}ms`;
      // The reply's first line counts the others.
      return (await runOrThrow('read_logs', { app, since, lines })).lines?.slice(1) ?? [];
    },
    async releaseAll() {
      const signal = context.signal.aborted ? AbortSignal.timeout(LET_GO_MS) : undefined;
      const operation = { name: 'let_go', effect: 'local', device: id, signal } as const;
      await context.onDevice(operation, ({ device }) => device.releaseAll());
    },
    system: systemControl(context, id),
    saveSettings: () => saveSettings(context, id),
  };
}

function resultOf({ action, error, healing, data, notes = action?.notes }: Report): ActionResult {
  const { verdict, element, point, matches, events, plainText, app } = action ?? {};
  const result = { error, verdict, element, point, matches, events, plainText, app, notes };
  // The summary of a repair that did not work is in `data`.
  const summary = healing?.heal_summary ?? data?.heal_summary;
  if (typeof summary !== 'string') return result;
  return {
    ...result,
    repair: { summary, steps: healing && REPAIR_STEPS.parse(healing.suggested_steps) },
  };
}

async function displaySize({ device, signal }: DeviceContext, display = 0): Promise<Size> {
  const found = (await device.displays({ signal })).find(({ id }) => id === display);
  if (found) return found;
  const cause = `there is no display ${display}`;
  throw new ThumbwrightError('UNKNOWN_DISPLAY', cause, 'See list_devices.');
}

async function executeScript(
  { device: { driver }, signal }: DeviceContext,
  script: string,
  args: unknown[],
): Promise<unknown> {
  if (driver.scripts) return driver.scripts.execute(script, args, signal);
  const cause = `scripts need a browser or Appium, and this device is driven by ${driver.backend}`;
  throw new ThumbwrightError('UNSUPPORTED', cause, 'Use keywords, or --driver appium.');
}
