import type { Rect } from '@thumbwright/core';
import {
  parseComponent,
  parseRects,
  parseWindowName,
  type Component,
  type WindowName,
} from './dump-text.ts';

/** One entry of `dumpsys window windows`. */
export interface ListedWindow extends WindowName {
  display: number;
  /** The type as WindowManager.LayoutParams names it, without `TYPE_`. */
  type: string;
  activity?: Component;
  visible: boolean;
  focusable: boolean;
  touchable: boolean;
  secure: boolean;
  dimsBehind: boolean;
  frame?: Rect;
  /** Where the window takes touches, if it has set a touchable region. */
  region?: Rect[];
  /** The bounds of its task or, for a system window, of its display. */
  container?: Rect;
}

// Some builds print types and flags as numbers.
const TYPES: Record<string, string> = {
  1: 'BASE_APPLICATION',
  2: 'APPLICATION',
  1000: 'APPLICATION_PANEL',
  1002: 'APPLICATION_SUB_PANEL',
  1003: 'APPLICATION_ATTACHED_DIALOG',
  1005: 'APPLICATION_ABOVE_SUB_PANEL',
  2000: 'STATUS_BAR',
  2003: 'SYSTEM_ALERT',
  2008: 'SYSTEM_DIALOG',
  2009: 'KEYGUARD_DIALOG',
  2010: 'SYSTEM_ERROR',
  2011: 'INPUT_METHOD',
  2012: 'INPUT_METHOD_DIALOG',
  2019: 'NAVIGATION_BAR',
  2024: 'NAVIGATION_BAR_PANEL',
  2040: 'NOTIFICATION_SHADE',
};
const FLAGS = { DIM_BEHIND: 0x2, NOT_FOCUSABLE: 0x8, NOT_TOUCHABLE: 0x10, SECURE: 0x2000 };

/** Reads `dumpsys window windows`, topmost window first. */
export function parseWindowList(dump: string): ListedWindow[] {
  return dump
    .split(/^ *Window #\d+ /m)
    .slice(1)
    .flatMap((block) => {
      // Later sections repeat some windows in full.
      const [own = ''] = block.split(/^ *(?:#\d+ Window\{|mGlobalConfiguration=)/m, 1);
      return parseWindow(own) ?? [];
    });
}

function parseWindow(block: string): ListedWindow | undefined {
  const [heading = ''] = block.split('\n', 1);
  const name = parseWindowName(heading);
  if (!name) return undefined;
  // The title is the app's own text, so nothing is sought in it.
  const body = block.slice(heading.length);
  const field = (pattern: RegExp): string | undefined => pattern.exec(body)?.[1];

  // Bars repeat their attributes for each rotation; the first are the ones in force. See
  // `paramsForRotation` in WindowManager.LayoutParams.toString:
  // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/view/WindowManager.java#5996
  const flags = field(/\sfl=([^\r\n}]*)/) ?? '';
  const attributes = field(/mAttrs=(.*)/) ?? '';
  const type = field(/\bty=(\w+)/) ?? '';
  const frame = parseRects(field(/(?:^ *mFrame|Frames:.* frame)=(\S+)/m))[0];
  const region = field(/touchable region=SkRegion(.*)/);
  // SystemUI draws rounded corners and cutouts in overlay windows, which hide no control. See
  // ScreenDecorations.getWindowLayoutBaseParams:
  // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/packages/SystemUI/src/com/android/systemui/ScreenDecorations.java#918
  const ignoresTouches =
    / alpha=0\.0\b|\bif=.*(SPY|NO_INPUT_CHANNEL)/.test(attributes) ||
    body.includes('IS_ROUNDED_CORNERS_OVERLAY') ||
    name.title.startsWith('ScreenDecor');
  const window = {
    ...name,
    owner: field(/\bpackage=(?!null\b)([\w.]+)/) ?? name.owner,
    display: Number(field(/mDisplayId=(\d+)/) ?? 0),
    type: TYPES[type] ?? type,
    activity: parseComponent(field(/(?:mActivityRecord|mToken)=ActivityRecord\{(.*)/) ?? ''),
    visible: isVisible(body),
    // A picture-in-picture window never gets the keys, whatever its flags. See
    // WindowConfiguration.canReceiveKeys:
    // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/app/WindowConfiguration.java#828
    focusable: !hasFlag(flags, 'NOT_FOCUSABLE') && field(/ mWindowingMode=(\w+)/) !== 'pinned',
    touchable: !hasFlag(flags, 'NOT_TOUCHABLE') && !ignoresTouches,
    secure: hasFlag(flags, 'SECURE'),
    dimsBehind: hasFlag(flags, 'DIM_BEHIND'),
    frame,
    region: region === undefined ? undefined : parseRects(region),
    container: parseRects(field(/mBounds=Rect(\([^)]*\))/))[0],
  };
  if (window.type === 'INPUT_METHOD' && frame && !window.region) {
    // A keyboard's frame often spans the display, with the keys starting at its content inset. See
    // InputMethodService.onComputeInsets:
    // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/inputmethodservice/InputMethodService.java#2370
    const inset = parseRects(field(/mGivenContentInsets=(\S+)/))[0]?.top ?? 0;
    if (inset > 0) window.region = [{ ...frame, top: frame.top + inset }];
  }
  return window;
}

function hasFlag(flags: string, flag: keyof typeof FLAGS): boolean {
  const hex = /^(?:#|0x)?([0-9a-f]+)\b/.exec(flags)?.[1];
  if (hex === undefined) return flags.trim().split(/\s+/).includes(flag);
  return (Number.parseInt(hex, 16) & FLAGS[flag]) !== 0;
}

function isVisible(body: string): boolean {
  const stated = /\bisVisible=(true|false)/.exec(body)?.[1];
  if (stated) return stated === 'true';
  return /mViewVisibility=0x0\b/.test(body) && body.includes('mHasSurface=true');
}
