import type { AgentScreen, Settle } from '@thumbwright/android-agent';
import { REACTION_MS, sameRect, sleep, type UiWindow } from '@thumbwright/core';
import { focusedInput, hasNewViews, hasSilentViews, sameLayout } from '@thumbwright/device';
import { sameGeometry } from '@thumbwright/display';
import { readTree } from '@thumbwright/ui-tree';
import { Arrivals, isHiddenFocus } from './arrivals.ts';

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

/** Reads on through the agent until no transition is under way. Events alone do not show that. */
export class Settler {
  readonly #arrivals = new Arrivals();
  readonly #painted = new WeakMap<UiWindow[], number[]>();
  /** The last screen that was read at rest, or that never came to rest. */
  #last: AgentScreen | undefined;
  #restless = false;

  /** The display with the focus, unless the host reads its pixels itself, as for a game. */
  get treeOnlyDisplay(): number | undefined {
    const last = this.#last;
    const display = last?.states.find(({ focused }) => focused)?.display ?? 0;
    return last && this.#paintedDisplays(last).includes(display) ? undefined : display;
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
      const expected = this.#arrivals.note(screen).some(({ overdue }) => !overdue);
      if (!screen.listed.some(isHiddenFocus)) return true;
      if (!expected || performance.now() >= end) return false;
      await sleep(ARRIVAL_POLL_MS, signal);
    }
  }

  async settle(
    first: AgentScreen,
    read: (settle: Settle) => Promise<AgentScreen>,
    { afterInput, signal }: { afterInput?: boolean; signal?: AbortSignal },
  ): Promise<SettledScreen> {
    const limitMs = this.#restless && !afterInput ? PLAIN_QUIET_LIMIT_MS : LIMIT_MS;
    let deadline = performance.now() + limitMs;
    const arrivalsEnd = performance.now() + ALL_ARRIVALS_MS;
    let previous = this.#last;
    let screen = first;
    let watched = false;
    if (afterInput && first.early && previous && hasTurned(previous, first)) {
      // A rotation changes every tree, and is no sign that the app has reacted.
      await sleep(REACTION_MS - first.waitedMs, signal);
      screen = await read({ maxMs: PLAIN_QUIET_LIMIT_MS });
    }
    for (;;) {
      const arrivals = this.#arrivals.note(screen);
      if (arrivals.some(({ overdue }) => !overdue) && performance.now() < arrivalsEnd) {
        await sleep(ARRIVAL_POLL_MS, signal);
        screen = await read({ maxMs: PLAIN_QUIET_LIMIT_MS });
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
      screen = await read({ maxMs: PLAIN_QUIET_LIMIT_MS, ...check });
    }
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
      if (!entering || this.#paintedDisplays(screen).includes(display)) continue;
      const ms = silent ? STILL_MS.silent : STILL_MS.views;
      return { still: { display, ms, maxMs: Math.max(leftMs, 3 * ms) } };
    }
    return undefined;
  }

  /** The displays that show something which their tree does not describe. */
  #paintedDisplays({ windows, displays }: AgentScreen): number[] {
    const painted =
      this.#painted.get(windows) ??
      displays.flatMap((size) => {
        const { empty, opaque } = readTree(windows, { display: size.id, size, covers: [] });
        return empty || opaque.length > 0 ? size.id : [];
      });
    this.#painted.set(windows, painted);
    return painted;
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
