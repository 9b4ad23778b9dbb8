import type { AdbDevice } from '@thumbwright/adb';
import {
  hasCode,
  unsupported,
  type Point,
  type Stroke,
  type TouchEvent,
  type TouchSink,
} from '@thumbwright/core';
import { withDelivery } from '../commands.ts';
import type { DeviceInfoCache } from '../device-info.ts';
import { DISPLAY_COMMAND } from '../screen.ts';
import type { InputCapabilities } from './help.ts';
import { displayArgs, sendInput, sendInputThenRead } from './send.ts';

const LAST_API_WITH_JVM = 30;
const LIFT_TIMEOUT_MS = 3000;

/** Sends touches through the `input` command, which has one finger. */
export class InputTouch implements TouchSink {
  /** Whether the screen will be read after the next input. */
  readFollows = false;
  readonly #device: AdbDevice;
  readonly #info: DeviceInfoCache;
  readonly #warn: (text: string) => void;
  #displayDump: Buffer | undefined;

  constructor(device: AdbDevice, info: DeviceInfoCache, warn: (text: string) => void) {
    this.#device = device;
    this.#info = info;
    this.#warn = warn;
  }

  get fingers(): number {
    const { input } = this.#info.known;
    return input && !input.motion ? 0 : 1;
  }

  get slow(): boolean {
    return (this.#info.known.api ?? Infinity) <= LAST_API_WITH_JVM;
  }

  async send({ action, display, point }: TouchEvent, signal?: AbortSignal): Promise<void> {
    const input = await this.#capabilities(signal);
    if (!input.motion) {
      throw unsupported("this device's input command cannot hold a finger down", 'Tap or swipe.');
    }
    // Android 11's `input motionevent` has no CANCEL.
    // Input.InputMotionEvent: https://github.com/AndroidSDKSources/android-sdk-sources-for-api-level-30/blob/b1072b8/com/android/commands/input/Input.java#L311
    const lifts = action === 'cancel' && !input.cancel;
    const name = lifts ? 'UP' : action.toUpperCase();
    const args = [...onDisplay(input, display), input.motion, name, ...pointArgs(point)];
    await sendInput(this.#device, args, signal);
    if (lifts) this.#warn('this Android cannot cancel a touch, so its lift may count as a tap');
  }

  async stroke(
    { display, from, to, durationMs, followed }: Stroke,
    signal?: AbortSignal,
  ): Promise<void> {
    const target = onDisplay(await this.#capabilities(signal), display);
    if (durationMs <= 0 && from.x === to.x && from.y === to.y) {
      const tap = [...target, 'tap', ...pointArgs(from)];
      return followed ? sendInput(this.#device, tap, signal) : this.#tap(tap, signal);
    }
    const lastsMs = Math.max(1, Math.round(durationMs));
    const args = [...target, 'swipe', ...pointArgs(from), ...pointArgs(to), String(lastsMs)];
    try {
      await sendInput(this.#device, args, signal, lastsMs);
    } catch (error) {
      // Hanging up kills the JVM in mid-swipe. Later versions finish the swipe by themselves.
      // Input.sendSwipe: https://github.com/AndroidSDKSources/android-sdk-sources-for-api-level-30/blob/b1072b8/com/android/commands/input/Input.java#L244
      if (this.slow && hasCode(error, 'CANCELLED', 'TIMEOUT') && error.delivery === 'maybe_sent') {
        const lift = { action: 'cancel', finger: 0, display, point: to } as const;
        await Promise.allSettled([this.send(lift, AbortSignal.timeout(LIFT_TIMEOUT_MS))]);
      }
      throw error;
    }
  }

  /** The `dumpsys display` that followed a tap. It is given once, and only as the tap ends. */
  takeDisplayDump(): Buffer | undefined {
    const dump = this.#displayDump;
    this.#displayDump = undefined;
    return dump;
  }

  /**
   * The display is read after every touch, to tell whether it turned. With no read of the screen to
   * run beside, that shares the tap's round trip. A JVM runs alone, so that a hang-up stops it.
   */
  async #tap(args: string[], signal: AbortSignal | undefined): Promise<void> {
    if (this.readFollows || this.slow) return sendInput(this.#device, args, signal);
    const dump = await sendInputThenRead(this.#device, args, DISPLAY_COMMAND, signal);
    this.#displayDump = dump.length > 0 ? dump : undefined;
    setImmediate(() => this.takeDisplayDump());
  }

  async #capabilities(signal: AbortSignal | undefined): Promise<InputCapabilities> {
    return (await withDelivery('not_sent', () => this.#info.describe(signal))).input;
  }
}

/** Unlike keys, touches go to display 0 by default. */
function onDisplay(input: InputCapabilities, display: number): string[] {
  // InputShellCommand.injectMotionEvent: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/input/InputShellCommand.java;l=232
  return display === 0 ? [] : displayArgs(input, display);
}

function pointArgs({ x, y }: Point): string[] {
  return [String(Math.round(x)), String(Math.round(y))];
}
