import { setTimeout as pause } from 'node:timers/promises';
import type { Faults } from '../faults.ts';
import { FIXED_MS } from '../timings.ts';
import { intersect, isEmpty, uncoveredBounds } from '../ui/rect.ts';
import { flatten, type LayoutNode } from '../ui/view.ts';
import type { Display } from './display.ts';
import type { Tasks } from './tasks.ts';
import { focusedAmong, type WindowManager } from './window-manager.ts';
import { accessibleAmong, accessibleRoot, type Window } from './window.ts';

/** `click` is TYPE_VIEW_CLICKED, `content` any change inside a window, and `windows` one of the list. */
export type AccessibilityEventType = 'click' | 'content' | 'windows';

/** A window as a client with window tracking gets it. */
export interface ListedWindow {
  window: Window;
  /** Whether it has its display's focus. */
  focused: boolean;
  /** False for a node that the windows above hide, such as one under the keyboard. */
  isVisibleToUser: (node: LayoutNode) => boolean;
}

/** A UiAutomation connection. */
export interface AutomationConnection {
  /** Delivers the events that are due. Clicks arrive at once, without it. */
  poll: () => void;
  /** Ends the connection as `UiAutomation.disconnect` does, which also writes the user's rotation. */
  disconnect: () => void;
  /** Ends it without that write, as the death of its process does. */
  unregister: () => void;
}

interface Dependencies {
  api: number;
  windows: WindowManager;
  tasks: Tasks;
  faults: Faults;
  main: Display;
  displays: () => Display[];
}

/** What the accessibility service tells its clients: windows, trees and events. */
export class Accessibility {
  private readonly system: Dependencies;
  private readonly listeners = new Set<(type: AccessibilityEventType) => void>();

  constructor(system: Dependencies) {
    this.system = system;
  }

  /** A display's windows, topmost first. During a transition the list lags behind the screen. */
  windows(display: Display): ListedWindow[] {
    const visible = this.reported(display);
    const focused = focusedAmong(visible);
    return accessibleAmong(visible).map((window, at, listed) => {
      // Android tests a node against the bounding box of what is left of its window.
      const above = listed.slice(0, at).map(({ frame }) => frame);
      const interactive = uncoveredBounds(window.frame, above);
      return {
        window,
        focused: window === focused,
        isVisibleToUser: (node) =>
          window.type === 'INPUT_METHOD' || !isEmpty(intersect(node.visible, interactive)),
      };
    });
  }

  /** Asks an app for a window's tree. A frozen app makes the query wait, and gives nothing. */
  async queryRoot(window: Window, signal: AbortSignal): Promise<LayoutNode | undefined> {
    if (!this.isFrozen(window)) return accessibleRoot(window);
    await pause(FIXED_MS.queryTimeout, undefined, { signal });
    return undefined;
  }

  connect(listener: (type: AccessibilityEventType) => void): AutomationConnection {
    const { main } = this.system;
    // Android saves the rotation that the display has, which an app may have chosen.
    const frozenAt = main.settings.rotationLocked ? main.rotation : undefined;
    let seen = this.snapshot();
    this.listeners.add(listener);
    return {
      poll: () => {
        if (!this.listeners.has(listener)) return;
        const now = this.snapshot();
        if (now.windows !== seen.windows) listener('windows');
        if (now.content !== seen.content || !this.system.windows.isIdle()) listener('content');
        seen = now;
      },
      disconnect: () => {
        if (!this.listeners.delete(listener)) return;
        if (frozenAt !== undefined) main.lockRotation(frozenAt);
        else if (main.settings.rotationLocked) main.freeRotation();
      },
      unregister: () => void this.listeners.delete(listener),
    };
  }

  onClick({ page }: Window): void {
    if (!page?.silent) for (const listener of this.listeners) listener('click');
  }

  private isFrozen({ owner }: Window): boolean {
    return owner.packageName === this.system.faults.frozenApp;
  }

  private reported(display: Display): Window[] {
    const { api, tasks, windows } = this.system;
    const { transitions } = tasks;
    // From API 33 a new list is sent only once the windows have stopped moving.
    const held = api >= 33 ? transitions.on(display.id) : transitions.undrawn(display.id);
    const all = held && held.kind !== 'cold' ? windows.before(display, held) : windows.all(display);
    // A splash window takes neither touches nor the focus, and such windows are not reported.
    return all.filter(
      ({ visible, leaving, type }) => visible && !leaving && type !== 'APPLICATION_STARTING',
    );
  }

  /** Views are built afresh from the apps' state, so a change is found by comparing them. */
  private snapshot(): { windows: string; content: string } {
    const all = this.system.displays().flatMap((display) => this.reported(display));
    const sending = all.filter((window) => !window.page?.silent && !this.isFrozen(window));
    const nodes = ({ root, task }: Window): unknown[] => [
      task && [task.current.field, task.current.cursor, task.current.allSelected],
      flatten(root)
        .filter(({ visible }) => !isEmpty(visible))
        .map(({ visible, view: { text, description, checked, disabled, focused, share } }) => [
          Object.values(visible),
          [text, description, checked, disabled, focused, share],
        ]),
    ];
    return {
      windows: JSON.stringify(
        all.map(({ title, frame, activity }) => [title, frame, activity?.id]),
      ),
      content: JSON.stringify(sending.map(nodes)),
    };
  }
}
