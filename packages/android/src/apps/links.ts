import type { AdbDevice } from '@thumbwright/adb';
import { badArgument, quote, ThumbwrightError } from '@thumbwright/core';
import type { PerformResult } from '@thumbwright/device';
import { outputOf, reportsFailure, summarizeFailure, withDelivery } from '../commands.ts';
import { readWindows } from '../screen.ts';
import { requireApp } from './inspect.ts';
import { WHOLE_INTENT } from './risky-intents.ts';
import { findUser } from './users.ts';

export interface Link {
  url: string;
  /** The package that has to take it. */
  app?: string;
  user?: string;
}

const START_TIMEOUT_MS = 30_000;
const CHOOSER = /\.(Resolver|Chooser)\w*Activity/;

export function checkUrl(url: string): void {
  // Android reads an older form of intent: too, whose target `linkPackages` would not see.
  // Intent.parseUriInternal: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/content/Intent.java;l=8229
  const whole = !/^intent:/i.test(url) || /#Intent;[^#]*$/.test(url);
  if (/^[a-z][\w+.-]*:\P{Cc}*$/iu.test(url) && whole) return;
  const hint = 'Give it with its scheme, such as https://example.com/a or myapp://item/7.';
  throw badArgument(`${quote(url, 80)} is not a link`, hint);
}

/** The packages that a link can reach. An empty list means any package. */
export function linkPackages({ url, app }: Link): string[] {
  if (app === undefined) return [];
  // What a whole intent names inside it overrides `app`.
  const inside = WHOLE_INTENT.test(url)
    ? url.matchAll(/(?:^android-app:\/\/|;package=|;component=)([^;/#]*)/gi)
    : [];
  return [app, ...Array.from(inside, ([, name = '']) => name)];
}

/** Waits for the activity that takes the link, and checks where it landed. */
export async function openLink(
  device: AdbDevice,
  link: Link,
  display: number,
  signal?: AbortSignal,
): Promise<PerformResult> {
  const { url, app } = link;
  const user = await withDelivery('not_sent', async () => {
    checkUrl(url);
    const id = await findUser(device, link.user, signal);
    if (app !== undefined) await requireApp(device, app, id, signal);
    return id;
  });
  const start = ['am', 'start', '-W', '--user', String(user), '--display', String(display)];
  const argv = [
    ...start,
    ...(app === undefined ? [] : ['-p', app]),
    // `am` reads a URL as a whole intent only when it is the last argument.
    // Intent.parseCommandArgs: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/core/java/android/content/Intent.java;l=8996
    ...(WHOLE_INTENT.test(url) ? [url] : ['-a', 'android.intent.action.VIEW', '-d', url]),
  ];
  const result = await device.shell(argv, { signal, timeoutMs: START_TIMEOUT_MS });
  const said = outputOf(result);
  const name = quote(url, 120);
  if (reportsFailure(result)) {
    const [cause, hint] = /unable to resolve|does not exist/.test(said)
      ? [
          `${app ? `nothing in ${app}` : 'no app'} takes ${name}`,
          'Check it against the schemes that inspect_app lists.',
        ]
      : [
          `${name} did not open: ${summarizeFailure(result)}`,
          'Check that the activity is exported, and that the user is running.',
        ];
    throw new ThumbwrightError('LAUNCH_FAILED', cause, hint, { delivery: 'not_sent' });
  }

  const [, taker, activity = ''] = /^Activity: ([\w.]+)\/([\w.$]+)/m.exec(said) ?? [];
  if (CHOOSER.test(activity)) {
    return { summary: `opened ${name}`, notes: ['several apps take it; tap one, or pass app'] };
  }
  const summary = `opened ${name}${taker ? ` in ${taker}/${activity}` : ''}`;
  const windows = await withDelivery('sent', () => readWindows(device, signal));
  const here = windows.find((window) => window.display === display);
  if (here?.locked) return { summary, notes: ['the device is locked'] };
  const elsewhere = windows.find((window) => window.app === taker);
  if (!taker || here?.app === taker || !elsewhere) return { summary };
  const cause = `${taker} is on display ${elsewhere.display}, not ${display}`;
  const hint = `Use it with display=${elsewhere.display}; it may not support other displays.`;
  return { summary, failure: new ThumbwrightError('LAUNCH_FAILED', cause, hint) };
}
