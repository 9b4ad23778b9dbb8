import {
  parseHubUrl,
  readCapabilities,
  type Capabilities,
  type OpenOptions,
} from '@thumbwright/browser';
import { isRecord, ThumbwrightError, type Driver } from '@thumbwright/core';
import { checkAllowed, RIG_HINT } from './allowed-capabilities.ts';
import { AppiumDriver } from './appium-driver.ts';
import { tuneSettings } from './appium-settings.ts';
import { WebDriverClient } from './client.ts';
import { isResetUnspecified, withDataKept } from './keep-data.ts';
import { openBrowser } from './selenium.ts';
import { upgradeApp } from './upgrade-app.ts';

const LOCAL_APPIUM = 'http://127.0.0.1:4723';
const STANDARD =
  /^(browser(Name|Version)|platformName|acceptInsecureCerts|pageLoadStrategy|proxy|setWindowRect|timeouts|strictFileInteractability|unhandledPromptBehavior|webSocketUrl)$/;
const DEFAULTS = {
  platformName: 'Android',
  // Appium's own 60 s would end the session while the model thinks.
  'appium:newCommandTimeout': 900,
};

/** An Android app on an Appium server or hub, or with `browserName` a phone's browser. */
export async function openAppium(options: Omit<OpenOptions, 'browser'> = {}): Promise<Driver> {
  const { url, checkUrl, signal } = options;
  const hub = parseHubUrl({ url: url?.trim() || LOCAL_APPIUM, checkUrl }, ['http', 'https']) as URL;
  const { page, rest } = readCapabilities('appium', options);
  const capabilities: Capabilities = { ...DEFAULTS, ...prefixed(rest) };
  const platform = String(capabilities.platformName).toLowerCase();
  if (platform === 'android') capabilities['appium:automationName'] ??= 'UiAutomator2';
  if (checkUrl) checkAllowed(capabilities, RIG_HINT);
  if (capabilities.browserName) {
    const pointer = page.pointer ?? 'touch';
    return openBrowser(hub, { page: { ...page, pointer }, rest: capabilities }, options);
  }
  if (/^(ios|tvos|mac|windows)$/.test(platform)) {
    const cause = `only Android apps are driven through Appium, and the platform is ${platform}`;
    throw new ThumbwrightError(
      'UNSUPPORTED',
      cause,
      'Use Android, or give browserName for a page.',
    );
  }
  const client = await WebDriverClient.open(hub, withDataKept(capabilities), options);
  if (isResetUnspecified(capabilities)) await upgradeApp(client, capabilities, signal);
  await tuneSettings(client, capabilities, signal);
  return new AppiumDriver(client, page.id, !checkUrl);
}

/** People write Appium's capabilities with its prefix, without it, or under `appium:options`. */
function prefixed(given: Capabilities): Capabilities {
  const isGroup = ([name, value]: [string, unknown]): boolean =>
    /^(appium:)*options$/.test(name) && isRecord(value);
  const all = Object.entries(given).filter(([, value]) => value !== null && value !== undefined);
  const grouped = all
    .filter(isGroup)
    .flatMap(([, group]) => Object.entries(prefixed(group as Capabilities)));
  return Object.fromEntries(
    [...all.filter((entry) => !isGroup(entry)), ...grouped].map(([written, value]) => {
      const name = written.replace(/^appium:/, '');
      // YAML reads the version 14 as a number, which Appium refuses.
      const text = name === 'platformVersion' && typeof value === 'number' ? String(value) : value;
      return [STANDARD.test(name) || name.includes(':') ? name : `appium:${name}`, text];
    }),
  );
}
