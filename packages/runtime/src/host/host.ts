import { join } from 'node:path';
import { messageOf } from '@thumbwright/core';
import { MeteredVision, type MeteredVisionOptions } from '@thumbwright/device';
import { ledgerFromEnv, type Ledger } from '@thumbwright/ledger';
import { Ocr } from '@thumbwright/ocr';
import { createLog, type Log, type Settings } from '@thumbwright/settings';
import { visionFromEnv, type Vision } from '@thumbwright/vision';
import { Catalogue } from '../catalogue.ts';
import { Dispatcher, type DispatcherOptions } from '../dispatcher.ts';
import type { Policy } from '../gate/policy.ts';
import { lockDevice, occupantOf, socketFor } from '../leases/device-lock.ts';
import { Leases } from '../leases/leases.ts';
import { Takeovers } from '../leases/takeovers.ts';
import type { Opener, Sharing } from '../session/devices.ts';
import { Session } from '../session/session.ts';
import type { Step } from '../session/trace.ts';
import type { Finished, Profile } from '../tool.ts';
import { Connection } from './connection.ts';
import { openersFor } from './openers.ts';
import { createPolicy } from './policy.ts';

export interface HostOptions {
  /** What `--profile` can choose from. */
  profiles: readonly Profile[];
  /** Long calls go on as jobs, which only a process that stays can do. */
  jobs: boolean;
  simulatorState?: unknown;
}

/** One session. What is left out is as the host has it. */
export interface OpenOptions extends Omit<Sharing, 'leases'> {
  /** For calls that name none. */
  device?: string;
  catalogue?: Catalogue;
  policy?: Partial<Policy>;
  settings?: Partial<DispatcherOptions['settings']>;
  /** False keeps the vision provider from it. */
  ledger?: MeteredVisionOptions['ledger'] | false;
  openers?: Record<string, Opener>;
  saved?: unknown;
}

export type StepListener = (step: Step, session: Dispatcher) => void;

/** What the sessions of one process share. It touches no device until a tool needs one. */
export class Host {
  readonly settings: Settings;
  readonly log: Log;
  readonly policy: Policy;
  readonly catalogue: Catalogue;
  readonly connection: Connection;
  readonly leases: Leases;
  readonly takeovers: Takeovers;
  readonly openers: Record<string, Opener>;
  readonly ocr?: Ocr;
  readonly vision?: Vision;
  /** Absent without a vision provider. */
  readonly ledger?: Ledger;
  readonly #jobs: boolean;
  readonly #sessions = new Set<Dispatcher>();
  readonly #listeners = new Set<StepListener>();
  #troubled = false;

  constructor(settings: Settings, { profiles, jobs, simulatorState }: HostOptions) {
    const { home, env, ocr: engine } = settings;
    this.settings = settings;
    this.#jobs = jobs;
    this.log = createLog(settings.logLevel);
    this.vision = visionFromEnv(env);
    this.ledger = this.vision && ledgerFromEnv(env, home);
    this.policy = createPolicy(settings, this.log);
    const wanted = [...settings.profiles, ...(this.vision ? ['vision'] : [])];
    this.catalogue = new Catalogue(profiles, wanted, this.policy);
    // The limit is that of MCP clients, which a single command has not.
    if (jobs && this.catalogue.warning) this.log('warn', this.catalogue.warning);
    this.connection = new Connection(settings, simulatorState);
    this.takeovers = new Takeovers((device) => this.connection.deviceLockKey(device));
    this.leases = leasesOn(this.connection, this.takeovers, settings.leaseIdleMs);
    this.openers = openersFor(settings);
    if (engine !== 'off') {
      this.ocr = new Ocr({ engine, models: settings.ocrModels, cacheDir: join(home, 'ocr') });
    }
  }

  get sessions(): Dispatcher[] {
    return [...this.#sessions];
  }

  /** Hears of every call in every session as it ends, until the returned function is called. */
  onStep(listener: StepListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A session with refs, frames, artifacts and leases of its own. Closing it leaves the others be. */
  open({ name, role, devices, saved, ...own }: OpenOptions): Dispatcher {
    const settings = { ...this.settings, ...own.settings };
    const policy = { ...this.policy, ...own.policy };
    const { templates, idleTimeoutMs, touchIdleMs } = settings;
    const onTrouble = (error: unknown): void => this.#warnOnce(error);
    const session = new Session<Finished>({ ...settings, saved, onTrouble });
    const dispatcher: Dispatcher = new Dispatcher({
      catalogue: own.catalogue ?? this.catalogue,
      session,
      settings,
      policy,
      android: () => this.connection.android(),
      defaultDevice: own.device ?? settings.device,
      sharing: { leases: this.leases, name, role, devices },
      openers: own.openers ?? this.openers,
      mayRecover: async (device) => !policy.readOnly && !(await this.#isInUseElsewhere(device)),
      deviceOptions: {
        locateFile: (path) => policy.hostRoot.locate(path),
        ocr: this.ocr,
        vision: this.#questions(session, own.ledger ?? this.ledger),
        templates,
        idleTimeoutMs,
        touchIdleMs,
      },
      callTimeoutMs: this.#jobs ? settings.callTimeoutMs : undefined,
      onFinished: (step, { report: { error } }) => {
        const { tool, durationMs } = step;
        if (error?.code === 'INTERNAL') this.log('error', `${tool} failed`, { err: error.cause });
        else this.log('debug', tool, { durationMs, code: error?.code });
        for (const listener of this.#listeners) listener(step, dispatcher);
      },
      onClosed: () => this.#sessions.delete(dispatcher),
    });
    this.#sessions.add(dispatcher);
    return dispatcher;
  }

  /** Closes every session first, while their devices can still be put right. */
  async close(): Promise<void> {
    await Promise.allSettled(this.sessions.map((session) => session.close()));
    await Promise.all([this.connection.close(), this.ocr?.close()]);
  }

  /** Whether another process has the device's lease, or a person has taken it over. */
  async #isInUseElsewhere(device: string): Promise<boolean> {
    if (this.leases.list().some((lease) => lease.device === device)) return false;
    if (await occupantOf(socketFor(await this.connection.deviceLockKey(device)))) return true;
    return this.takeovers.refuseIfMarked(device).then(
      () => false,
      () => true,
    );
  }

  #questions(session: Session<Finished>, ledger: OpenOptions['ledger']): MeteredVision | undefined {
    if (!this.vision || !ledger) return undefined;
    return new MeteredVision({
      vision: this.vision,
      ledger,
      session: session.id,
      save: async ({ data }) =>
        (await session.artifacts.save(`${session.nextId('f')}.jpg`, data)).path,
    });
  }

  #warnOnce(error: unknown): void {
    const { home } = this.settings;
    if (this.#troubled) return;
    this.#troubled = true;
    this.log('warn', `${home} cannot be written, so nothing is kept: ${messageOf(error)}`);
  }
}

function leasesOn(connection: Connection, takeovers: Takeovers, idleMs: number): Leases {
  return new Leases({
    idleMs,
    lock: async (device, occupant) =>
      lockDevice(device, socketFor(await connection.deviceLockKey(device)), occupant),
    refuseIfTakenOver: (device) => takeovers.refuseIfMarked(device),
    async ready() {
      const entries = await (await connection.android()).list();
      return entries.filter(({ state }) => state === 'device').map(({ id }) => id);
    },
  });
}
