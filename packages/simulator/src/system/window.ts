import type { App, Page } from '../apps/app.ts';
import type { Rect } from '../ui/rect.ts';
import type { LayoutNode } from '../ui/view.ts';
import type { Task } from './task.ts';

export type WindowType =
  | 'BASE_APPLICATION'
  | 'APPLICATION'
  | 'APPLICATION_STARTING'
  | 'APPLICATION_PANEL'
  | 'SYSTEM_ALERT'
  | 'INPUT_METHOD'
  | 'STATUS_BAR'
  | 'NOTIFICATION_SHADE'
  | 'NAVIGATION_BAR'
  | 'SCREENSHOT';

export interface Owner {
  packageName: string;
  uid: number;
  pid: number;
}

/** A window as it is at one moment. */
export interface Window {
  title: string;
  type: WindowType;
  owner: Owner;
  /** The part that is drawn and takes touches. */
  frame: Rect;
  visible: boolean;
  focusable: boolean;
  root: LayoutNode;
  /** `id` tells two instances of one activity apart. */
  activity?: { app: Pick<App, 'packageName' | 'activity' | 'label'>; taskId: number; id?: string };
  /** Its activity is no longer the top one, but is still drawn. It takes no input. */
  leaving?: boolean;
  /** The window is sliding in, and has been for this share of its animation. */
  entering?: number;
  task?: Task;
  page?: Page;
  /** Set on a modal window, which dims the rest and takes the touches outside it. */
  dismiss?: () => void;
  onSwipeUp?: () => void;
  /** Set on a window that a touch gives the focus to. */
  takeFocus?: () => void;
}

export const SYSTEM_UI: Owner = { packageName: 'com.android.systemui', uid: 10120, pid: 905 };

export const KEYBOARD_APP: Owner = {
  packageName: 'com.android.inputmethod.latin',
  uid: 10115,
  pid: 1340,
};

/** The tree that an accessibility client gets. A late tree is empty the first time. */
export function accessibleRoot({ root, page, task }: Window): LayoutNode {
  const isEmpty = page?.lateTree && !task?.current.inspected;
  if (task) task.current.inspected = true;
  return isEmpty ? { ...root, children: [] } : root;
}

/** Accessibility leaves out the windows that lie under a modal one. */
export function accessibleAmong(visible: Window[]): Window[] {
  const modal = visible.findIndex(({ dismiss }) => dismiss);
  return modal < 0 ? visible : visible.slice(0, modal + 1);
}
