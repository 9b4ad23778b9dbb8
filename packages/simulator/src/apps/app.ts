import type { Configuration } from '../system/configuration.ts';
import type { TouchEvent } from '../system/events.ts';
import type { Extras } from '../system/intent.ts';
import type { SharedPreferences } from '../system/shared-preferences.ts';
import type { Telephony } from '../system/telephony.ts';
import type { Size } from '../ui/rect.ts';
import type { Translations } from '../ui/resources.ts';
import type { Shape } from '../ui/shapes.ts';
import type { View } from '../ui/view.ts';
import type { DemoChanges } from './demo/changes.ts';

/** Where and when a surface is shown. Times are milliseconds of uptime. */
export interface SurfaceContext {
  size: Size;
  seed: number;
  now: number;
}

export type SurfaceTouch = Pick<TouchEvent, 'action' | 'pointer' | 'x' | 'y' | 'eventTime'>;

/** A surface fills its display, with no bars. It draws its own pixels and takes raw input. */
export interface Surface {
  draw(context: SurfaceContext): Shape[];
  touch(context: SurfaceContext, touch: SurfaceTouch): void;
  key(context: SurfaceContext, key: string, down: boolean): void;
  /** The tilt of a gamepad's left stick, from -1 to 1. */
  moveStick(context: SurfaceContext, axes: { x: number; y: number }): void;
  /** Returns whether the surface consumed the BACK key. */
  back(context: SurfaceContext): boolean;
}

/** What a screen shows at one moment. */
export interface Page {
  content: View;
  surface?: Surface;
  /** A modal window of its own, which BACK or a touch outside dismisses. */
  dialog?: { view: View; dismiss: () => void };
  /** A window that takes touches but never the focus, `top` dp below the status bar. */
  popup?: { view: View; top: number };
  /** A second activity in the left two fifths of the display. A touch gives its window the focus. */
  sidePane?: View;
  /** FLAG_SECURE. */
  secure?: boolean;
  /** The page sends accessibility events without a pause. */
  neverIdle?: boolean;
  /** The page builds its accessibility tree only once something has asked for it. */
  lateTree?: boolean;
  /** The page sends no accessibility events, as Compose does while no real service is on. */
  silent?: boolean;
  /** The page is between two of its own screens, and shows both. */
  fading?: boolean;
  /** Called when a change of configuration recreates the activity, which otherwise loses nothing. */
  onRecreate?: () => void;
  /** Takes the BACK key in place of the activity. */
  onBack?: () => void;
  /** Called for each key that goes down, with the keys held before it. */
  onKeys?: (names: string[], source: string) => void;
}

/** What a screen may ask of the system. */
export interface AppHost {
  /** What `open` passed to this screen. */
  argument: string;
  /** Those of the intent that created the app's first activity. */
  extras: Extras;
  /** The system mirrors, themes and scales a page's views to suit it. */
  configuration: Configuration;
  apps: App[];
  telephony: Telephony;
  changes: DemoChanges;
  /** `Context.getSharedPreferences`: the file `shared_prefs/NAME.xml`. */
  preferences: (name: string) => SharedPreferences;
  /** Starts an activity. */
  open: (screen: Screen, argument?: string) => void;
  /** Swaps the views of this activity. */
  replace: (screen: Screen) => void;
  back: () => void;
  launch: (app: App) => void;
  /** By default under the app's label, at the level I. */
  log: (message: string, as?: { tag?: string; level?: string }) => void;
  toast: (text: string) => void;
  crash: (stackTrace: string) => void;
  /** A crash in native code. */
  abort: () => void;
  /** An ANR, whose dialog comes at once. */
  freeze: () => void;
}

/** The state of each of an app's screens, by name. It lasts as long as the app's process. */
export type AppState = Record<string, object>;

export interface Screen<State extends object = object> {
  name: string;
  /** The class of its activity. Default: another instance of the app's. */
  activity?: string;
  /** Its activity asks for landscape. */
  landscape?: boolean;
  stateIn(memory: AppState): State;
  render(memory: AppState, host: AppHost): Page;
}

export interface App {
  packageName: string;
  /** The activity's class: in full, or relative to the package with a leading dot. */
  activity: string;
  label: string;
  uid: number;
  color: number;
  system?: boolean;
  /** The app is not resizable, so it runs on the default display only. */
  fixed?: boolean;
  /** Its activity is in the category LEANBACK_LAUNCHER, in place of LAUNCHER. */
  leanback?: boolean;
  /** Android ignores a force-stop of the app, as it does for a device owner. */
  protected?: boolean;
  /** The links that its intent filters take. */
  links?: RegExp;
  /** Runs when `am start` creates its activity. */
  onCreate?: (host: AppHost) => void;
  /** Replaces the text, hints and descriptions of its views in another language. */
  strings?: Translations;
  /** The app opens on the first screen. */
  screens: [Screen, ...Screen[]];
}

/** `initial` must be plain JSON. `render` and the handlers that it returns may change the state. */
export function defineScreen<State extends object>(
  name: string,
  initial: State,
  render: (state: State, host: AppHost) => Page,
): Screen<State> {
  const stateIn = (memory: AppState): State => (memory[name] ??= structuredClone(initial)) as State;
  return { name, stateIn, render: (memory, host) => render(stateIn(memory), host) };
}

export const componentOf = (app: Pick<App, 'packageName' | 'activity'>): string =>
  `${app.packageName}/${app.activity}`;

export const classOf = (app: Pick<App, 'packageName' | 'activity'>): string =>
  app.activity.startsWith('.') ? app.packageName + app.activity : app.activity;
