import type { Capabilities } from '@thumbwright/browser';
import { asError, ThumbwrightError } from '@thumbwright/core';
import type { WebDriverClient } from './client.ts';
import { isTrue } from './keep-data.ts';

const INSTALL_MS = 300_000;
/** A cloud's own name for an upload, such as `bs://…`. Its devices start without the app. */
const UPLOAD = /^(?!https?:)\w{2,}:/i;

/**
 * With noReset, UiAutomator2 ignores `app` when any build of it is installed, so the old build would
 * be tested. This installs the given one over it, which keeps the data, and starts it again.
 */
export async function upgradeApp(
  client: WebDriverClient,
  capabilities: Capabilities,
  signal?: AbortSignal,
): Promise<void> {
  const { 'appium:app': appPath, 'appium:automationName': driver } = capabilities;
  if (typeof appPath !== 'string' || !appPath.trim() || UPLOAD.test(appPath)) return;
  if (!/^uiautomator2$/i.test(String(driver))) return;
  const install = {
    appPath,
    replace: true,
    timeout: INSTALL_MS,
    allowTestPackages: isTrue(capabilities['appium:allowTestPackages']),
    grantPermissions: isTrue(capabilities['appium:autoGrantPermissions']),
  };
  const appId = client.granted.appPackage ?? capabilities['appium:appPackage'];
  try {
    await client.execute('mobile: installApp', [install], signal, INSTALL_MS);
    if (appId && isTrue(capabilities['appium:autoLaunch'] ?? true)) {
      await client.execute('mobile: activateApp', [{ appId }], signal);
    }
  } catch (thrown) {
    await client.close();
    if (signal?.aborted) throw thrown;
    throw new ThumbwrightError(
      'CONNECT_FAILED',
      `the app could not be installed over the one on the device and started: ${asError(thrown).message}`,
      'Set noReset to true to use the installed build, or fullReset to replace it and lose its data.',
    );
  }
}
