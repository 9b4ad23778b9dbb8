import { rectOf, type Rect } from '@thumbwright/core';
import {
  parseComponent,
  parseRects,
  parseWindowName,
  type Component,
  type WindowName,
} from './dump-text.ts';

/** An area that the system claims from apps. */
export interface Inset {
  /** The type of the window that causes it, or `TAPPABLE` for the parts of bars that take taps. */
  type: string;
  frame: Rect;
  visible: boolean;
}

/** One display of `dumpsys window displays`. */
export interface DisplayContent {
  id: number;
  bounds?: Rect;
  focus?: WindowName;
  activity?: Component;
  locked: boolean;
  insets: Inset[];
}

// Android 14 renamed the inset types from `ITYPE_…` to those of WindowInsets.Type. See
// InsetsSource.dump:
// https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/view/InsetsSource.java#621
const INSET_TYPES: Record<string, string> = {
  ITYPE_STATUS_BAR: 'STATUS_BAR',
  statusBars: 'STATUS_BAR',
  ITYPE_NAVIGATION_BAR: 'NAVIGATION_BAR',
  navigationBars: 'NAVIGATION_BAR',
  ITYPE_IME: 'INPUT_METHOD',
  ime: 'INPUT_METHOD',
  ITYPE_TOP_TAPPABLE_ELEMENT: 'TAPPABLE',
  ITYPE_BOTTOM_TAPPABLE_ELEMENT: 'TAPPABLE',
  tappableElement: 'TAPPABLE',
};

export function parseDisplayContents(dump: string): DisplayContent[] {
  return dump
    .split(/^ *Display: mDisplayId=(?=\d)/m)
    .slice(1)
    .map((block) => {
      const size = /\bcur=(\d+)x(\d+)/.exec(block);
      return {
        id: Number.parseInt(block, 10),
        bounds: size ? rectOf({ width: Number(size[1]), height: Number(size[2]) }) : undefined,
        focus: parseWindowName(/mCurrentFocus=(.*)/.exec(block)?.[1] ?? ''),
        activity: parseComponent(/mFocusedApp=(.*)/.exec(block)?.[1] ?? ''),
        locked: isLocked(block),
        insets: parseInsets(block),
      };
    });
}

function isLocked(block: string): boolean {
  const stated =
    /isKeyguardShowing=(\w+)/.exec(block) ?? /m(?:Dreaming|Showing)Lockscreen=(\w+)/.exec(block);
  return stated?.[1] === 'true';
}

function parseInsets(block: string): Inset[] {
  const lines = block.matchAll(/^ *InsetsSource .*?type=(\w+) frame=(\S+).* visible=(\w+)/gm);
  return Array.from(lines).flatMap(([, name = '', rect, visible]) => {
    const type = INSET_TYPES[name];
    const [frame] = parseRects(rect);
    return type && frame ? [{ type, frame, visible: visible === 'true' }] : [];
  });
}
