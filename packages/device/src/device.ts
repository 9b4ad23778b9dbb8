import {
  centerOf,
  parseTarget,
  ThumbwrightError,
  withScope,
  type DeviceEvent,
  type Display,
  type Driver,
  type Element,
  type LaunchMark,
  type Rect,
  type WarningListener,
} from '@thumbwright/core';
import { cropFrame, findTemplate } from '@thumbwright/imaging';
import { Fingers, type HeldFinger } from '@thumbwright/touch';
import { ActionRunner } from './actions/action-runner.ts';
import { planLaunch, planStop, type LaunchOptions } from './actions/app.ts';
import { planGamepad, type GamepadInput } from './actions/gamepad.ts';
import { planGesture, type Gesture, type GestureOptions } from './actions/gesture.ts';
import { planKey, type KeyOptions } from './actions/key.ts';
import type { KeysCallback, PerformCallback } from './actions/plan.ts';
import type { Planner } from './actions/prepare.ts';
import type { ActionOptions, ActionResult, CallOptions } from './actions/result.ts';
import { planEntry } from './actions/set/plan.ts';
import { planSwipe, type SwipeOptions } from './actions/swipe.ts';
import { planTap, type TapOptions } from './actions/tap.ts';
import { TargetRecorder } from './actions/target-recorder.ts';
import { planTouch, type TouchAction, type TouchOptions } from './actions/touch.ts';
import type { TypeOptions } from './actions/type.ts';
import {
  capture,
  recordFrames,
  type Capture,
  type CaptureOptions,
  type RecordedFrame,
  type RecordOptions,
} from './frames.ts';
import { inspect, type Inspection } from './inspect.ts';
import { requireVision, type VisionAnswer } from './locate/metered-vision.ts';
import { locatorForElement } from './locate/replay-locator.ts';
import { parseQuery } from './locate/target-finder.ts';
import type { ErrorCheck } from './app-errors.ts';
import { Perception, type PerceptionOptions } from './perception.ts';
import { observeWithFrame, type PicturedScreen } from './pictured-screen.ts';
import { screenOf, wasRead, type Glance, type Screen, type Source } from './read/snapshot.ts';
import { Condition, type WaitState } from './waiting.ts';

export interface DeviceOptions extends PerceptionOptions {
  /** A finger that is held while nothing is called for this long is lifted. Default: two minutes. */
  touchIdleMs?: number;
  /** Receives warnings from outside any call: an idle finger lifted, or a slower backend in use. */
  onWarning?: WarningListener;
  /** A callback that runs as the last step of `close`. */
  onClose?: () => Promise<void>;
}

export interface ObserveOptions extends CallOptions {
  source?: Source;
}

export interface WaitOptions extends CallOptions {
  state?: WaitState;
  timeoutMs?: number;
}

export interface WaitResult {
  element?: Element;
  screen?: Screen;
  waitedMs: number;
  aims: ActionResult['aims'];
  notes: string[];
}

/** A finger that stays down until it is released. */
export interface Finger {
  moveTo(target: string, options?: TouchOptions): Promise<ActionResult>;
  release(options?: TouchOptions): Promise<ActionResult>;
}

export interface SavedTemplate {
  /** The file name, for use as `image=<file>`. */
  file: string;
  path: string;
  /** The number of matches on the screen that the template was cut from. */
  matches: number;
}

/** One device. Input goes out in the order of the calls; reads and waits run beside it. */
export class Device {
  readonly driver: Driver;
  readonly #perception: Perception;
  readonly #fingers: Fingers;
  readonly #runner: ActionRunner;
  readonly #closing = new AbortController();
  readonly #options: Pick<DeviceOptions, 'onClose' | 'onWarning'> & { idleMs: number };
  #keysIdle: NodeJS.Timeout | undefined;

  constructor(driver: Driver, options: DeviceOptions = {}) {
    const { touchIdleMs: idleMs = 120_000, onWarning, onClose } = options;
    this.driver = driver;
    this.#options = { idleMs, onWarning, onClose };
    this.#perception = new Perception(driver, options);
    // Passes on the warnings from opening the driver.
    this.#listen()?.();
    const onIdleLift = (lifted: HeldFinger[]): void => {
      for (const { finger } of lifted)
        onWarning?.(`finger ${finger} was lifted after ${idleMs / 1000} s idle`);
    };
    this.#fingers = new Fingers(driver.touch, { idleMs, onIdleLift });
    this.#runner = new ActionRunner(driver, this.#perception, this.#fingers);
  }

  get heldFingers(): HeldFinger[] {
    return this.#fingers.held;
  }

  /** Whether a finger or a key is down. */
  get holding(): boolean {
    return this.heldFingers.length + this.driver.keys.held.length > 0;
  }

  /** The last launch through this device. `AndroidDriver.readLogs` can start there. */
  get lastLaunch(): LaunchMark | undefined {
    return this.#perception.memory.lastLaunch;
  }

  /** The last launch of each other app, newest first. */
  get earlierLaunches(): readonly LaunchMark[] {
    return this.#perception.memory.earlierLaunches ?? [];
  }

  /** The errors that the apps of the last action have logged since its result. Each is given once. */
  takeErrors(options: ErrorCheck & CallOptions = {}): Promise<DeviceEvent[]> {
    return this.#call(options, (signal) => this.#perception.errors.take(options, signal));
  }

  displays(options: CallOptions = {}): Promise<Display[]> {
    return this.#call(
      options,
      async (signal) => (await this.driver.read({ detail: 'displays' }, signal)).displays,
    );
  }

  observe({ display = 0, source, ...options }: ObserveOptions = {}): Promise<Screen> {
    return this.#call(options, async (signal) =>
      screenOf(await this.#perception.screens.read(display, { source, signal })),
    );
  }

  /** Reads the tree and leaves the refs as they are. Undefined if it would take a dump. */
  glance({ display = 0, ...options }: CallOptions = {}): Promise<Glance | undefined> {
    return this.#call(options, (signal) => this.#perception.screens.glance(display, signal));
  }

  /** Reads every display that is on. */
  observeAll({ source, ...options }: ObserveOptions = {}): Promise<Screen[]> {
    return this.#call(options, async (signal) =>
      (await this.#perception.screens.readAll({ source, signal })).map(screenOf),
    );
  }

  /** Reads the screen, and keeps only the elements that the target matches. */
  find(text: string, options: ObserveOptions = {}): Promise<Screen & { near: Element[] }> {
    return this.#call(options, (signal) => this.#perception.find(text, { ...options, signal }));
  }

  /** Targets that name this element of the screen, and no other, in another run. Best first. */
  targetsOf({ ref, display }: Element, options: CallOptions = {}): Promise<string[]> {
    return this.#call(options, async (signal) => {
      const query = parseQuery(`ref=${ref}`);
      const found = await this.#perception.finder.find(query, display, { claim: 'none', signal });
      const [element] = found.elements;
      if (!element) return [];
      const prefer = element.role === 'field' ? 'field' : 'control';
      const request = { text: query.text, prefer } as const;
      return (await locatorForElement(this.#perception, request, element, found.snapshot)).targets;
    });
  }

  /** A fresh tree and the frame that goes with it. */
  inspect(options: CallOptions = {}): Promise<Inspection> {
    return this.#call(options, (signal) => inspect(this.#perception, { ...options, signal }));
  }

  /** A region in device pixels, or the bounds of every element that the target matches. */
  areasOf(target: string, options: CallOptions = {}): Promise<Rect[]> {
    return this.#call(options, async (signal) => {
      if (parseTarget(target).kind === 'element') {
        const { elements } = await this.#perception.find(target, { ...options, signal });
        if (elements.length > 0) return elements.map(({ bounds }) => bounds);
      }
      // With no match, `region` throws the error that lists near matches.
      return [(await this.#perception.region(target, { ...options, signal })).region];
    });
  }

  screenshot(options: CaptureOptions = {}): Promise<Capture> {
    return this.#call(options, (signal) =>
      capture(this.driver, this.#perception, { ...options, signal }),
    );
  }

  /** Reads the screen as `observe` does, with a frame of the same moment. */
  observeWithFrame(options: CallOptions & { crop?: string } = {}): Promise<PicturedScreen> {
    return this.#call(options, (signal) =>
      observeWithFrame(this.driver, this.#perception, { ...options, signal }),
    );
  }

  recordFrames(options: RecordOptions): Promise<RecordedFrame[]> {
    return this.#call(options, (signal) => recordFrames(this.#perception, { ...options, signal }));
  }

  /** Puts a paid question about the screen to the vision provider. */
  ask(question: string, options: CaptureOptions = {}): Promise<VisionAnswer> {
    return this.#call(options, async (signal) => {
      const vision = requireVision(this.#perception.vision);
      const { frame, region } = await capture(this.driver, this.#perception, {
        quality: 'fastest',
        ...options,
        signal,
      });
      return vision.ask(cropFrame(frame, region), question, signal);
    });
  }

  /** Cuts an element or a region out of the screen, for use as an `image=` target. Later readings of this app show its name. */
  async saveTemplate(
    name: string,
    target: string,
    options: CallOptions & { replace?: boolean } = {},
  ): Promise<SavedTemplate> {
    const { frame, region, display } = await this.screenshot({ ...options, crop: target });
    const { templates, screens } = this.#perception;
    const { app } = (await this.#call(options, (signal) => screens.state(display.id, signal)))
      .window;
    const template = cropFrame(frame, region);
    const { matches } = await findTemplate(frame, template, { signal: options.signal });
    const { x, y } = centerOf(region);
    const centre = { x: x / frame.width, y: y / frame.height };
    const origin = app
      ? { app, shortSide: Math.min(frame.width, frame.height), centre }
      : undefined;
    const saved = await templates.save(name, template, options.replace ?? false, origin);
    return { ...saved, matches: matches.length };
  }

  /** Throws EXPECT_FAILED if the target does not reach the state (default: visible) in time (default: 10 s). */
  waitFor(target: string, options: WaitOptions = {}): Promise<WaitResult> {
    const { state = 'visible', timeoutMs = 10_000 } = options;
    return this.#call(options, async (signal) => {
      const display = this.#perception.displayFor(parseQuery(target), options.display);
      const condition = await Condition.create(this.#perception, target, state, display);
      const check = await condition.wait(timeoutMs, undefined, signal);
      if (!check.holds) throw condition.failure(check);
      const { element, waitedMs, found } = check;
      const screen = wasRead(found?.snapshot) ? screenOf(found.snapshot) : undefined;
      const targets = new TargetRecorder(this.#perception);
      targets.recordCondition(condition, check);
      return { element, waitedMs, aims: targets.list, screen, notes: found?.notes ?? [] };
    });
  }

  tap(target: string, options: TapOptions = {}): Promise<ActionResult> {
    return this.#act(options, (context) => planTap(context, target, options));
  }

  swipe(options: SwipeOptions): Promise<ActionResult> {
    return this.#act(options, (context) => planSwipe(context, options));
  }

  gesture(gesture: Gesture, options: GestureOptions = {}): Promise<ActionResult> {
    return this.#act(options, (context) => planGesture(context, gesture, options));
  }

  /** `down` and `move` read nothing back unless `readBack` is set. */
  touch(action: TouchAction, options: TouchOptions = {}): Promise<ActionResult> {
    const { readBack = action === 'up' || action === 'cancel' } = options;
    return this.#act({ ...options, readBack }, (context) => planTouch(context, action, options));
  }

  /** Puts a spare finger down, and leaves it there. */
  async press(target: string, options: ActionOptions = {}): Promise<Finger> {
    let finger: number | undefined;
    await this.#act({ readBack: false, ...options }, (context) => {
      [finger] = this.#fingers.freeNumbers(1);
      return planTouch(context, 'down', { ...options, target, finger });
    });
    return {
      moveTo: (to, more) => this.touch('move', { ...more, target: to, finger }),
      release: (more) => this.touch('up', { ...more, finger }),
    };
  }

  /** Types into a field, or sets a picker, slider or dropdown to the value that `text` names. */
  type(text: string, options: TypeOptions = {}): Promise<ActionResult> {
    return this.#act(options, (context) => planEntry(context, text, options));
  }

  /** Presses a key by name or code, a combination such as `CTRL+A`, or `hide_keyboard`. */
  pressKey(key: string, options: KeyOptions = {}): Promise<ActionResult> {
    return this.#act(options, (context) => planKey(context, key, options));
  }

  /** Sends gamepad input. A button left down or an axis off centre stays so until it is released. */
  gamepad(input: GamepadInput, options: ActionOptions = {}): Promise<ActionResult> {
    return this.#act(options, (context) => planGamepad(context, input, options));
  }

  launch(app: string, options: LaunchOptions = {}): Promise<ActionResult> {
    return this.#act(options, (context) => planLaunch(context, app, options));
  }

  stop(app: string, options: ActionOptions = {}): Promise<ActionResult> {
    return this.#act(options, (context) => planStop(context, app, options));
  }

  /** Runs `send` as an action: in its turn, with a verdict, a diff and expectations. */
  perform(send: PerformCallback, options: ActionOptions = {}): Promise<ActionResult> {
    return this.#act(options, async ({ input, signal }) => {
      const { display = 0 } = options;
      await this.#perception.screens.display(display, signal);
      return { display, send: () => input(() => send(display, signal)) };
    });
  }

  /** Like `perform`, and tells `send` if another display has the focus, where keys might end up. */
  performKeys(send: KeysCallback, options: ActionOptions = {}): Promise<ActionResult> {
    return this.#act(options, async ({ input, signal }) => {
      const { display = 0 } = options;
      const unfocused = await this.#perception.screens.lacksFocus(display, signal);
      return { display, send: () => input(() => send({ display, unfocused }, signal)) };
    });
  }

  /** Lifts every finger and key. False if a lift did not reach the device; call again when it is back. */
  async releaseAll(): Promise<boolean> {
    await this.#runner.drained();
    await this.#fingers.abandon();
    await this.driver.keys.releaseHeld();
    return !this.#fingers.hasPendingRelease;
  }

  /** Cancels what is running and lifts every finger. `keepDriver` is for a driver that others use too. */
  async close({ keepDriver = false } = {}): Promise<void> {
    this.#closing.abort(
      new ThumbwrightError('CANCELLED', 'the device was closed', 'Connect again.'),
    );
    this.#perception.screens.close();
    await this.#runner.drained();
    clearTimeout(this.#keysIdle);
    await this.#fingers.abandon();
    if (!keepDriver) await this.driver.close();
    await this.#options.onClose?.();
  }

  #act(options: ActionOptions, planner: Planner): Promise<ActionResult> {
    return this.#call(options, (signal) => this.#runner.act(planner, options, signal));
  }

  #call<T>({ signal }: CallOptions, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.#keepAlive();
    // A finger whose lift was lost with the connection goes up as soon as the device is back.
    void this.#fingers.releasePending();
    const stopListening = this.#listen();
    return withScope([signal, this.#closing.signal], work).finally(() => {
      stopListening?.();
      this.#keepAlive();
    });
  }

  /** Others may share the driver, so its warnings are heard only during a call, and otherwise wait. */
  #listen(): (() => void) | undefined {
    const { onWarning } = this.#options;
    return onWarning && this.driver.warnings?.listen((warning) => onWarning(warning));
  }

  /** Restarts the idle timers of held fingers and keys. */
  #keepAlive(): void {
    this.#fingers.keepAlive();
    clearTimeout(this.#keysIdle);
    const held = this.driver.keys.held.join(', ');
    if (!held) return;
    const { idleMs, onWarning } = this.#options;
    this.#keysIdle = setTimeout(() => {
      onWarning?.(`${held} released after ${idleMs / 1000} s idle`);
      void this.driver.keys.releaseHeld();
    }, idleMs).unref();
  }
}
