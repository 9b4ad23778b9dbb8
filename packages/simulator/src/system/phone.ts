import type { Duplex } from 'node:stream';
import { demo } from '../apps/demo/index.ts';
import { launcher } from '../apps/launcher.ts';
import { panel } from '../apps/panel.ts';
import { Faults } from '../faults.ts';
import { Packages } from '../packages/packages.ts';
import type { Program } from '../shell/io.ts';
import type { Size } from '../ui/rect.ts';
import { mainDisplay, secondDisplay, virtualDisplay, type Display } from './display.ts';
import type { InputEvent } from './events.ts';
import { Files } from './files.ts';
import type { Intent } from './intent.ts';
import { KeyDispatcher } from './key-dispatcher.ts';
import { Log } from './log.ts';
import { Playback } from './playback.ts';
import { ScreenCapture } from './screen-capture.ts';
import { Tasks } from './tasks.ts';
import { Touchscreen } from './touchscreen.ts';
import { WindowManager } from './window-manager.ts';
import { Workload } from './workload.ts';

export interface PhoneOptions {
  /** Default: `simulator`. */
  serial?: string;
  /** The API level, from 30 to 36. Default: 35. */
  api?: number;
  /** `realistic` makes dumps, input and screenshots as slow as on a phone. Default: `none`. */
  latency?: 'none' | 'realistic';
  /** The size of display 0, in pixels. Default: 1080x2400. */
  size?: Size;
  /** The density of display 0, in dpi. Default: 420. */
  density?: number;
  /** The number of displays. Default: 2, with the logical ids 0 and 2. */
  displays?: 1 | 2;
  /** A folder of recorded screens to play in place of the apps. */
  screens?: string;
  /** Decides where things are in the game. Default: that of the saved state, or else 1. */
  gameSeed?: number;
  /** Adds user 10, a work profile that has the demo app. */
  workProfile?: boolean;
  /** Adds user 150, which is closed to the shell, as Samsung's Secure Folder is. */
  secureFolder?: boolean;
  /** Lists the system features of a television. */
  tv?: boolean;
  /** Lists a gamepad among the input devices. */
  gamepad?: boolean;
  /** Programs that are added to the built-in ones, or replace them, by name. */
  programs?: Record<string, Program>;
}

export interface Notification {
  app: string;
  title?: string;
  text?: string;
  user?: number;
  ongoing?: boolean;
  actions?: string[];
}

/** The device's state and subsystems, which commands read and change. */
export class Phone {
  readonly serial: string;
  readonly api: number;
  readonly realistic: boolean;
  readonly main: Display;
  readonly playback?: Playback;
  readonly faults = new Faults();
  readonly files = new Files();
  readonly log = new Log();
  readonly tasks = new Tasks(this.log, () => this.packages.apps);
  readonly packages: Packages;
  readonly gamepad: boolean;
  readonly tv: boolean;
  readonly notifications: Notification[] = [];
  readonly broadcasts: (Intent & { user: number; extras: Record<string, unknown> })[] = [];
  /** Values as `cmd uimode night` and `settings` print them. Neither changes what is drawn. */
  preferences = { night: 'no', fontScale: 'null' };
  readonly workload: Workload;
  readonly telephony = this.tasks.telephony;
  readonly windows: WindowManager;
  readonly touchscreen: Touchscreen;
  readonly keys: KeyDispatcher;
  readonly screenCapture: ScreenCapture;
  readonly programs: Map<string, Program>;
  readonly commands: string[][] = [];
  readonly commandLines: string[] = [];
  readonly events: InputEvent[] = [];
  /** The abstract sockets that programs listen on, by name. */
  readonly sockets = new Map<string, (stream: Duplex) => void>();
  /** What `kill` does to each of the shell user's programs, by pid. */
  readonly killable = new Map<number, () => void>();
  /** The pids of the running stand-ins for the on-device agent. */
  readonly agents = new Set<number>();
  /** What kills each running stand-in for the scrcpy server. */
  readonly scrcpyServers = new Set<() => void>();
  clipboard = '';
  /** Whether a client holds the device's one UiAutomation connection. */
  automationBusy = false;
  private readonly physical: Display[];
  private readonly virtual = virtualDisplay();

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
    this.programs = new Map(Object.entries(options.programs ?? {}));
    this.tv = options.tv ?? false;
    this.gamepad = options.gamepad ?? false;
    this.realistic = options.latency === 'realistic';
    this.main = mainDisplay(size, density, this.faults);
    this.physical = [this.main];
    if (options.screens !== undefined) this.playback = new Playback(options.screens, this.main);
    else if (options.displays !== 1) this.physical.push(secondDisplay());

    const { tasks, faults, playback, events } = this;
    const windows = new WindowManager({
      tasks,
      faults,
      playback,
      displays: () => this.displays,
      pressKey: (key, display) => this.keys.press(key, display),
    });
    const clipboard = (): string => this.clipboard;
    this.windows = windows;
    this.keys = new KeyDispatcher({ windows, tasks, faults, playback, events, clipboard });
    const touchscreen = new Touchscreen(windows, tasks, events);
    this.touchscreen = touchscreen;
    this.screenCapture = new ScreenCapture({ windows, tasks, faults, playback, touchscreen });
    this.workload = new Workload(windows, events);

    for (const display of this.physical.toReversed()) {
      this.tasks.launch(launcher, display.id);
      if (!this.playback) this.tasks.launch(display === this.main ? demo : panel, display.id);
    }
  }

  get displays(): Display[] {
    return this.faults.virtualDisplay ? [...this.physical, this.virtual] : this.physical;
  }

  get focusedDisplay(): Display {
    return this.display(this.tasks.focusedDisplay) ?? this.main;
  }

  display(id: number): Display | undefined {
    return this.displays.find((display) => display.id === id);
  }
}
