import { randomBytes } from 'node:crypto';
import type { Element, LogCursor } from '@thumbwright/core';
import type { DeviceMemory } from '@thumbwright/device';

export const SAVED_VERSION = 1;

/** A display as the client last saw it, which is what a diff starts from. */
export interface Shown {
  header: string;
  place: string;
  elements: Element[];
  notes: string[];
}

/** What a session knows of one device. */
export interface DeviceState {
  /** The display that the session last gave the focus, and the time of the last input by a person that it was told of. */
  focus?: { display: number; toldUntil: number; pinned?: boolean };
  memory: DeviceMemory;
  shown: Record<number, Shown>;
  /** Where the last `read_logs` ended. */
  logCursor?: LogCursor;
  /** For `--trace-screens`: the fields that took a secret. Present once one has been typed anywhere. */
  secretFields?: string[];
}

/** A session as plain data, which is how the refs of one CLI command work in the next. */
export interface SavedSession {
  version: number;
  id: string;
  devices: [string, DeviceState][];
  jobs: string[];
  heal?: boolean;
  /** The emulator that it booted last. */
  preferred?: string;
}

export function emptySession(): SavedSession {
  const started = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const id = `${started}-${randomBytes(4).toString('hex')}`;
  return { version: SAVED_VERSION, id, devices: [], jobs: [] };
}

export function isDeviceMemory(value: unknown): value is DeviceMemory {
  const { scopes, frames } = (value ?? {}) as Partial<DeviceMemory>;
  return Array.isArray(scopes) && Array.isArray(frames);
}

export function isSavedSession(value: unknown): value is SavedSession {
  const { version, id, devices, jobs } = (value ?? {}) as Partial<SavedSession>;
  const isState = (entry: [string, Partial<DeviceState> | undefined]): boolean =>
    Array.isArray(entry) && isDeviceMemory(entry[1]?.memory) && typeof entry[1].shown === 'object';
  return (
    version === SAVED_VERSION &&
    typeof id === 'string' &&
    /^[\w-]+$/.test(id) &&
    Array.isArray(jobs) &&
    Array.isArray(devices) &&
    devices.every(isState)
  );
}
