import type { Duplex } from 'node:stream';
import { demo } from '../apps/demo/index.ts';
import { launcher } from '../apps/launcher.ts';
import { panel } from '../apps/panel.ts';
import { Faults } from '../faults.ts';
import { Packages } from '../packages/packages.ts';
import type { Program } from '../shell/io.ts';
import { timingsOf, type Latency, type Timings } from '../timings.ts';
import type { Size } from '../ui/rect.ts';
import { Accessibility } from './accessibility.ts';
import { Clipboard } from './clipboard.ts';
import { Conditions } from './conditions.ts';
import {
  mainDisplay,
  mirrorDisplay,
  secondDisplay,
  virtualDisplay,
  type Display,
} from './display.ts';
import type { InputEvent } from './events.ts';
import { Files } from './files.ts';
import type { Intent } from './intent.ts';
import { KeyDispatcher } from './key-dispatcher.ts';
import { Link } from './link.ts';
import { Log } from './log.ts';
import { Playback } from './playback.ts';
import { ScreenCapture } from './screen-capture.ts';
import { shadeWindow, type Notification } from './shade.ts';
import { screenOf, Tasks } from './tasks.ts';
import type { Telephony } from './telephony.ts';
import { Touchscreen } from './touchscreen.ts';
import { WindowManager } from './window-manager.ts';
import { Workload } from './workload.ts';

export interface PhoneOptions {
  /** Default: `simulator`. */
  serial?: string;
  /** The API level, from 30 to 36. Default: 35. */
  api?: number;
  /** `usb` and `wifi` make it as slow as a phone on that link. Default: `none`. */
  latency?: Latency;
  /** The size of display 0, in pixels. Default: 1080x2400. */
  size?: Size;
  /** The density of display 0, in dpi. Default: 420. */
  density?: number;
  /** The number of displays. Default: 2, with the logical ids 0 and 2. */
  displays?: 1 | 2;
  /** A screenshot, a dump or a folder of them, to play in place of the apps. */
  screens?: string;
  /** Decides where things are in the game, and how long activities take to start. Default: that of the saved state, or else 1. */
  gameSeed?: number;
  /** Adds user 10, a work profile that has the demo app. */
  workProfile?: boolean;
  /** Adds user 150, which is closed to the shell, as Samsung's Secure Folder is. */
  secureFolder?: boolean;
  /** Lists the system features of a television. */
  tv?: boolean;
  /** Lists a gamepad among the input devices. */
  gamepad?: boolean;
}

/** The device's state and subsystems, which commands read and change. */
export class Phone {
  readonly serial: string;
  readonly api: number;
  readonly realistic: boolean;
  readonly timings: Timings;
  readonly link: Link;
  readonly main: Display;
  readonly playback?: Playback;
  readonly faults = new Faults();
  readonly files = new Files();
  readonly log = new Log();
  readonly tasks: Tasks;
  readonly packages: Packages;
  readonly gamepad: boolean;
  readonly tv: boolean;
  readonly notifications: Notification[] = [];
  readonly broadcasts: (Intent & { user: number; extras: Record<string, unknown> })[] = [];
  /** The files that the media store lists, as paths within shared storage. */
  readonly media: string[] = [];
  /** Values as `cmd uimode night` and `settings` print them. */
  preferences = { night: 'no', fontScale: 'null' };
  readonly conditions: Conditions;
  readonly workload: Workload;
  readonly telephony: Telephony;
  readonly windows: WindowManager;
  readonly accessibility: Accessibility;
  readonly clips: Clipboard;
  readonly touchscreen: Touchscreen;
  readonly keys: KeyDispatcher;
  readonly screenCapture: ScreenCapture;
  /** Programs that are added to the built-in ones, or replace them, by name. */
  readonly programs = new Map<string, Program>();
  readonly commands: string[][] = [];
  readonly commandLines: string[] = [];
  readonly events: InputEvent[] = [];
  /** The abstract sockets that programs listen on, by name. */
  readonly sockets = new Map<string, (stream: Duplex) => void>();
  /** The TCP ports that programs listen on. */
  readonly ports = new Map<number, (stream: Duplex) => void>();
  /** Where `adb reverse` leads each of the device's listeners, such as `tcp:8081`. No data is carried. */
  readonly reverses = new Map<string, string>();
  /** What `kill` does to each of the shell user's programs, by pid. */
  readonly killable = new Map<number, () => void>();
  /** The pids of the running stand-ins for the on-device agent. */
  readonly agents = new Set<number>();
  /** What kills each running stand-in for the scrcpy server. */
  readonly scrcpyServers = new Set<() => void>();
  /** Whether a client holds the device's one UiAutomation connection. */
  automationBusy = false;
  private readonly physical: Display[];
  private readonly virtual = virtualDisplay();
  private readonly mirrors = new Set<Display>();
  private lastDisplayId = this.virtual.id;

  constructor(options: PhoneOptions) {
    const { api = 35, size = { width: 1080, height: 2400 }, density = 420 } = options;
    if (!Number.isInteger(api) || api < 30 || api > 36) {
      throw new RangeError(`The simulator has API levels 30 to 36, not ${api}`);
    }
    if (
      ![size.width, size.height, density].every((value) => Number.isInteger(value) && value > 0)
    ) {
      throw new RangeError('The size and density must be whole numbers above zero');
    }
    this.serial = options.serial ?? 'simulator';
    this.api = api;
    this.packages = new Packages(options.workProfile, options.secureFolder);
    this.tv = options.tv ?? false;
    this.gamepad = options.gamepad ?? false;
    this.timings = timingsOf(options.latency);
    this.realistic = this.timings.shellMs > 0;
    this.link = new Link(this.timings.megabyteMs, options.latency);
    this.tasks = new Tasks(this.log, () => this.packages.apps, this.timings, this.files);
    this.telephony = this.tasks.telephony;
    this.clips = new Clipboard(api, this.faults);
    this.main = mainDisplay(size, density, this.faults);
    this.physical = [this.main];
    if (options.screens !== undefined) this.playback = new Playback(options.screens, this.main);
    else if (options.displays !== 1) this.physical.push(secondDisplay());

    const { tasks, faults, playback, events, main } = this;
    this.conditions = new Conditions(this);
    tasks.configurationOf = (task) => this.conditions.configurationOf(task);
    const displays = (): Display[] => this.displays;
    const windows = new WindowManager({
      tasks,
      faults,
      playback,
      clipboard: this.clips,
      displays,
      shade: (display) => shadeWindow(display, this),
      pressKey: (key, display) => this.keys.press(key, display),
    });
    const clipboard = (): string => this.clipboard;
    this.windows = windows;
    this.keys = new KeyDispatcher({ windows, tasks, faults, playback, events, clipboard });
    const accessibility = new Accessibility({ api, windows, tasks, faults, main, displays });
    this.accessibility = accessibility;
    const touchscreen = new Touchscreen({ windows, tasks, faults, accessibility, events });
    this.touchscreen = touchscreen;
    const blinks = this.realistic;
    this.screenCapture = new ScreenCapture({
      windows,
      tasks,
      faults,
      playback,
      touchscreen,
      blinks,
    });
    this.workload = new Workload(windows, events);

    for (const display of this.physical.toReversed()) {
      this.tasks.launch(launcher, display.id);
      if (!this.playback) this.tasks.launch(display === this.main ? demo : panel, display.id);
      tasks.transitions.finish(display.id);
    }
    main.wantsLandscape = () => {
      const top = tasks.top(main.id);
      return !faults.locked && top !== undefined && screenOf(top).landscape === true;
    };
  }

  /** The clipboard's text, as a test reads or sets it. Programs go through `clips`. */
  get clipboard(): string {
    return this.clips.text;
  }

  set clipboard(text: string) {
    this.clips.text = text;
  }

  get displays(): Display[] {
    const cast = this.faults.virtualDisplay ? [this.virtual] : [];
    return [...this.physical, ...cast, ...this.mirrors];
  }

  /**
   * Starts a capture, until the returned function is called. From API 34 that takes a virtual
   * display, which is listed like any other. Before, only SurfaceFlinger knows of it.
   */
  addMirror(name: string, size: Size): () => void {
    const mirror = mirrorDisplay(++this.lastDisplayId, name, size);
    if (this.api >= 34) this.mirrors.add(mirror);
    return () => void this.mirrors.delete(mirror);
  }

  get focusedDisplay(): Display {
    return this.display(this.tasks.focusedDisplay) ?? this.main;
  }

  display(id: number): Display | undefined {
    return this.displays.find((display) => display.id === id);
  }
}
