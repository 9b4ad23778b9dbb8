import type { AdbDevice } from '@thumbwright/adb';
import {
  hasCode,
  quote,
  ThumbwrightError,
  type Display,
  type WindowState,
} from '@thumbwright/core';
import { parseDisplays, parseSurfaceFlingerDisplays, parseWindows } from '@thumbwright/display';
import { runReadOnly } from './commands.ts';
import { readJoined } from './joined-commands.ts';

export const DISPLAY_COMMAND = ['dumpsys', 'display'];
const WINDOW_COMMANDS = [
  ['dumpsys', 'window', 'displays'],
  ['dumpsys', 'window', 'windows'],
];
/** The commands whose output `screenStateOf` reads. */
export const SCREEN_COMMANDS = [DISPLAY_COMMAND, ...WINDOW_COMMANDS];

export interface ScreenState extends WindowManagerState {
  displays: Display[];
}

export async function readScreenState(
  device: AdbDevice,
  signal?: AbortSignal,
): Promise<ScreenState> {
  return screenStateOf(device, await readJoined(device, SCREEN_COMMANDS, { signal }), signal);
}

export async function screenStateOf(
  device: AdbDevice,
  [display, ...windows]: Buffer[],
  signal?: AbortSignal,
): Promise<ScreenState> {
  return { displays: await displaysOf(device, display, signal), ...windowManagerOf(windows) };
}

export async function readDisplays(device: AdbDevice, signal?: AbortSignal): Promise<Display[]> {
  // Alone, it is not worth the processes that would compress it.
  const { stdout, stderr } = await runReadOnly(device, DISPLAY_COMMAND, { signal });
  return displaysOf(device, stdout.length > 0 ? stdout : stderr, signal);
}

/** For a read that nothing waits for, where bytes count for more than time. */
export async function readDisplaysPacked(
  device: AdbDevice,
  signal?: AbortSignal,
): Promise<Display[]> {
  const [text] = await readJoined(device, [DISPLAY_COMMAND], { signal });
  return displaysOf(device, text, signal);
}

export async function displaysOf(
  device: AdbDevice,
  text: Buffer | undefined,
  signal?: AbortSignal,
): Promise<Display[]> {
  const dump = text?.toString() ?? '';
  const displays = parseDisplays(dump);
  if (displays.length === 0) throw unreadable('displays', dump);
  if (!displays.some(({ virtual }) => virtual)) return displays;
  try {
    const ids = await runReadOnly(device, ['dumpsys', 'SurfaceFlinger', '--display-id'], {
      signal,
    });
    return parseDisplays(dump, parseSurfaceFlingerDisplays(ids.stdout));
  } catch (error) {
    // Only the capture of a virtual display depends on this.
    if (hasCode(error, 'TOO_LARGE')) return displays;
    throw error;
  }
}

/** The rotation that the user has locked, and the other one that an app holds display 0 at. */
export interface OverruledRotation {
  locked: number;
  shown: number;
}

interface WindowManagerState {
  states: WindowState[];
  /** The displays whose top activity has yet to show its window. */
  arriving: number[];
  overruled?: OverruledRotation;
}

export async function readWindows(device: AdbDevice, signal?: AbortSignal): Promise<WindowState[]> {
  return windowManagerOf(await readJoined(device, WINDOW_COMMANDS, { signal })).states;
}

export async function isLocked(device: AdbDevice, signal?: AbortSignal): Promise<boolean> {
  return (await readWindows(device, signal)).some(({ locked }) => locked);
}

function windowManagerOf([displays, windows]: Buffer[]): WindowManagerState {
  const dump = displays?.toString() ?? '';
  const states = parseWindows(dump, windows ?? '');
  if (states.length === 0) throw unreadable('windows', dump);
  const blocks = dump.split(/^ *Display: mDisplayId=/m);
  const blockOf = (display: number): string =>
    blocks.find((block) => Number.parseInt(block, 10) === display) ?? '';
  const arriving = states
    .filter(({ display, focused, locked }) => focused && !locked && lacksWindow(blockOf(display)))
    .map(({ display }) => display);
  return { states, arriving, overruled: overruledRotation(blockOf(0)) };
}

/** No window has the focus from the start of an activity until it has one of its own. */
function lacksWindow(display: string): boolean {
  return (
    display.includes('mCurrentFocus=null') &&
    /mFocusedApp=.*ActivityRecord/.test(display) &&
    !display.includes('mAwake=false')
  );
}

function overruledRotation(display: string): OverruledRotation | undefined {
  const degrees = /USER_ROTATION_LOCKED mUserRotation=ROTATION_(\d+)/.exec(display)?.[1];
  const turns = /\bmRotation=(\d) mDeferredRotationPauseCount/.exec(display)?.[1];
  if (degrees === undefined || turns === undefined) return undefined;
  const [locked, shown] = [Number(degrees) / 90, Number(turns)];
  return locked === shown ? undefined : { locked, shown };
}

function unreadable(what: string, dump: string): ThumbwrightError {
  return new ThumbwrightError(
    'COMMAND_FAILED',
    `dumpsys lists no ${what}; it says ${quote(dump.trim(), 120)}`,
    'Check that the device has finished booting, then retry.',
  );
}
