import type { AdbDevice } from '@thumbwright/adb';
import {
  badArgument,
  sleep,
  unsupported,
  type Axes,
  type Axis,
  type KeyAction,
  type KeyInput,
  type KeySink,
  type KeySource,
  type TypingTarget,
} from '@thumbwright/core';
import type { ScrcpySession } from '@thumbwright/scrcpy';
import { withDelivery } from '../commands.ts';
import type { DeviceInfoCache } from '../device-info.ts';
import { displayArgs, sendInput } from '../input/send.ts';
import { checkText, erasingArgs, typingArgs } from '../input/text.ts';
import type { Change } from '../journal/format.ts';
import type { Journal } from '../journal/journal.ts';
import { resolveKeys } from '../keys/names.ts';
import { keyNames, planPress, shownName } from '../keys/press.ts';
import { AXES, KEY_NAMES } from '../keys/table.ts';
import type { InputRouter, Route } from './input-router.ts';
import { checkPaste } from './scrcpy-paste.ts';

/** `KeyEvent.META_*`, with the bit for the side. */
const META: Record<string, number> = {
  SHIFT_LEFT: 0x41,
  SHIFT_RIGHT: 0x81,
  ALT_LEFT: 0x12,
  ALT_RIGHT: 0x22,
  CTRL_LEFT: 0x3000,
  CTRL_RIGHT: 0x5000,
  META_LEFT: 0x30000,
  META_RIGHT: 0x50000,
  FUNCTION: 0x8,
};

type HeldKey = Extract<Change, { kind: 'key' }>;
type HeldAxis = Extract<Change, { kind: 'axis' }>;

interface Held {
  route: Route;
  change: HeldKey | HeldAxis;
  release: () => Promise<unknown>;
}

const codeOf = (name: string): number => KEY_NAMES.indexOf(name);

/** scrcpy names no display in a key for display 0, so that key follows the focus. */
const missesOverScrcpy = (display: number | undefined, unfocused = false): boolean =>
  display === 0 && unfocused;

/** Sends keys, text and axes by the best route, and tracks those that are still held. */
export class RoutedKeys implements KeySink {
  readonly #device: AdbDevice;
  readonly #info: DeviceInfoCache;
  readonly #router: InputRouter;
  readonly #journal: Journal;
  /** What is held, by the name of the key or axis. */
  readonly #held = new Map<string, Held>();

  constructor(device: AdbDevice, info: DeviceInfoCache, router: InputRouter, journal: Journal) {
    this.#device = device;
    this.#info = info;
    this.#router = router;
    this.#journal = journal;
  }

  get held(): string[] {
    return [...this.#held].filter(([, { route }]) => route.alive()).map(([name]) => name);
  }

  async releaseHeld(): Promise<void> {
    for (const { route, change, release } of [...this.#held.values()].toReversed()) {
      // What cannot be released stays in the journal, for the next process.
      if (route.alive())
        await release().then(
          () => this.#journal.eraseAll([change]),
          () => undefined,
        );
    }
    this.#held.clear();
  }

  /** Lifts a key that another process left down. False on plain adb, which can only press it. */
  releaseLeftover({ key, source, display }: HeldKey, signal?: AbortSignal): Promise<boolean> {
    return this.#router.send(display ?? 0, signal, async (route) => {
      if (route.name === 'scrcpy') await this.#overScrcpy(route.session, [key], 'up');
      if (route.name === 'agent') {
        const codes = [codeOf(key)];
        await route.send({ kind: 'key', codes, action: 'up', source, display }, signal);
      }
      return route.name !== 'adb';
    });
  }

  /** Centres an axis that another process left off centre. False without the on-device agent. */
  centreLeftover({ axis, display }: HeldAxis, signal?: AbortSignal): Promise<boolean> {
    return this.#router.send(display ?? 0, signal, async (route) => {
      if (route.name !== 'agent') return false;
      await route.send({ kind: 'axes', axes: { [AXES[axis]]: 0 }, display }, signal);
      return true;
    });
  }

  checkKeys(keys: string[], source: KeySource): void {
    resolveKeys(keys, source);
  }

  checkText(text: string): void {
    if (!this.#router.backends.mayHaveFastInput) checkText(text);
  }

  async checkTyping(
    text: string,
    { display, secret, unfocused }: TypingTarget,
    signal?: AbortSignal,
  ): Promise<void> {
    const route = await this.#router.choose(display, signal);
    if (route.name !== 'scrcpy') return;
    if (missesOverScrcpy(display, unfocused)) checkText(text);
    else await this.#checkPaste(route.session, text, secret, signal);
  }

  async press(input: KeyInput, signal?: AbortSignal): Promise<string[]> {
    const described = await withDelivery('not_sent', () => this.#info.describe(signal));
    const names = await withDelivery('not_sent', async () => keyNames(input, described.api));
    const { action, source, holdMs, display } = input;
    await this.#router.send(display ?? 0, signal, async (route) => {
      // scrcpy sends as a keyboard, and has no long or double press.
      // Device.injectKeyEvent: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/device/Device.java#L76
      const plain = source === 'keyboard' && action !== 'long_press' && action !== 'double_press';
      const astray = missesOverScrcpy(display, input.unfocused) && action !== 'up';
      if (route.name === 'adb' || (route.name === 'scrcpy' && (!plain || astray))) {
        const args = await withDelivery('not_sent', async () => planPress(input, described));
        return sendInput(this.#device, args, signal, holdMs);
      }
      const missing = action === 'up' && names.find((name) => !this.held.includes(name));
      if (missing) {
        const cause = `${missing} is not down`;
        throw badArgument(cause, 'Press it down first.', {
          delivery: 'not_sent',
        });
      }
      const send = (keys: string[], how: KeyAction, within?: AbortSignal): Promise<void> =>
        route.name === 'agent'
          ? route.send(
              { kind: 'key', codes: keys.map(codeOf), action: how, source, holdMs, display },
              within,
            )
          : this.#overScrcpy(route.session, keys, how, holdMs, within);
      const backend = route.name;
      const changes = names.map((key): HeldKey => ({ kind: 'key', key, source, display, backend }));
      // Over scrcpy a hold is timed from here, so a kill in the middle of it leaves the key down.
      const holds = action === 'down' || (backend === 'scrcpy' && Boolean(holdMs));
      const fresh = changes.filter(({ key }) => holds && !this.#held.has(key));
      await this.#journal
        .recordAndSend(fresh, () => send(names, action, signal))
        .catch(async (error: unknown) => {
          // A hold that is cancelled has lifted its keys on the way out.
          if (action !== 'down' && route.alive()) await this.#journal.eraseAll(fresh);
          throw error;
        });
      for (const change of changes) {
        const release = (): Promise<void> => send([change.key], 'up');
        if (action === 'down') this.#held.set(change.key, { route, change, release });
        else this.#held.delete(change.key);
      }
      if (action !== 'down') await this.#journal.eraseAll(changes);
    });
    return names.map(shownName);
  }

  axes(axes: Axes, display: number | undefined, signal?: AbortSignal): Promise<void> {
    return this.#router.send(display ?? 0, signal, async (route) => {
      if (route.name !== 'agent') {
        const hint = 'See doctor for why it is not running; buttons work without it.';
        throw unsupported('sticks and triggers need the on-device agent', hint);
      }
      const entries = Object.entries(axes) as [Axis, number][];
      const numbered = Object.fromEntries(entries.map(([name, value]) => [AXES[name], value]));
      const changes = entries.map(([axis]): HeldAxis => ({ kind: 'axis', axis, display }));
      const centred = changes.filter(({ axis }) => axes[axis] === 0);
      const tilted = changes.filter(({ axis }) => axes[axis] !== 0);
      await this.#journal.recordAndSend(
        tilted.filter(({ axis }) => !this.#held.has(axis)),
        () => route.send({ kind: 'axes', axes: numbered, display }, signal),
      );
      for (const change of tilted) {
        const release = (): Promise<void> =>
          route.send({ kind: 'axes', axes: { [AXES[change.axis]]: 0 }, display });
        this.#held.set(change.axis, { route, change, release });
      }
      for (const { axis } of centred) this.#held.delete(axis);
      await this.#journal.eraseAll(centred);
    });
  }

  type(text: string, display: number, signal?: AbortSignal, unfocused?: boolean): Promise<void> {
    return this.#router.send(display, signal, async (route) => {
      if (route.name === 'agent') return route.send({ kind: 'text', text, display }, signal);
      if (route.name === 'scrcpy' && !missesOverScrcpy(display, unfocused)) {
        await this.#checkPaste(route.session, text, false, signal);
        return route.session.type(text, signal);
      }
      checkText(text);
      return this.#overAdb(typingArgs(text), display, signal);
    });
  }

  erase(current: string, display: number, signal?: AbortSignal): Promise<void> {
    return this.#router.send(display, signal, (route) =>
      route.name === 'agent'
        ? route.send({ kind: 'erase', display }, signal)
        : this.#overAdb(erasingArgs(current), display, signal),
    );
  }

  async #checkPaste(
    session: ScrcpySession,
    text: string,
    secret: boolean,
    signal?: AbortSignal,
  ): Promise<void> {
    if (!session.pastes(text)) return;
    await withDelivery('not_sent', async () => {
      const api = await this.#info.api(signal);
      await checkPaste({ device: this.#device, session, api, secret }, signal);
    });
  }

  async #overScrcpy(
    session: ScrcpySession,
    names: string[],
    action: KeyAction,
    holdMs = 0,
    signal?: AbortSignal,
  ): Promise<void> {
    const down = new Set(this.held);
    const send = (name: string, how: 'down' | 'up'): Promise<void> => {
      if (how === 'down') down.add(name);
      else down.delete(name);
      const meta = [...down].reduce((bits, each) => bits | (META[each] ?? 0), 0);
      return session.key({ action: how, code: codeOf(name), meta });
    };
    if (action !== 'up') for (const name of names) await send(name, 'down');
    if (action === 'down') return;
    try {
      if (action === 'press') await sleep(holdMs, signal);
    } finally {
      for (const name of names.toReversed()) await send(name, 'up');
    }
  }

  /** Runs `input` for each part of one action. Once a part is through, no failure is "not sent". */
  async #overAdb(parts: string[][], display: number, signal?: AbortSignal): Promise<void> {
    const { input } = await withDelivery('not_sent', () => this.#info.describe(signal));
    const target = displayArgs(input, display);
    for (const [index, args] of parts.entries()) {
      const send = (): Promise<void> => sendInput(this.#device, [...target, ...args], signal);
      await (index === 0 ? send() : withDelivery('maybe_sent', send));
    }
  }
}
