import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Element } from '@thumbwright/core';
import type { DeviceMemory, IdSource } from '@thumbwright/device';
import { Secrets } from '@thumbwright/policy';
import { Artifacts } from './artifacts.ts';
import { sharedCounter } from './counter.ts';
import { Jobs } from './jobs.ts';
import { PublishedElements } from './published-elements.ts';
import { Trace } from './trace.ts';

const VERSION = 1;
const MB = 1024 * 1024;

/** A display as the client last saw it, which is what a diff starts from. */
export interface Shown {
  header: string;
  place: string;
  elements: Element[];
  notes: string[];
}

export interface DeviceState {
  memory: DeviceMemory;
  shown: Record<number, Shown>;
  /** Where logs start by default. */
  lastLaunch?: { app: string; at: string };
}

export interface SavedSession {
  version: number;
  id: string;
  devices: [string, DeviceState][];
  jobs: string[];
  heal?: boolean;
}

export interface SessionOptions {
  home: string;
  artifactsMaxMb: number;
  tracesMaxMb: number;
  /** What `toJSON` gave. One that does not fit is ignored, which only makes its refs stale. */
  saved?: unknown;
  /** Told when the home folder cannot be written. */
  onTrouble?: (error: unknown) => void;
}

/** What one client owns. `Result` is what its jobs give. */
export class Session<Result = unknown> {
  readonly id: string;
  readonly refIds: IdSource;
  readonly artifacts: Artifacts;
  readonly trace: Trace;
  readonly sightings: PublishedElements;
  readonly jobs: Jobs<Result>;
  /** What its trace must not hold. They are never saved. */
  readonly secrets = new Secrets();
  /** Overrides the `heal` setting for this client. */
  heal: boolean | undefined;
  readonly #counters: Record<'f' | 'j', IdSource>;
  readonly #devices: Map<string, DeviceState>;

  constructor({
    home,
    artifactsMaxMb,
    tracesMaxMb,
    saved,
    onTrouble = () => undefined,
  }: SessionOptions) {
    const old = isSaved(saved) ? saved : undefined;
    const started = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
    this.id = old?.id ?? `${started}-${randomBytes(4).toString('hex')}`;
    this.#devices = new Map(old?.devices);
    this.jobs = new Jobs(old?.jobs);
    this.heal = typeof old?.heal === 'boolean' ? old.heal : undefined;
    const counter = (name: string): IdSource => sharedCounter(join(home, 'ids', name), onTrouble);
    this.refIds = counter('refs');
    this.#counters = { f: counter('frames'), j: counter('jobs') };
    this.artifacts = artifactsIn({ home, artifactsMaxMb }, this.id);
    this.trace = new Trace(join(home, 'traces', `${this.id}.jsonl`), tracesMaxMb * MB, onTrouble);
    this.sightings = new PublishedElements(home);
  }

  /** A new name for a frame (`f3`) or a job (`j1`). */
  nextId(kind: 'f' | 'j'): string {
    return kind + this.#counters[kind](1);
  }

  device(id: string): DeviceState {
    const state = this.#devices.get(id) ?? { memory: { scopes: [], frames: [] }, shown: {} };
    this.#devices.set(id, state);
    return state;
  }

  toJSON(): SavedSession {
    const { id, jobs, heal } = this;
    return { version: VERSION, id, devices: [...this.#devices], jobs: jobs.ids, heal };
  }
}

export function artifactsIn(
  { home, artifactsMaxMb }: Pick<SessionOptions, 'home' | 'artifactsMaxMb'>,
  session: string,
): Artifacts {
  return new Artifacts(join(home, 'artifacts', `v${VERSION}`), session, artifactsMaxMb * MB);
}

function isSaved(value: unknown): value is SavedSession {
  const { version, id, devices, jobs } = (value ?? {}) as Partial<SavedSession>;
  const isState = (entry: [string, Partial<DeviceState> | undefined]): boolean =>
    Array.isArray(entry) &&
    Array.isArray(entry[1]?.memory?.scopes) &&
    Array.isArray(entry[1].memory.frames) &&
    typeof entry[1].shown === 'object';
  return (
    version === VERSION &&
    typeof id === 'string' &&
    /^[\w-]+$/.test(id) &&
    Array.isArray(jobs) &&
    Array.isArray(devices) &&
    devices.every(isState)
  );
}
