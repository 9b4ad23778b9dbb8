import {
  asError,
  parseExtra,
  POLL_MS,
  sleep,
  throwIfAborted,
  ThumbwrightError,
  unsupported,
  type DeviceEvent,
  type Driver,
  type HandOverRequest,
  type WindowState,
} from '@thumbwright/core';
import { pickState } from '../read/display-state.ts';
import { rememberLaunch } from '../refs/memory.ts';
import { crashedAtStart } from './events.ts';
import type { ActionContext, Outcome, Plan } from './plan.ts';
import type { ActionOptions } from './result.ts';

export interface LaunchOptions extends ActionOptions {
  /** Stop the app first, so that it starts afresh. */
  restart?: boolean;
  /** Delete the app's data first, which also revokes its runtime permissions. */
  clear?: boolean;
  /**
   * For its intent. Each is `key=text`, or `key:type=value` with int, long, float or bool. An app that
   * is running gets them in a new activity, which replaces its back stack.
   */
  extras?: readonly string[];
}

const LAUNCH_TIMEOUT_MS = 8000;
/** An app that is moving between displays is still on the old one for a moment. */
const MOVE_GRACE_MS = 1500;
/** A check for a crash or a hand-over takes several commands, so not every poll makes one. */
const CHECK_EVERY_MS = 1000;
const PERMISSION_PROMPT = /\.(permissioncontroller|packageinstaller)$/;

interface Launch extends Omit<HandOverRequest, 'front' | 'frontChanged'> {
  /** The window that was in front before the launch. */
  before: WindowState;
  timeoutMs: number;
}

/** Refuses a malformed extra before any data is deleted, and what the driver would pass over in silence. */
export function checkLaunch({ apps, backend }: Driver, { clear, extras }: LaunchOptions): void {
  extras?.forEach(parseExtra);
  if (apps.takesClearAndExtras || !(clear || extras?.length)) return;
  const cause = `${clear ? 'clear needs' : 'extras need'} a device on adb, and this one is driven by ${backend}`;
  const hint = clear
    ? "Leave it out: restart empties a page's cookies and storage, and Appium resets an app by its capabilities."
    : 'Leave them out, or use the android driver.';
  throw unsupported(cause, hint);
}

export async function planLaunch(
  context: ActionContext,
  app: string,
  options: LaunchOptions,
): Promise<Plan> {
  const { driver, perception, signal } = context;
  const { display = 0, restart = false, clear, extras, timeoutMs = LAUNCH_TIMEOUT_MS } = options;
  checkLaunch(driver, options);
  const before = pickState(await perception.screens.states(signal), display).window;
  return {
    display,
    send: async () => {
      const since = performance.now();
      const launched = await context.input(() =>
        driver.apps.launch(app, { display, restart, clear, extras }, signal),
      );
      if (launched.at) rememberLaunch(perception.memory, { app: launched.app, at: launched.at });
      // The driver reports each event once, so those read here are kept for the result.
      const events: DeviceEvent[] = [];
      const launch = { app: launched.app, launchedAt: launched.at, display, since, before };
      const outcome = await awaitApp(context, { ...launch, timeoutMs }, events);
      const notes = [...(launched.notes ?? []), ...(outcome.notes ?? [])];
      if (launched.survived) notes.push('it was not restarted, as Android would not stop it');
      const restarted = (restart || clear === true) && !launched.survived && !outcome.failure;
      const summary = clear
        ? outcome.summary.replace(launched.app, '$& with its data cleared')
        : outcome.summary;
      return { ...outcome, summary, app: launched.app, events, notes, restarted };
    },
  };
}

/**
 * Waits for the app to come to the front. Android can start it on another display, or not at all,
 * and still report success. See ActivityTaskSupervisor.handleNonResizableTaskIfNeeded:
 * https://cs.android.com/android/platform/superproject/main/+/main:frameworks/base/services/core/java/com/android/server/wm/ActivityTaskSupervisor.java
 */
async function awaitApp(
  { driver, perception, signal }: ActionContext,
  { app, launchedAt, display, since, before, timeoutMs }: Launch,
  events: DeviceEvent[],
): Promise<Outcome> {
  const start = performance.now();
  const summary = `launched ${app} on display ${display}`;
  let askedAt = 0;
  let lastFront = frontOf(before);
  let frontChanged = false;
  let notes: string[] = [];
  const failed = (cause: string, hint: string): Outcome => ({
    summary: `started ${app}`,
    notes,
    failure: new ThumbwrightError('LAUNCH_FAILED', cause, hint),
  });
  const crashed = async (): Promise<boolean> => {
    const request = { since, suspect: true, app };
    events.push(...((await driver.apps.events?.(request, signal).catch(() => [])) ?? []));
    return events.some((event) => event.kind === 'crash' && event.app === app);
  };
  const handedOver = async ({ app: front, locked }: WindowState): Promise<boolean> => {
    if (front === undefined || locked || PERMISSION_PROMPT.test(front)) return false;
    try {
      const request = { app, launchedAt, front, display, since, frontChanged };
      return (await driver.apps.handedOver?.(request, signal)) ?? false;
    } catch (thrown) {
      throwIfAborted(signal);
      const { code, message } = asError(thrown);
      notes = [`not checked whether ${app} opened ${front}: ${code}: ${message}`];
      return false;
    }
  };
  for (;;) {
    const states = await perception.screens.states(signal);
    const { window, arriving } = pickState(states, display);
    const waited = performance.now() - start;
    if (window.app === app && !window.locked && !arriving) return { summary };
    if (waited > Math.min(MOVE_GRACE_MS, timeoutMs)) {
      if (window.locked) return failed('the device is locked', 'Unlock it, then launch again.');
      if (PERMISSION_PROMPT.test(window.app ?? ''))
        return { summary, notes: ['a permission prompt is in front of it'] };
      const elsewhere = states.find(
        (state) => state.window.app === app && state.display.id !== display,
      )?.display.id;
      if (elsewhere !== undefined) {
        const hint = `Use it with display=${elsewhere}; it may not support other displays.`;
        return failed(`${app} is on display ${elsewhere}, not ${display}`, hint);
      }
    }
    const justChanged = window.app !== undefined && !arriving && frontOf(window) !== lastFront;
    if (justChanged) lastFront = frontOf(window);
    frontChanged ||= justChanged;
    if (justChanged || waited > Math.min(askedAt + CHECK_EVERY_MS, timeoutMs)) {
      askedAt = waited;
      const opened = window.app !== app && !arriving && (await handedOver(window));
      // The crash check comes second, since an app may open another and then crash.
      if (await crashed())
        return { summary: `started ${app}`, notes, failure: crashedAtStart(app) };
      if (opened) return { summary: `${summary}; it opened ${lastFront}, which is in front` };
    }
    if (waited > timeoutMs) {
      const cause = arriving
        ? `no window has come on display ${display} in ${timeoutMs} ms`
        : `${window.app ?? 'no app'} is in front on display ${display}, not ${app}`;
      return failed(cause, 'Use read_logs to see why, or allow a longer timeout_ms.');
    }
    await sleep(POLL_MS, signal);
  }
}

function frontOf({ app = '', activity }: WindowState): string {
  return activity === undefined ? app : `${app}/${activity}`;
}

export async function planStop(
  context: ActionContext,
  app: string,
  options: ActionOptions,
): Promise<Plan> {
  const { driver, perception, signal } = context;
  const states = await perception.screens.states(signal);
  const showing = states.find(({ window }) => window.app === app)?.display.id;
  return {
    display: pickState(states, options.display ?? showing ?? 0).display.id,
    send: async () => ({
      summary: `stopped ${await context.input(() => driver.apps.stop(app, signal))}`,
    }),
  };
}
