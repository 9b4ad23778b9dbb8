// What flows do to apps and to the device, where no tool does the same.

export type PermissionState = 'allow' | 'deny' | 'unset';

export interface PermissionRequest {
  /** For every permission that the app asks for, except those in `named`. */
  all?: PermissionState;
  /** Each has the full names of some permissions, of which the app may ask for only a few. */
  named: { label: string; names: string[]; state: PermissionState }[];
}

/** In degrees. */
export interface GeoPoint {
  latitude: number;
  longitude: number;
}

/** A point of a route, and when to be there. */
export interface Waypoint extends GeoPoint {
  /** Counted from the start of the route. */
  atMs: number;
}

/** An `app` is an exact package name. A method that gives texts gives notes for the report. */
export interface SystemControl {
  /** Stops the app and deletes its data, if the policy allows that or someone approves. */
  clearApp(app: string): Promise<string[]>;
  setPermissions(app: string, request: PermissionRequest): Promise<string[]>;
  /** Ends the app's process as Android does to free memory, which keeps its task. */
  killApp(app: string): Promise<string[]>;
  /** Adds a picture or a video to the media store, and gives its path on the device. */
  addMedia(name: string, kind: 'picture' | 'video', data: Uint8Array): Promise<string>;
  /** Moves the device's location along a route, which may be a single point. */
  followRoute(route: Waypoint[]): Promise<string[]>;
  /** Reports the location that was set again and again, as a receiver does. */
  repeatLocationUntil(stop: AbortSignal): Promise<void>;
  setAirplaneMode(on: boolean | 'toggle'): Promise<string[]>;
  isDarkMode(): Promise<boolean>;
}
