import { quote, ThumbwrightError, type DeviceEntry } from '@thumbwright/core';

const RECONNECT = 'Replug it or run "adb reconnect offline"; over Wi-Fi, connect to it again.';
const ALLOW = 'Unlock it and accept the "Allow USB debugging?" prompt.';
const REBOOT = 'Reboot it into Android.';
const REMEDIES: Record<string, string> = {
  offline: RECONNECT,
  unauthorized: ALLOW,
  authorizing: `Wait a moment. If it stays so: ${ALLOW}`,
  connecting: 'Wait a moment, and check that it is on the same network.',
  'no permissions': 'Add a udev rule for it, join the plugdev group, then replug it.',
  detached: 'Run "adb attach".',
  bootloader: REBOOT,
  recovery: REBOOT,
  rescue: REBOOT,
  sideload: REBOOT,
};

// A serial may hold spaces, and the long list may put only one space before the state. See
// append_transport: https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/transport.cpp
const STATES = ['device', 'host', 'unknown', ...Object.keys(REMEDIES)].join('|');
const TABBED = /^(.+?)\t(no permissions|\S+)/;
const SPACED = new RegExp(`^(.*?[^ ]) +(${STATES})(?=$|;| +\\(| +\\w+:| +\\d+-[\\d.]+| +\\d+X)`);
const UNKNOWN_STATE = /^(\S+) +(\S+)/;

/** Reads the short and the long form of adb's device list. */
export function parseDevices(list: string): DeviceEntry[] {
  return list.split('\n').flatMap((raw) => {
    const line = raw.trimEnd();
    const [, id, state] = TABBED.exec(line) ?? SPACED.exec(line) ?? UNKNOWN_STATE.exec(line) ?? [];
    if (!id || !state) return [];
    const model = / model:(\S+)/.exec(line)?.[1]?.replaceAll('_', ' ');
    const remedy = state === 'device' ? undefined : (REMEDIES[state] ?? RECONNECT);
    return [{ id, state, ...(model && { model }), ...(remedy && { remedy }) }];
  });
}

/** The error for a FAIL from the server. */
export function refusalError(text: string, serial: string | undefined): ThumbwrightError {
  const device = serial === undefined ? 'the device' : `device ${quote(serial, 80)}`;
  // The reason may quote the serial, which could hold any of the words below.
  const reason = serial ? text.replace(`'${serial}'`, '') : text;
  if (/unauthorized|still authorizing/.test(reason)) {
    return new ThumbwrightError('DEVICE_UNAUTHORIZED', `${device} is not authorized`, ALLOW);
  }
  if (/insufficient permissions|no permissions/.test(reason)) {
    const hint = REMEDIES['no permissions'] ?? RECONNECT;
    return new ThumbwrightError('DEVICE_UNAUTHORIZED', `this user may not open ${device}`, hint);
  }
  if (/offline|still connecting/.test(reason)) {
    return new ThumbwrightError('DEVICE_OFFLINE', `${device} is offline`, RECONNECT);
  }
  if (/not found|no devices/.test(reason)) {
    const hint = 'Attach it, or list the devices and choose another.';
    return new ThumbwrightError('NO_DEVICE', `${device} is not attached`, hint);
  }
  if (reason.includes('more than one')) {
    const hint = 'Unplug one, or connect to it over Wi-Fi.';
    return new ThumbwrightError('SEVERAL_DEVICES', `several share the serial of ${device}`, hint);
  }
  if (reason === 'closed') {
    const hint = 'Check that it is attached and runs Android 7 or later, then retry.';
    return new ThumbwrightError('CONNECTION_LOST', `${device} closed the connection`, hint);
  }
  const cause = `adb refused the request: ${quote(text, 200)}`;
  return new ThumbwrightError('COMMAND_FAILED', cause, 'Check the device with "adb devices".');
}
