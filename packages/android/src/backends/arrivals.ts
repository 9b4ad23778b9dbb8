import type { AgentScreen } from '@thumbwright/android-agent';

/** Android holds the old list of windows back for up to 500 ms after a new one is drawn. */
const STALE_LIST_MS = 1500;
/** A cold start seldom takes longer to show a window. */
const NO_WINDOW_MS = 5000;
const KEPT_WINDOWS = 32;

export interface Arrival {
  display: number;
  /** The window should have come by now, so there is no point in waiting for it. */
  overdue: boolean;
}

/** A window's package comes from its tree, and a hidden window gives none. */
export function isHiddenFocus({ focused, app }: AgentScreen['listed'][number]): boolean {
  return focused && app === '';
}

/**
 * Finds the displays whose top activity has yet to show its window. The top activity changes at
 * once, and no event comes. While no window has the focus Android does not update the list, so the
 * old window stays in it as focused, even once a splash screen has hidden it. See
 * AccessibilityController.WindowsForAccessibilityObserver.computeChangedWindows.
 */
export class Arrivals {
  /** The activity that was on top when each window first had the focus. */
  readonly #owners = new Map<number, string>();
  /** Since when each display has waited, and for what. */
  readonly #waits = new Map<number, { activity: string; since: number }>();
  /** Accessibility lists no windows on some displays, such as overlays. */
  readonly #tracked = new Set([0]);

  /** Call this with every read, as a window is known only by having been seen. */
  note(screen: AgentScreen): Arrival[] {
    for (const { display } of screen.listed) this.#tracked.add(display);
    return screen.displays.flatMap(({ id, on }) => {
      const arrival = on && this.#tracked.has(id) ? this.#arrivalOn(id, screen) : undefined;
      return arrival ?? [];
    });
  }

  #arrivalOn(display: number, { listed, tasks, states }: AgentScreen): Arrival | undefined {
    const top = tasks.find((task) => task.display === display);
    const locked = states.some((state) => state.display === display && state.locked);
    // The depth tells two instances of one activity apart.
    const activity = top && `${top.id} ${top.depth} ${top.app}/${top.activity}`;
    const own = listed.filter((window) => window.display === display);
    const focused = own.find((window) => window.focused);
    const hasApp = own.some(({ kind }) => kind === 'app');
    const lacksFocus = top === tasks[0] && !listed.some((window) => window.focused);
    const owner = focused?.kind === 'app' ? this.#owners.get(focused.id) : undefined;
    const isOld = owner !== undefined && owner !== activity;
    const hidden = own.some(isHiddenFocus);

    if (!activity || locked || !(focused ? isOld || hidden : !hasApp || lacksFocus)) {
      if (activity && focused?.kind === 'app') this.#remember(focused.id, activity);
      this.#waits.delete(display);
      return undefined;
    }
    const known = this.#waits.get(display);
    const wait = known?.activity === activity ? known : { activity, since: performance.now() };
    this.#waits.set(display, wait);
    // An app that still shows a window is running, and has no cold start to make.
    const limitMs = focused?.app === top.app ? STALE_LIST_MS : NO_WINDOW_MS;
    const overdue = performance.now() - wait.since >= limitMs;
    if (!overdue || !hasApp || (hidden && isOld)) return { display, overdue };
    // The new activity takes no focus, or only one beneath it has ended.
    if (focused && !hidden) this.#remember(focused.id, activity);
    return undefined;
  }

  #remember(window: number, activity: string): void {
    this.#owners.delete(window);
    this.#owners.set(window, activity);
    const [oldest = window] = this.#owners.keys();
    if (this.#owners.size > KEPT_WINDOWS) this.#owners.delete(oldest);
  }
}
