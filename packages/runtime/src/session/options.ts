import type { Driver } from '@thumbwright/core';
import type { DeviceOptions, MeteredVisionOptions } from '@thumbwright/device';
import type { Settings } from '@thumbwright/settings';
import type { Policy } from '../gate/policy.ts';
import type { Finished } from '../report.ts';
import type { Sharing } from '../sharing/turns.ts';
import type { LeasedDevicesOptions } from './leased-devices.ts';
import type { Step } from './trace.ts';

export interface SessionSettings extends Settings {
  /** On a rig: where this session's uploads and downloads go, with a closing slash. */
  sessionUrl?: string;
}

export interface DriverOptions extends Pick<Settings, 'browser' | 'chromedriver' | 'env'> {
  id: string;
  url?: string;
  capabilities?: Record<string, unknown>;
  /** Only on a rig, whose clients are not trusted. It throws for a url that is not allowed. */
  checkUrl?: (url: string) => void;
  signal: AbortSignal;
}

/** The drivers besides Android, by the name that `start_session` takes. */
export type Drivers = Readonly<Record<string, (options: DriverOptions) => Promise<Driver>>>;

export interface SessionOptions extends Omit<LeasedDevicesOptions, 'open' | 'warn'> {
  settings: SessionSettings;
  policy: Policy;
  drivers: Drivers;
  /** The only devices on adb that it may know of. */
  devices?: readonly string[];
  /** A call that takes longer goes on as a job. Without it, calls take as long as they take. */
  callTimeoutMs?: number;
  ocr?: DeviceOptions['ocr'];
  controls?: DeviceOptions['controls'];
  vision?: Pick<MeteredVisionOptions, 'vision' | 'ledger'>;
  /** What `toJSON` gave. One that does not fit is ignored, which only makes its refs stale. */
  saved?: unknown;
  /** How calls take turns with the other processes of the same agent, if they do. */
  sharing?: () => Sharing | undefined;
  /** Called when the home folder cannot be written. */
  onStorageError: (error: unknown) => void;
  onStep: (step: Step, finished: Finished) => void;
  onClosed: () => void;
}
