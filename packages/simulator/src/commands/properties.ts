import { fail, illegalArgument, lines, service, type Command } from '../shell/command.ts';
import type { Phone } from '../system/phone.ts';
import { KEYBOARD_APP } from '../system/window.ts';
import { adbProperties } from './connectivity.ts';

export const PRODUCT = { name: 'thumbwright_sim', model: 'Thumbwright Simulator', device: 'sim' };

const RELEASES = ['11', '12', '12', '13', '14', '15', '16'];

function propertiesOf({ api, serial, main, faults }: Phone): Map<string, string> {
  const release = RELEASES[api - 30] ?? '';
  const { name, model, device } = PRODUCT;
  return new Map([
    ['persist.sys.boot.reason.history', 'reboot,1700000000\ncold,1690000000'],
    ['persist.sys.locale', 'en-US'],
    ['persist.sys.timezone', 'UTC'],
    ['ro.build.characteristics', 'default'],
    ['ro.build.fingerprint', `thumbwright/${name}/${device}:${release}/SIM1/1:user/release-keys`],
    ['ro.build.type', 'user'],
    ['ro.build.version.release', release],
    ['ro.build.version.sdk', String(api)],
    ['ro.product.brand', 'thumbwright'],
    ['ro.product.cpu.abi', 'arm64-v8a'],
    ['ro.product.cpu.abilist', 'arm64-v8a'],
    ['ro.product.device', device],
    ['ro.product.manufacturer', 'Thumbwright'],
    ['ro.product.model', model],
    ['ro.product.name', name],
    ['ro.serialno', serial],
    ['ro.sf.lcd_density', String(main.panel.density)],
    ['sys.boot_completed', faults.booting ? '' : '1'],
  ]);
}

export const getprop: Command = ([name, fallback = ''], { phone, out }) => {
  const properties = new Map([...propertiesOf(phone), ...adbProperties(phone)]);
  if (name !== undefined) out(`${properties.get(name) ?? fallback}\n`);
  else out(lines([...properties].map(([key, value]) => `[${key}]: [${value}]`)));
  return 0;
};

function write(key: string, value: string, { preferences, conditions }: Phone): number {
  const { animationScales, scalesInForce } = conditions.state;
  const global = /^global (.*)/.exec(key)?.[1] ?? '';
  if (key === 'system font_scale') conditions.recreating(() => (preferences.fontScale = value));
  else if (Object.hasOwn(animationScales, global)) {
    animationScales[global] = value;
    if (value !== 'null') scalesInForce[global] = Number(value);
  } else throw illegalArgument(`The simulator cannot change ${key}`);
  return 0;
}

export const settings = service({
  put: ([table, name, value = ''], { phone }) => write(`${table} ${name}`, value, phone),
  delete: ([table, name], { phone }) => write(`${table} ${name}`, 'null', phone),
  get([table, name], { phone, out }) {
    const { rotation, rotationLocked } = phone.main.settings;
    const { network, state } = phone.conditions;
    const scale = table === 'global' ? state.animationScales[name ?? ''] : undefined;
    const values: Record<string, string | number> = {
      'system accelerometer_rotation': rotationLocked ? 0 : 1,
      'system font_scale': phone.preferences.fontScale,
      'system user_rotation': rotation,
      'secure android_id': phone.packages.androidId,
      'secure long_press_timeout': 400,
      'secure default_input_method': `${KEYBOARD_APP.packageName}/.LatinIME`,
      'global adb_enabled': 1,
      'global adb_wifi_enabled': Number(network.adbLink === 'tls'),
      'global airplane_mode_on': Number(network.state.airplaneMode),
      'global wifi_on': network.state.wifi,
    };
    out(`${values[`${table} ${name}`] ?? scale ?? 'null'}\n`);
    return 0;
  },
});

export const uimode = service({
  night([mode], { phone, out, err }) {
    const { preferences, faults } = phone;
    if (mode !== undefined && !/^(yes|no|auto|custom(_schedule|_bedtime)?)$/.test(mode)) {
      return fail(err, 255, "Error: mode must be 'yes', 'no', or 'auto'");
    }
    if (mode && !faults.nightModeLocked)
      phone.conditions.recreating(() => (preferences.night = mode));
    out(`Night mode: ${preferences.night}\n`);
    return 0;
  },
});

/** It is always day here, so a schedule comes to light mode. */
export const uimodeDump = ({ preferences: { night } }: Phone): string[] => [
  'Current UI Mode Service state:',
  '  mDockState=0 mLastBroadcastState=0',
  ` mWaitForDeviceInactive=false mComputedNightMode=${night === 'yes'} customStart=22:00 customEnd06:00`,
];
