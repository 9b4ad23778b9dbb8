import { checkTypeable, fitFrame } from '@thumbwright/browser';
import {
  hasCode,
  isRecord,
  quote,
  ThumbwrightError,
  unsupported,
  type AppControl,
  type Display,
  type Driver,
  type Frame,
  type KeyInput,
  type KeySink,
  type LaunchedApp,
  type ReadRequest,
  type ScreenReading,
  type Scripting,
  type Size,
  type Stroke,
  type TouchSink,
  type WindowState,
} from '@thumbwright/core';
import { decodeImage } from '@thumbwright/imaging';
import { parseDump } from '@thumbwright/ui-tree';
import { DOWN, keySource, moveTo, pause, pointerSource, typing, UP } from './actions.ts';
import { keyPress } from './appium-keys.ts';
import { ignoring, type WebDriverClient } from './client.ts';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
/** A package and activity. Appium hands them to the device's shell, so the pattern is strict. */
const APP = /^([a-z]\w*(?:\.\w+)+)(?:\/([\w.$]+))?$/i;
/** `am` names the component as it starts it, and again if there is none. */
const BACKSLASH_SEEN = /(cmp=|Activity class \{)[^\s}]*\\\$/;
const BASE_DENSITY = 160;
const MAX_READINGS = 4;
const TAP_MS = 50;
const TAP_GAP_MS = 70;

/** An Android app behind an Appium session. */
export class AppiumDriver implements Driver, KeySink, AppControl, Scripting {
  readonly id: string;
  readonly backend = 'appium';
  readonly touch: TouchSink;
  readonly keys: KeySink = this;
  readonly apps: AppControl = this;
  readonly scripts: Scripting = this;
  /** Appium cannot keep a key down. */
  readonly held = [];
  readonly releaseHeld = (): Promise<void> => Promise.resolve();
  readonly checkText = checkTypeable;
  readonly #client: WebDriverClient;
  readonly #allowScripts: boolean;
  /** The commands that this hub's driver turned out not to have. */
  readonly #missing = new Set<string>();
  #screen: { window: string; display: Display } | undefined;

  constructor(client: WebDriverClient, id: string, allowScripts: boolean) {
    this.id = id;
    this.#client = client;
    this.#allowScripts = allowScripts;
    // A chain of actions has to lift every finger that it puts down.
    const cause = 'Appium cannot keep a finger down';
    this.touch = {
      fingers: 0,
      slow: true,
      send: () => Promise.reject(unsupported(cause, 'Use tap or swipe.')),
      stroke: (stroke, signal) => this.#stroke(stroke, 1, signal),
      repeat: (tap, count, signal) => this.#stroke(tap, count, signal),
    };
  }

  async read({ detail, afterInput }: ReadRequest, signal?: AbortSignal): Promise<ScreenReading> {
    if (detail === 'displays')
      return { displays: await this.#displays(signal), states: [], settled: true };
    const read = detail === 'tree' ? await this.#source(afterInput ?? false, signal) : undefined;
    const windows = read ? parseDump(read.source) : [];
    const [displays, states] = await Promise.all([this.#displays(signal), this.#states(signal)]);
    const named = states.map((state) => ({
      ...state,
      app: state.app ?? windows[0]?.roots[0]?.packageName,
    }));
    return { displays, states: named, windows, settled: read?.settled ?? true };
  }

  /** The window may leave out the system's bars, so only a picture tells the display's size. */
  async #displays(signal?: AbortSignal): Promise<Display[]> {
    const { width, height } = (await this.#client.get('/window/rect', signal)) as Size;
    const window = `${width}x${height}`;
    if (this.#screen?.window === window) return [this.#screen.display];
    const picture = await this.#picture(signal).catch((error: unknown) => {
      if (!hasCode(error, 'CAPTURE_FAILED')) throw error;
    });
    const size = picture && picture.width >= width ? picture : { width, height };
    const density = Number(await this.#optional('getDisplayDensity', signal)) || BASE_DENSITY;
    const rotation = width > height ? 1 : 0;
    const display = {
      id: 0,
      name: 'screen',
      width: size.width,
      height: size.height,
      rotation,
      density,
      on: true,
      virtual: false,
    };
    this.#screen = { window, display };
    return [display];
  }

  async #states(signal?: AbortSignal): Promise<WindowState[]> {
    const [app, keyboard] = await Promise.all([
      this.#optional('getCurrentPackage', signal),
      this.#optional('isKeyboardShown', signal),
    ]);
    const flags = { focused: true, dialog: false, secure: false, locked: false };
    return [
      {
        display: 0,
        app: typeof app === 'string' ? app : undefined,
        keyboard: keyboard === true,
        ...flags,
        covers: [],
      },
    ];
  }

  async frame(display: Display, signal?: AbortSignal): Promise<Frame> {
    return fitFrame(await this.#picture(signal), display);
  }

  async press(input: KeyInput, signal?: AbortSignal): Promise<string[]> {
    const { names, press } = keyPress(input);
    await this.#mobile('pressKey', press, signal);
    if (input.action === 'double_press') await this.#mobile('pressKey', press, signal);
    return names;
  }

  async type(text: string, _display: number, signal?: AbortSignal): Promise<void> {
    // Keys reach games too, but Android has none for most characters.
    if (/^[ -~]*$/.test(text))
      await this.#client.post('/actions', { actions: [keySource(typing(text))] }, signal);
    else await this.#mobile('type', { text }, signal);
  }

  async erase(_current: string, _display: number, signal?: AbortSignal): Promise<void> {
    const active = await this.#client
      .get('/element/active', signal)
      .catch(ignoring('no such element'));
    const field = isRecord(active) ? active[ELEMENT] : undefined;
    if (typeof field === 'string') {
      await this.#client.post(`/element/${encodeURIComponent(field)}/clear`, {}, signal);
      return;
    }
    for (const keys of [['CTRL', 'A'], ['DEL']])
      await this.press({ keys, action: 'press', source: 'keyboard' }, signal);
  }

  async launch(
    name: string,
    { restart }: { restart: boolean },
    signal?: AbortSignal,
  ): Promise<LaunchedApp> {
    const { app, activity } = appNamed(name);
    if (restart) await this.stop(app, signal);
    if (activity) await this.#startActivity(`${app}/${activity}`, signal);
    else await this.#mobile('activateApp', { appId: app }, signal);
    return { app, activity };
  }

  async stop(name: string, signal?: AbortSignal): Promise<string> {
    const { app } = appNamed(name);
    await this.#mobile('terminateApp', { appId: app }, signal);
    return app;
  }

  async execute(script: string, args: unknown[], signal?: AbortSignal): Promise<unknown> {
    if (this.#allowScripts) return this.#client.execute(script, args, signal);
    const cause = "Appium's commands can read the hub's files, so a rig's clients may not run them";
    throw new ThumbwrightError(
      'POLICY_DENIED',
      cause,
      'Use keywords, or connect to the hub yourself.',
    );
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  /**
   * The UiAutomator2 driver quotes a `$` for the device's shell only from 10.8.7 (appium-adb 18), and
   * does not tell its version. The escaped name goes first, since an older driver would cut a bare
   * `.Main$Inner` to `.Main` and start that. If `am` then shows the backslash, the driver quotes.
   */
  async #startActivity(component: string, signal?: AbortSignal): Promise<void> {
    const start = (name: string): Promise<unknown> =>
      this.#mobile('startActivity', { component: name }, signal);
    const output = await start(component.replaceAll('$', '\\$')).catch((error: unknown) => {
      if (hasCode(error, 'COMMAND_FAILED') && BACKSLASH_SEEN.test(error.message))
        return error.message;
      throw error;
    });
    if (typeof output === 'string' && BACKSLASH_SEEN.test(output)) await start(component);
  }

  async #stroke(
    { from, to, durationMs }: Stroke,
    count: number,
    signal?: AbortSignal,
  ): Promise<void> {
    const still = from.x === to.x && from.y === to.y;
    const way = still ? pause(durationMs || TAP_MS) : moveTo(to, durationMs);
    const once = [moveTo(from), DOWN, way, UP];
    const again = Array.from({ length: count - 1 }, () => [pause(TAP_GAP_MS), ...once]);
    const finger = pointerSource(1, [...once, ...again.flat()]);
    await this.#client.post('/actions', { actions: [finger] }, signal);
  }

  /** Reads the page source. After input, it is read until two readings agree. */
  async #source(
    settle: boolean,
    signal?: AbortSignal,
  ): Promise<{ source: string; settled: boolean }> {
    for (let readings = 1, before = ''; ; readings++) {
      const source = String(await this.#client.get('/source', signal).catch(recode('DUMP_FAILED')));
      const settled = !settle || source === before;
      if (settled || readings === MAX_READINGS) return { source, settled };
      before = source;
    }
  }

  async #picture(signal?: AbortSignal): Promise<Frame> {
    return decodeImage(await this.#client.screenshot(signal).catch(recode('CAPTURE_FAILED')));
  }

  async #mobile(name: string, args: object, signal?: AbortSignal): Promise<unknown> {
    return this.#client.execute(`mobile: ${name}`, [args], signal).catch((error: unknown) => {
      if (!hasCode(error, 'UNSUPPORTED')) throw error;
      throw unsupported(
        `this hub's driver has no "mobile: ${name}"`,
        'Use a recent UiAutomator2 driver.',
      );
    });
  }

  /** Runs a command that only adds to a reading. Undefined if the hub lacks it or it fails. */
  async #optional(name: string, signal?: AbortSignal): Promise<unknown> {
    if (this.#missing.has(name)) return undefined;
    return this.#mobile(name, {}, signal).catch((error: unknown) => {
      if (hasCode(error, 'UNSUPPORTED')) this.#missing.add(name);
      else if (!hasCode(error, 'COMMAND_FAILED')) throw error;
    });
  }
}

/** With these codes, a screen that cannot be read one way is read the other. */
function recode(code: 'DUMP_FAILED' | 'CAPTURE_FAILED'): (error: unknown) => never {
  return (error) => {
    throw hasCode(error, 'COMMAND_FAILED')
      ? new ThumbwrightError(code, error.message, error.hint)
      : error;
  };
}

function appNamed(name: string): LaunchedApp {
  const [, app, activity] = APP.exec(name.trim()) ?? [];
  if (app) return { app, activity };
  const hint = 'Through Appium, give a package or package/activity.';
  throw new ThumbwrightError('UNKNOWN_APP', `${quote(name, 80)} is not a package`, hint, {
    delivery: 'not_sent',
  });
}
