import { badArgument, pollUntil, ThumbwrightError, type Display } from '@thumbwright/core';
import type { Android } from '../android.ts';
import { findPackage } from '../packages.ts';
import { isLocked, readDisplays } from '../screen.ts';
import type { SettingChanges } from './changes.ts';
import type { Changed, ConditionContext, Outcome } from './condition.ts';
import { appInFront } from './app-in-front.ts';
import { checkHasAppLanguages, language, parseLanguage } from './language.ts';
import { forgetLeftInPlace } from './left-in-place.ts';
import { gpsWithoutProviders, parseLocation, sendFix, setLocation } from './location.ts';
import { goOffline, goOnline } from './network.ts';
import { killAndRestore } from './process-death.ts';
import {
  animationScales,
  darkMode,
  density,
  fontScale,
  rotation,
  screen,
  shade,
} from './settings.ts';

export interface Configuration {
  /** The display that `rotation` and `density` change, and whose app is the default `app`. */
  display: Display;
  wake?: boolean;
  rotation?: 'auto' | 'portrait' | 'landscape' | '0' | '90' | '180' | '270';
  darkMode?: boolean;
  fontScale?: number;
  /** In dpi. */
  density?: number;
  animations?: boolean;
  /** A language tag for `app`, or `default`. */
  language?: string;
  /** `latitude,longitude`, in degrees. */
  location?: string;
  network?: boolean;
  /** Kills `app` in the background, and returns to it. */
  processDeath?: boolean;
  /** Whether the notification shade is open. */
  shade?: boolean;
  app?: string;
  /** Called with the app's package before anything is done to it. It may throw. */
  checkApp?: (app: string) => void;
  keep?: boolean;
}

const FOLLOW_MS = 1200;
const UNDO_MS = 10_000;
/** Half of what the narrowest phone has. Below it the system's own screens stop working. */
const LEAST_WIDTH_DP = 160;

/** Yields each change once it has been read back, so that a failure does not hide those before it. */
export async function* configure(
  android: Android,
  serial: string,
  changes: SettingChanges,
  wanted: Configuration,
  signal?: AbortSignal,
): AsyncGenerator<Outcome> {
  const context = contextFor(android, serial, changes, wanted, signal);
  const { set } = context;
  const { display } = wanted;
  const { api } = await android.driver(serial).describe(signal);
  const tag = wanted.language === undefined ? undefined : parseLanguage(wanted.language);
  const point = wanted.location === undefined ? undefined : parseLocation(wanted.location);
  if (tag !== undefined) checkHasAppLanguages(api);
  const gps = point && api < 31 ? gpsWithoutProviders(android.adb, serial) : undefined;
  if (wanted.density !== undefined) checkDensity(wanted.density, display);

  if (wanted.wake !== undefined) yield await setAwake(wanted.wake, context);
  if (wanted.shade === false) yield await set(shade, 'closed');
  // An app that is refused, or not there, stops the call before the rest is changed.
  if (wanted.app !== undefined || tag !== undefined || wanted.processDeath) await context.app();
  if (wanted.processDeath || wanted.shade) await checkInUse(wanted.wake ?? display.on, context);
  if (wanted.network !== undefined) yield await (wanted.network ? goOnline : goOffline)(context);
  if (point && gps) yield await sendFix(point, gps, signal);
  else if (point) yield* setLocation(point, context);
  if (wanted.animations !== undefined) yield await setAnimations(wanted.animations, context);
  if (wanted.darkMode !== undefined) yield await set(darkMode, wanted.darkMode ? 'yes' : 'no');
  if (wanted.fontScale !== undefined) yield await set(fontScale, String(wanted.fontScale));
  if (wanted.density !== undefined) yield await setDensity(wanted.density, display, context);
  if (tag !== undefined) yield await set(language(await context.app()), tag);
  if (wanted.rotation !== undefined) yield await rotate(wanted.rotation, display, api, context);
  if (wanted.processDeath) yield await killAndRestore(context);
  if (wanted.shade) yield await set(shade, 'open');
}

function contextFor(
  android: Android,
  serial: string,
  changes: SettingChanges,
  wanted: Configuration,
  signal?: AbortSignal,
): ConditionContext {
  const device = android.adb.device(serial);
  const findApp = async (): Promise<string> => {
    const found = await (wanted.app === undefined
      ? appInFront(device, wanted.display.id, signal)
      : findPackage(device, wanted.app, signal));
    wanted.checkApp?.(found);
    return found;
  };
  let app: Promise<string> | undefined;
  return {
    device,
    signal,
    keep: wanted.keep,
    app: () => (app ??= findApp()),
    async set(setting, value, keep = wanted.keep) {
      const changed = await changes.set(serial, setting, value, { keep, signal });
      if (keep) await forgetLeftInPlace(android, serial, setting);
      return changed;
    },
    async undo(group) {
      const undone = await changes.reset(serial, UNDO_MS, (setting) => setting.group === group);
      const failure = undone.find(({ error }) => error)?.error;
      if (failure) throw failure;
      return undone;
    },
  };
}

/** Waking also gets past a lock screen that needs only a swipe. */
async function setAwake(
  wake: boolean,
  { device, signal, set }: ConditionContext,
): Promise<Outcome> {
  const changed = await set(screen, wake ? 'on' : 'off');
  const isOpen = async (): Promise<boolean> => !(await isLocked(device, signal));
  if (!wake || (await isOpen())) return changed;
  await device.shell(['wm', 'dismiss-keyguard'], { signal });
  if (await pollUntil(isOpen, FOLLOW_MS, signal)) return changed;
  return { ...changed, note: 'the device is still locked; unlock it by hand' };
}

/** An app cannot come back behind a lock screen, and the shade shares that screen's window. */
async function checkInUse(on: boolean, { device, signal }: ConditionContext): Promise<void> {
  if (on && !(await isLocked(device, signal))) return;
  const cause = on ? 'the device is locked' : 'the display is off';
  throw new ThumbwrightError('COMMAND_FAILED', cause, 'Set wake to true as well.');
}

async function setAnimations(on: boolean, { set }: ConditionContext): Promise<Outcome> {
  const parts: Changed[] = [];
  for (const scale of animationScales) parts.push(await set(scale, on ? '1.0' : '0.0'));
  const summarize = (values: string[]): string => [...new Set(values)].join('/');
  const temporary = parts.some(({ backTo }) => backTo !== undefined);
  return {
    name: 'animation',
    from: summarize(parts.map(({ from }) => from)),
    to: on ? 'on' : 'off',
    backTo: temporary ? summarize(parts.map(({ backTo, to }) => backTo ?? to)) : undefined,
  };
}

function checkDensity(dpi: number, { id, width, height, density: now }: Display): void {
  const most = Math.max(now, Math.floor((Math.min(width, height) * 160) / LEAST_WIDTH_DP));
  if (Number.isInteger(dpi) && dpi >= 72 && dpi <= most) return;
  throw badArgument(
    `display ${id} cannot work at ${dpi} dpi`,
    `Give a density from 72 to ${most}.`,
  );
}

async function setDensity(
  dpi: number,
  { id }: Display,
  context: ConditionContext,
): Promise<Outcome> {
  const changed = await context.set(density(id), String(dpi));
  if (await displayBecomes(id, (now) => now.density === dpi, context)) return changed;
  return { ...changed, note: `display ${id} does not report the new density yet` };
}

async function rotate(
  wanted: string,
  display: Display,
  api: number,
  context: ConditionContext,
): Promise<Outcome> {
  const setting = rotation(display.id, api);
  if (wanted === 'auto') return context.set(setting, 'free');
  const turns = turnsFor(wanted, display);
  const changed = await context.set(setting, `lock ${turns}`);
  if (await displayBecomes(display.id, (now) => now.rotation === turns, context)) return changed;
  const note = 'the display has not turned; the app in front may allow only one orientation';
  return { ...changed, note };
}

/** A tablet or a television may be wide at zero turns. */
function turnsFor(wanted: string, { width, height, rotation: turns }: Display): number {
  if (/^\d/.test(wanted)) return Number(wanted) / 90;
  const wideAtZero = turns % 2 === 0 ? width > height : height > width;
  return wideAtZero === (wanted === 'landscape') ? 0 : 1;
}

/** A display follows its settings a moment later. */
function displayBecomes(
  id: number,
  holds: (display: Display) => boolean,
  { device, signal }: ConditionContext,
): Promise<boolean> {
  const check = async (): Promise<boolean> =>
    (await readDisplays(device, signal)).some((display) => display.id === id && holds(display));
  return pollUntil(check, FOLLOW_MS, signal);
}
