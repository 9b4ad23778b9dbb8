// A hub runs what its capabilities name (a browser's binary, a driver, a log file, an app), and it
// may be on the same machine. There are too many of those to list, so this lists the others.
import { isHarmlessArgument, type Capabilities } from '@thumbwright/browser';
import { isRecord, quote, ThumbwrightError } from '@thumbwright/core';

const PLAIN = new Set(
  `browserName browserVersion platformName acceptInsecureCerts pageLoadStrategy se:name
  se:screenResolution se:timeZone`.split(/\s+/),
);
const APPIUM = new Set(
  `automationName deviceName platformName platformVersion udid appPackage appActivity appWaitPackage
  appWaitActivity appWaitDuration appWaitForLaunch noReset fullReset autoLaunch forceAppLaunch
  shouldTerminateApp dontStopAppOnReset autoGrantPermissions newCommandTimeout language locale
  orientation disableWindowAnimation hideKeyboard`
    .split(/\s+/)
    .map((name) => `appium:${name}`),
);
/** Only the cloud of that name reads these. */
const CLOUD = /^(bstack|sauce|lt|tb):options$/i;
const BROWSER_OPTIONS = /^(goog:chrome|ms:edge|moz:firefox)Options$/;
const UPLOADED_APP = /^((bs|lt|tb):\/\/\w+|storage:(filename=)?\w[\w.-]*)$/;
/** Hubs put these into command lines and paths. */
const WORD = /^(?!-|.*\.\.)[\w .,:*$/-]*$/;

const isWord = (value: unknown): boolean =>
  typeof value === 'string' ? WORD.test(value) : typeof value !== 'object';

function isHarmless(name: string, value: unknown): boolean {
  if (name === 'browserName' || name === 'browserVersion')
    return isWord(value) && !/\//.test(String(value));
  if (PLAIN.has(name) || APPIUM.has(name)) return isWord(value);
  if (name === 'appium:app') return typeof value === 'string' && UPLOADED_APP.test(value);
  if (name === 'timeouts' || CLOUD.test(name)) return true;
  if (!BROWSER_OPTIONS.test(name) || !isRecord(value)) return false;
  return Object.entries(value).every(([option, given]) =>
    option === 'args'
      ? Array.isArray(given) && given.every(isHarmlessArgument)
      : option === 'mobileEmulation',
  );
}

/** Throws unless every capability is known to name no program, file or other host. */
export function checkAllowed(capabilities: Capabilities, hint: string): void {
  const [name] = Object.entries(capabilities).find((entry) => !isHarmless(...entry)) ?? [];
  if (name === undefined) return;
  const cause = `the capability ${quote(name, 60)}, as given, is not one of those known to name no program or file`;
  throw new ThumbwrightError('POLICY_DENIED', cause, hint);
}

export const RIG_HINT = "Leave it out, or ask the operator to make it one of the hub's defaults.";
