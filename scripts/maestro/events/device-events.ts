// What a device receives, and which of that each event of Maestro's tests stands for on Android.
import { isDeepStrictEqual } from 'node:util';
import { named, NotComparable, type Members } from './kotlin.ts';

export interface DeviceEvent {
  kind: string;
  /** The package that it concerns. */
  app?: string;
  /** How long a swipe takes. */
  ms?: number;
  [detail: string]: unknown;
}

export interface Point {
  x: number;
  y: number;
}

/** The facts of Maestro's drivers that are read from the checkout. */
export interface Drivers {
  width: number;
  height: number;
  keyCodes: Record<string, number>;
}

/** What every installed app asks for, by Maestro's name for each group. */
const PERMISSION_GROUPS: Record<string, string[]> = {
  camera: ['CAMERA'],
  notifications: ['POST_NOTIFICATIONS'],
  sms: ['READ_SMS', 'RECEIVE_SMS', 'SEND_SMS'],
};
export const PERMISSIONS = Object.values(PERMISSION_GROUPS).flat();
export const BROWSER = 'com.android.chrome';

/** A swipe is timed by the host's clock, so on a busy host it ends late. */
const toleranceMs = (ms = 0): number => Math.max(50, ms / 10);

/** AndroidDriver's lines, in tenths of the display: the start, and the end along the swipe's axis. */
const SWIPES = {
  UP: { x: 5, y: 5, end: 1 },
  DOWN: { x: 5, y: 2, end: 9 },
  LEFT: { x: 9, y: 5, end: 1 },
  RIGHT: { x: 1, y: 5, end: 9 },
};
type Direction = keyof typeof SWIPES;

export function isSame(expected: DeviceEvent, received: DeviceEvent): boolean {
  const late = Math.abs((expected.ms ?? 0) - (received.ms ?? 0));
  return (
    late <= toleranceMs(expected.ms) &&
    isDeepStrictEqual({ ...expected, ms: 0 }, { ...received, ms: 0 })
  );
}

/** The product also captures the screen to read it, so a capture says little about a command. */
export const isInput = ({ kind }: DeviceEvent): boolean => kind !== 'screenshot';

export const describe = ({ kind, ...details }: DeviceEvent): string =>
  [kind, ...Object.values(details).map((value) => JSON.stringify(value))].join(' ');

/** Android has no state between granted and not, so `unset` is as `deny`. */
function grantsOf({ all, ...groups }: Record<string, string>): Record<string, boolean> {
  const unknown = Object.keys(groups).find((group) => !PERMISSION_GROUPS[group]);
  if (unknown) throw new NotComparable(`the app here does not ask for ${unknown}`);
  const states = Object.entries(PERMISSION_GROUPS).flatMap(([group, names]) => {
    const state = groups[group] ?? all;
    return state === undefined ? [] : names.map((name) => [name, state === 'allow'] as const);
  });
  return Object.fromEntries(states);
}

/** The names that tests write events with. Each event is what Maestro's AndroidDriver sends for it. */
export function eventNames({ width, height, keyCodes }: Drivers): Members {
  const tenths = (length: number, count: number): number => Math.floor((length * count) / 10);
  const onDisplay = ({ x, y }: Point): number[] => [
    Math.min(x, width - 1),
    Math.min(y, height - 1),
  ];
  const swipe = (from: Point, to: Point, ms: number): DeviceEvent => ({
    kind: 'swipe',
    from: onDisplay(from),
    to: onDisplay(to),
    ms,
  });
  function swipeFrom(from: Point, direction: Direction, ms: number): DeviceEvent {
    const { end } = SWIPES[direction];
    const upright = direction === 'UP' || direction === 'DOWN';
    const to = upright ? { ...from, y: tenths(height, end) } : { ...from, x: tenths(width, end) };
    return swipe(from, to, ms);
  }
  function swipeTowards(direction: Direction, ms: number): DeviceEvent {
    const { x, y } = SWIPES[direction];
    return swipeFrom({ x: tenths(width, x), y: tenths(height, y) }, direction, ms);
  }
  const key = (code?: number): DeviceEvent => ({ kind: 'key', code });
  const ofApp = (kind: string): unknown => named('appId', (app: string) => ({ kind, app }));

  return {
    Point: named('x y', (x: number, y: number) => ({ x, y })),
    KeyCode: keyCodes,
    SwipeDirection: Object.fromEntries(Object.keys(SWIPES).map((name) => [name, name])),
    DeviceOrientation: { PORTRAIT: 0, LANDSCAPE_LEFT: 1, UPSIDE_DOWN: 2, LANDSCAPE_RIGHT: 3 },
    Event: {
      Tap: (at: Point) => ({ kind: 'tap', at: onDisplay(at) }),
      LongPress: (at: Point) => ({ kind: 'long press', at: onDisplay(at) }),
      Swipe: named('start End durationMs', swipe),
      SwipeWithDirection: swipeTowards,
      SwipeElementWithDirection: swipeFrom,
      Scroll: swipeTowards('UP', 400),
      PressKey: key,
      BackPress: key(keyCodes.BACK),
      HideKeyboard: key(keyCodes.BACK),
      InputText: (text: string) => ({ kind: 'text', text }),
      LaunchApp: named('appId launchArguments', (app: string, extras: Members = {}) => ({
        kind: 'launch',
        app,
        extras,
      })),
      StopApp: ofApp('stop'),
      KillApp: ofApp('kill'),
      ClearState: ofApp('clear'),
      // Android has no keychain, so there is no event to expect.
      ClearKeychain: undefined,
      SetPermissions: named('appId permissions', (app: string, given: Record<string, string>) => ({
        kind: 'permissions',
        app,
        granted: grantsOf(given),
      })),
      OpenLink: named('link autoLink', (link: string, autoLink?: boolean) => ({
        kind: autoLink ? 'link past the chooser' : 'link',
        link,
      })),
      OpenBrowser: (link: string) => ({ kind: 'link in the browser', link }),
      SetLocation: named('latitude longitude', (...at: number[]) => ({ kind: 'location', at })),
      SetOrientation: (turns: number) => ({ kind: 'rotation', turns }),
      AddMedia: { kind: 'media' },
      TakeScreenshot: { kind: 'screenshot' },
      StartRecording: { kind: 'start of recording' },
      StopRecording: { kind: 'end of recording' },
    },
  };
}
