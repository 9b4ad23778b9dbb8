import { sleep, ThumbwrightError, type DeviceEvent } from '@thumbwright/core';
import { pickScene, POLL_MS } from '@thumbwright/perception';
import type { Hands, Outcome, Plan } from '../plan.ts';
import type { ActionOptions } from '../result.ts';

export interface LaunchOptions extends ActionOptions {
  /** Stop the app first, so that it starts afresh. */
  restart?: boolean;
}

const LAUNCH_TIMEOUT_MS = 8000;
/** An app that is moving between displays is still on the old one for a moment. */
const MOVE_GRACE_MS = 1500;
const CRASH_POLL_MS = 1000;
const PERMISSION_PROMPT = /\.(permissioncontroller|packageinstaller)$/;

export async function planLaunch(hands: Hands, app: string, options: LaunchOptions): Promise<Plan> {
  const { driver, perception, signal } = hands;
  const { display = 0, restart = false, timeoutMs = LAUNCH_TIMEOUT_MS } = options;
  await perception.screens.display(display, signal);
  return {
    display,
    send: async () => {
      const since = performance.now();
      const launched = await hands.input(() => driver.launch(app, { display, restart }, signal));
      // The driver tells of each event once, so those read here are kept for the reply.
      const events: DeviceEvent[] = [];
      const crashed = async (): Promise<boolean> => {
        const request = { since, suspect: true, app: launched.app };
        events.push(...((await driver.events?.(request, signal).catch(() => [])) ?? []));
        return events.some((event) => event.kind === 'crash' && event.app === launched.app);
      };
      const outcome = await awaitApp(hands, launched.app, { display, timeoutMs, crashed });
      return { ...outcome, app: launched.app, events };
    },
  };
}

/** Android starts an app on another display, or not at all, and still reports success. */
async function awaitApp(
  { perception, signal }: Hands,
  app: string,
  {
    display,
    timeoutMs,
    crashed,
  }: { display: number; timeoutMs: number; crashed: () => Promise<boolean> },
): Promise<Outcome> {
  const start = performance.now();
  let askedAt = 0;
  const failed = (cause: string, hint: string): Outcome => ({
    summary: `started ${app}`,
    failure: new ThumbwrightError('LAUNCH_FAILED', cause, hint),
  });
  for (;;) {
    const scenes = await perception.screens.scenes(signal);
    const { window } = pickScene(scenes, display);
    const waited = performance.now() - start;
    const summary = `launched ${app} on display ${display}`;
    if (window.app === app && !window.locked) return { summary };
    if (waited > Math.min(MOVE_GRACE_MS, timeoutMs)) {
      if (window.locked) return failed('the device is locked', 'Unlock it, then launch again.');
      if (PERMISSION_PROMPT.test(window.app ?? ''))
        return { summary, notes: ['a permission prompt is in front of it'] };
      const elsewhere = scenes.find((scene) => scene.window.app === app)?.display.id;
      if (elsewhere !== undefined) {
        const hint = `Use it with display=${elsewhere}; it may not support other displays.`;
        return failed(`${app} is on display ${elsewhere}, not ${display}`, hint);
      }
    }
    if (waited > Math.min(askedAt + CRASH_POLL_MS, timeoutMs)) {
      askedAt = waited;
      if (await crashed())
        return failed(`${app} crashed as it started`, 'Use read_logs for the whole trace.');
    }
    if (waited > timeoutMs) {
      const cause = `${window.app ?? 'no app'} is in front on display ${display}, not ${app}`;
      return failed(cause, 'Use read_logs to see why, or allow a longer timeout_ms.');
    }
    await sleep(POLL_MS, signal);
  }
}

export async function planStop(hands: Hands, app: string, options: ActionOptions): Promise<Plan> {
  const { driver, perception, signal } = hands;
  const scenes = await perception.screens.scenes(signal);
  const showing = scenes.find(({ window }) => window.app === app)?.display.id;
  return {
    display: pickScene(scenes, options.display ?? showing ?? 0).display.id,
    send: async () => ({ summary: `stopped ${await hands.input(() => driver.stop(app, signal))}` }),
  };
}
