// Unless told otherwise, Appium and chromedriver both run `pm clear` on the app that they open.
import type { Capabilities } from '@thumbwright/browser';
import { isRecord } from '@thumbwright/core';

const CHROMIUM_OPTIONS = /^(goog:chrome|ms:edge)Options$/;

export const isTrue = (value: unknown): boolean => /^true$/i.test(String(value));

/** The capability in any of Appium's spellings. A Grid passes them on as they are. */
function given(capabilities: Capabilities, name: string): unknown {
  const grouped = capabilities['appium:options'];
  const inGroup = isRecord(grouped) ? (grouped[name] ?? grouped[`appium:${name}`]) : undefined;
  return inGroup ?? capabilities[`appium:${name}`];
}

/** Whether the caller has said nothing about resets. */
export function isResetUnspecified(capabilities: Capabilities): boolean {
  const asked = ['fullReset', 'enforceAppInstall'].some((name) =>
    isTrue(given(capabilities, name)),
  );
  return !asked && given(capabilities, 'noReset') === undefined;
}

/** Adds what keeps a phone's data, wherever the caller has not asked for a reset. */
export function withDataKept(asked: Capabilities): Capabilities {
  const capabilities = withoutNulls(asked);
  for (const [name, options] of Object.entries(capabilities)) {
    if (CHROMIUM_OPTIONS.test(name) && isRecord(options) && options.androidPackage) {
      capabilities[name] = { androidKeepAppDataDir: true, ...options };
    }
  }
  const onAndroid = /^android$/i.test(String(capabilities.platformName));
  if (!onAndroid && !Object.keys(capabilities).some((name) => name.startsWith('appium:'))) {
    return capabilities;
  }
  if (isResetUnspecified(capabilities)) {
    capabilities['appium:noReset'] = true;
    // With noReset, Appium would leave an app that is running as it is, even in the background.
    const restarts = !isTrue(given(capabilities, 'dontStopAppOnReset'));
    if (restarts && (given(capabilities, 'appPackage') ?? given(capabilities, 'app'))) {
      capabilities['appium:forceAppLaunch'] ??= true;
    }
  }
  // Appium hands a browser to chromedriver, and does not tell it of noReset.
  if (onAndroid && capabilities.browserName && isTrue(given(capabilities, 'noReset'))) {
    const options = capabilities['appium:chromeOptions'];
    capabilities['appium:chromeOptions'] = {
      androidKeepAppDataDir: true,
      ...(isRecord(options) && options),
    };
  }
  return capabilities;
}

/** A null means "not set", and must not take the place of a default. */
function withoutNulls(group: Capabilities): Capabilities {
  return Object.fromEntries(
    Object.entries(group)
      .filter(([, value]) => value !== null)
      .map(([name, value]) => [name, isRecord(value) ? withoutNulls(value) : value]),
  );
}
