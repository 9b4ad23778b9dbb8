import { areaOf, decodeText, panesOf, type Rect, type WindowState } from '@thumbwright/core';
import { findCovers, showsKeyboard } from './covers.ts';
import { parseComponent, type Component, type WindowName } from './dump-text.ts';
import { parseDisplayContents, type DisplayContent } from './window-displays.ts';
import { parseWindowList, type ListedWindow } from './window-list.ts';

// An activity's own window is BASE_APPLICATION; plain APPLICATION is what a Dialog adds. See
// ActivityThread.handleResumeActivity:
// https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/app/ActivityThread.java#5536
const DIALOG_TYPE = /^APPLICATION(_\w*PANEL)?$|_DIALOG$|^SYSTEM_(ALERT|ERROR)$/;
const ERROR_TITLE = /^Application (Not Responding|Error)/;
const POPUP_TITLE = /^(PopupWindow|Pop-Up Window)/;

/** Reads `dumpsys window displays` and `dumpsys window windows`. Either may be empty. */
export function parseWindows(
  displaysDump: string | Uint8Array,
  windowsDump: string | Uint8Array,
): WindowState[] {
  const displaysText = decodeText(displaysDump);
  const windowsText = decodeText(windowsDump);
  const contents = parseDisplayContents(displaysText);
  const windows = parseWindowList(windowsText);
  const stated = /mTopFocusedDisplayId=(\d+)/.exec(windowsText + displaysText)?.[1];
  const topFocused = Number(stated ?? contents.find(({ focus }) => focus)?.id ?? 0);
  const ids = new Set([...contents.map(({ id }) => id), ...windows.map(({ display }) => display)]);
  return [...ids]
    .sort((a, b) => a - b)
    .map((id) => ({
      display: id,
      focused: id === topFocused,
      ...describeDisplay(
        contents.find((content) => content.id === id),
        windows.filter(({ display }) => display === id),
      ),
    }));
}

function describeDisplay(
  content: DisplayContent | undefined,
  windows: ListedWindow[],
): Omit<WindowState, 'display' | 'focused'> {
  // Only the top display has a focused window; on the others, take the one that would get it. See
  // DisplayContent.findFocusedWindowIfNeeded:
  // https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/services/core/java/com/android/server/wm/DisplayContent.java#3861
  const focus =
    windows.find(({ hash }) => hash === content?.focus?.hash) ??
    windows.find(({ visible, focusable }) => visible && focusable);
  const name = focus ?? content?.focus;
  const front =
    focus?.activity ??
    content?.activity ??
    parseComponent(name?.title ?? '') ??
    windows.find(({ visible, activity }) => visible && activity)?.activity;
  const app = ownerOf(name) ?? front?.packageName;
  const stack = {
    windows,
    focus,
    bounds: content?.bounds ?? largestContainer(windows),
    insets: content?.insets ?? [],
  };
  const dialog = focus
    ? focus.dimsBehind || DIALOG_TYPE.test(focus.type)
    : [ERROR_TITLE, POPUP_TITLE].some((title) => title.test(name?.title ?? ''));
  const panes = panesOf(
    windows
      .filter(({ type, visible, focusable }) => type === 'BASE_APPLICATION' && visible && focusable)
      .flatMap(({ frame }) => frame ?? []),
  );
  return {
    app,
    activity: front && shorten(front, app),
    dialog,
    ...(dialog && focus?.frame && { bounds: focus.frame }),
    keyboard: showsKeyboard(stack),
    secure: windows.some(({ visible, secure }) => visible && secure),
    locked: content?.locked ?? false,
    covers: findCovers(stack),
    ...(panes && { panes }),
  };
}

function ownerOf(window: WindowName | undefined): string | undefined {
  if (!window || window.owner) return window?.owner;
  if (/^(NotificationShade|StatusBar)$/.test(window.title)) return 'com.android.systemui';
  return ERROR_TITLE.test(window.title) ? 'android' : parseComponent(window.title)?.packageName;
}

function shorten({ packageName, className }: Component, app: string | undefined): string {
  const inApp = packageName === app && className.startsWith(`${app}.`);
  return inApp ? className.slice(packageName.length) : className;
}

function largestContainer(windows: ListedWindow[]): Rect | undefined {
  return windows
    .flatMap(({ container }) => (container && areaOf(container) > 0 ? [container] : []))
    .sort((a, b) => areaOf(b) - areaOf(a))[0];
}
