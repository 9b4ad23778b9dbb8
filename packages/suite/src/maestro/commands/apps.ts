import { hasCode, quote, ThumbwrightError } from '@thumbwright/core';
import * as z from 'zod';
import { flag, text, whole } from '../fields.ts';
import { defineCommand, type CommandType, type FlowStep } from '../types.ts';
import { extrasOf, launchArguments } from './launch-arguments.ts';
import { LINKS } from './links.ts';
import { noteEach, recordChange } from './notes.ts';
import { applyPermissions, permissions, setAllIfPossible } from './permissions.ts';

const PACKAGE = /^[a-zA-Z]\w*(\.[a-zA-Z]\w*)+$/;
/** As long as a look-up waits, since a debug build on an emulator can be that slow to start. */
const LAUNCH_TIMEOUT_MS = 17_000;

const appId = text.optional();

/** Tools also take loose names such as `notes`, which could stand for another app than is meant. */
async function packageOf(named: string | undefined, step: FlowStep): Promise<string> {
  const app = (await step.appId(named)).trim();
  if (step.device.browser || PACKAGE.test(app)) return app;
  const hint = /^https?:/i.test(app)
    ? 'A flow for a web page needs a browser, such as --driver playwright.'
    : 'Give the exact name as appId, such as com.example.app, and check any variable in it.';
  throw new ThumbwrightError('UNKNOWN_APP', `${quote(app, 120)} is not a package name`, hint);
}

/** Flows tidy up apps that a device may not have, so only a launch fails for a missing app. */
async function unlessMissing(step: FlowStep, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!hasCode(error, 'UNKNOWN_APP')) throw error;
    step.warn(`nothing was done: ${error.message}`);
  }
}

async function clear(app: string, step: FlowStep): Promise<void> {
  noteEach(step, await step.device.system.clearApp(app));
  recordChange(step);
}

const launchApp = defineCommand({
  name: 'launchApp',
  shorthand: 'appId',
  args: z.strictObject({
    appId,
    url: appId,
    clearState: flag.nullish(),
    clearKeychain: flag.nullish(),
    stopApp: flag.nullish(),
    permissions: permissions.nullish(),
    arguments: launchArguments.nullish(),
    display: whole.optional(),
  }),
  async run(args, step) {
    const { device } = step;
    const app = await packageOf(args.appId ?? args.url, step);
    const extras = args.arguments ? extrasOf(args.arguments) : undefined;
    // Restarting a page empties its cookies and storage.
    const restart = device.browser ? Boolean(args.clearState) : (args.stopApp ?? true);
    // Clearing revokes permissions, so it comes before they are set, and not with the launch.
    if (args.clearState && !device.browser) await clear(app, step);
    if (args.permissions) await applyPermissions(app, args.permissions, step);
    else await setAllIfPossible(app, 'allow', step);

    const { error, ...result } = await device.act({
      tool: 'launch_app',
      app,
      restart,
      extras,
      display: args.display,
      timeout_ms: LAUNCH_TIMEOUT_MS,
    });
    // An app may start and show no window. What must be on screen is for the flow to assert.
    const onlyUnseen =
      hasCode(error, 'LAUNCH_FAILED') &&
      result.app !== undefined &&
      !result.events?.some(({ kind }) => kind === 'crash');
    if (onlyUnseen) step.warn(`${app} was started, but ${error.message}`);
    noteEach(step, result.notes);
    step.record({ ...result, error: onlyUnseen ? undefined : error });
  },
});

const stopApp = defineCommand({
  name: 'stopApp',
  shorthand: 'appId',
  args: z.strictObject({ appId }),
  run: (args, step) =>
    unlessMissing(step, async () =>
      step.send({ tool: 'stop_app', app: await packageOf(args.appId, step) }),
    ),
});

const killApp = defineCommand({
  name: 'killApp',
  shorthand: 'appId',
  args: z.strictObject({ appId }),
  run: (args, step) =>
    unlessMissing(step, async () => {
      recordChange(step, await step.device.system.killApp(await packageOf(args.appId, step)));
    }),
});

const clearState = defineCommand({
  name: 'clearState',
  shorthand: 'appId',
  args: z.strictObject({ appId }),
  async run(args, step) {
    // A variable that is not set must not leave the old data in place and pass.
    const app = await packageOf(args.appId, step);
    if (step.device.browser) {
      await step.send({ tool: 'launch_app', app, restart: true });
      return;
    }
    await unlessMissing(step, async () => {
      await clear(app, step);
      await setAllIfPossible(app, 'unset', step);
    });
  },
});

const clearKeychain = defineCommand({
  name: 'clearKeychain',
  args: z.strictObject({}),
  offDevice: true,
  run: (_args, step) => Promise.resolve(step.note('nothing was done: only iOS has a keychain')),
});

const setPermissions = defineCommand({
  name: 'setPermissions',
  args: z.strictObject({ appId, url: appId, permissions }),
  async run(args, step) {
    const app = await packageOf(args.appId ?? args.url, step);
    await unlessMissing(step, () => applyPermissions(app, args.permissions, step));
  },
});

export const APPS: CommandType[] = [
  launchApp,
  stopApp,
  killApp,
  clearState,
  clearKeychain,
  setPermissions,
  ...LINKS,
];
