import type { AgentScreen, Focus, Settle } from '@thumbwright/android-agent';
import { REACTION_MS, sameRect, sleep, type UiWindow } from '@thumbwright/core';
import {
  focusedInput,
  hasNewViews,
  hasSilentViews,
  isOneCanvas,
  sameLayout,
} from '@thumbwright/device';
import { sameGeometry } from '@thumbwright/display';
import { readTree } from '@thumbwright/ui-tree';
import { Arrivals, isHiddenFocus, type Arrival } from './arrivals.ts';

/** A read that follows no input waits only this long for events to stop. */
export const PLAIN_QUIET_LIMIT_MS = 400;
/** How long content and pixels may go on changing before the screen is called unsettled. */
const LIMIT_MS = 2000;
/**
 * How long the picture must hold still. Compose's 700 ms fade starts and ends too gently for a
 * shorter time to show it. Views fade faster, and send an event when they have finished.
 */
const STILL_MS = { silent: 300, views: 120 };
/** The time between two trees that have to agree. */
const REPEAT_MS = 100;
/** A field takes the focus at once. Its keyboard, or its list of choices, comes within this time. */
const KEYBOARD_MS = 400;
const ARRIVAL_POLL_MS = 50;
/** Each new activity gets its own wait, and an app may start one after another without end. */
const ALL_ARRIVALS_MS = 10_000;

export type SettledScreen = AgentScreen & { arriving: number[] };

interface SettleOptions {
  readTree: (settle: Settle) => Promise<AgentScreen>;
  readWindows: () => Promise<AgentScreen>;
  /** Hears of the window that has the focus once an activity has arrived. */
  onFocus?: (focus: Focus) => void;
  afterInput?: boolean;
  signal?: AbortSignal;
}

/** A display that shows something which its tree does not describe. */
interface Painted {
  display: number;
  isOneCanvas: boolean;
}

const isAwaited = (arrivals: Arrival[]): boolean => arrivals.some(({ overdue }) => !overdue);

/** Reads on through the agent until no transition is under way. Events alone do not show that. */
export class Settler {
  readonly #arrivals = new Arrivals();
  readonly #painted = new WeakMap<UiWindow[], Painted[]>();
  /** The last screen that was read at rest, or that never came to rest. */
  #last: AgentScreen | undefined;
  #restless = false;

  /** The display with the focus, unless the host reads its pixels itself, as for a game. */
  get treeOnlyDisplay(): number | undefined {
    const display = this.#focusedDisplay;
    return this.#last && this.#paintedOn(this.#last, display) ? undefined : display;
  }

  /** Whether the last screen's views all tell of their changes, so that a quiet tree holds. */
  get sendsEvents(): boolean {
    return this.#last !== undefined && !hasSilentViews(this.#last.windows);
  }

  /** Whether the agent can show that the last tree still holds for a display. */
  mayReuse(display: number | undefined): boolean {
    if (!this.#last || this.#restless || display !== this.#focusedDisplay) return false;
    // A silent change would go unheard, and then pass for the effect of the next input.
    if (!this.sendsEvents) return false;
    return this.#paintedOn(this.#last, display)?.isOneCanvas ?? true;
  }

  /** Whether the app of the last screen has gone on to another of its activities. */
  isNextActivity({ app, activity }: Focus): boolean {
    const top = this.#last?.tasks[0];
    return top?.app === app && top.activity !== activity;
  }

  get #focusedDisplay(): number {
    return this.#last?.states.find(({ focused }) => focused)?.display ?? 0;
  }

  /** For a read without trees, which waits for nothing. */
  note(screen: AgentScreen): SettledScreen {
    return { ...screen, arriving: this.#arrivals.note(screen).map(({ display }) => display) };
  }

  /** Reads without trees until the hidden window has lost the focus. False if it keeps it. */
  async awaitShownWindow(read: () => Promise<AgentScreen>, signal?: AbortSignal): Promise<boolean> {
    const end = performance.now() + ALL_ARRIVALS_MS;
    for (;;) {
      const screen = await read();
      const expected = isAwaited(this.#arrivals.note(screen));
      if (!screen.listed.some(isHiddenFocus)) return true;
      if (!expected || performance.now() >= end) return false;
      await sleep(ARRIVAL_POLL_MS, signal);
    }
  }

  async settle(first: AgentScreen, options: SettleOptions): Promise<SettledScreen> {
    const { afterInput, signal } = options;
    const limitMs = this.#restless && !afterInput ? PLAIN_QUIET_LIMIT_MS : LIMIT_MS;
    let deadline = performance.now() + limitMs;
    const arrivalsEnd = performance.now() + ALL_ARRIVALS_MS;
    let previous = this.#last;
    let screen = first;
    let watched = false;
    const read = (check?: Settle): Promise<AgentScreen> =>
      options.readTree({
        maxMs: PLAIN_QUIET_LIMIT_MS,
        overlap: !hasSilentViews(screen.windows),
        ...check,
      });
    if (afterInput && first.early && previous && hasTurned(previous, first)) {
      // A rotation changes every tree, and is no sign that the app has reacted.
      await sleep(REACTION_MS - first.waitedMs, signal);
      screen = await read();
    }
    for (;;) {
      const arrivals = this.#arrivals.note(screen);
      if (isAwaited(arrivals) && performance.now() < arrivalsEnd) {
        await this.#awaitArrival(options, arrivalsEnd);
        screen = await read();
        deadline = performance.now() + limitMs;
        continue;
      }
      const leftMs = Math.round(deadline - performance.now());
      const check: Settle | undefined =
        previous?.digest === screen.digest
          ? undefined
          : (this.#watchFor(previous, screen, leftMs) ??
            (afterInput ? keyboardWait(previous, screen) : undefined) ??
            // A tree that was read after the picture came to rest needs no second.
            (watched ? undefined : repeatWait(previous, screen)));
      if (!check || leftMs <= 0) {
        const settled = screen.settled && !check;
        this.#last = screen;
        this.#restless = !settled;
        return { ...screen, settled, arriving: arrivals.map(({ display }) => display) };
      }
      previous = screen;
      watched = check.still !== undefined;
      screen = await read(check);
    }
  }

  /** The trees are left unread meanwhile, since they are about to go. */
  async #awaitArrival(options: SettleOptions, end: number): Promise<void> {
    let screen: AgentScreen;
    do {
      await sleep(ARRIVAL_POLL_MS, options.signal);
      screen = await options.readWindows();
    } while (isAwaited(this.#arrivals.note(screen)) && performance.now() < end);
    const focused = screen.listed.find((window) => window.focused);
    const activity = screen.tasks[0]?.activity ?? '';
    if (focused) options.onFocus?.({ window: focused.id, app: focused.app, activity });
  }

  /** Windows and views that have come in may be sliding or fading, which only the pixels show. */
  #watchFor(
    previous: AgentScreen | undefined,
    screen: AgentScreen,
    leftMs: number,
  ): Settle | undefined {
    for (const { id: display, on } of screen.displays) {
      const now = windowsOn(screen, display);
      if (!on || now.length === 0) continue;
      const silent = hasSilentViews(now);
      const hasNewWindow = screen.listed.some(
        (window) =>
          window.display === display && !previous?.listed.some(({ id }) => id === window.id),
      );
      // With no earlier tree all views are new, but events tell enough of those that send them.
      const entering = previous
        ? hasNewWindow || hasNewViews(windowsOn(previous, display), now)
        : silent;
      if (!entering || this.#paintedOn(screen, display)) continue;
      // The agent has watched the picture beside its walk, and no event has come since.
      const isWatched = display === this.treeOnlyDisplay && screen.settled;
      if (!silent && isWatched && screen.stillMs >= STILL_MS.views) continue;
      const ms = silent ? STILL_MS.silent : STILL_MS.views;
      return { still: { display, ms, maxMs: Math.max(leftMs, 3 * ms) } };
    }
    return undefined;
  }

  #paintedOn({ windows, displays }: AgentScreen, id: number): Painted | undefined {
    const painted =
      this.#painted.get(windows) ??
      displays.flatMap((size) => {
        const tree = readTree(windows, { display: size.id, size, covers: [] });
        const isPainted = tree.empty || tree.opaque.length > 0;
        return isPainted ? { display: size.id, isOneCanvas: isOneCanvas(tree) } : [];
      });
    this.#painted.set(windows, painted);
    return painted.find(({ display }) => display === id);
  }
}

function hasTurned(before: AgentScreen, after: AgentScreen): boolean {
  return after.displays.some((now) =>
    before.displays.some((then) => then.id === now.id && !sameGeometry(then, now)),
  );
}

function keyboardWait(previous: AgentScreen | undefined, screen: AgentScreen): Settle | undefined {
  const [had, has] = [focusedInput(previous?.windows ?? []), focusedInput(screen.windows)];
  const isNew = has !== undefined && !(had && sameRect(had.bounds, has.bounds));
  const hasKeyboard = screen.states.some(({ keyboard }) => keyboard);
  return isNew && !hasKeyboard ? { reactionMs: KEYBOARD_MS } : undefined;
}

/** Views that move without events have stopped once two trees agree. */
function repeatWait(
  previous: AgentScreen | undefined,
  { windows }: AgentScreen,
): Settle | undefined {
  const moved = hasSilentViews(windows) && !sameLayout(previous?.windows ?? [], windows);
  return moved ? { reactionMs: REPEAT_MS } : undefined;
}

function windowsOn(screen: AgentScreen | undefined, display: number): UiWindow[] {
  return screen?.windows.filter((window) => window.display === display) ?? [];
}
