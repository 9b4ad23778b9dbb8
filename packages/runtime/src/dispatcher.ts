import { abortable, asError, sleep, ThumbwrightError, withScope } from '@thumbwright/core';
import type { Device } from '@thumbwright/device';
import type { Catalogue } from './catalogue.ts';
import { Gate } from './gate/gate.ts';
import type { AskPerson, Policy } from './gate/policy.ts';
import { withHealing } from './heal/with-healing.ts';
import { render, type Reply } from './render/reply.ts';
import { Devices, type DevicesOptions, type Taken } from './session/devices.ts';
import type { Job } from './session/jobs.ts';
import type { Session } from './session/session.ts';
import type { Step } from './session/trace.ts';
import type {
  Args,
  Call,
  Context,
  DeviceContext,
  DeviceTool,
  Finished,
  HealRequest,
  Operation,
  Progress,
  ReplySettings,
  Report,
  Resource,
} from './tool.ts';
import { aimsOf, publishElements, stepOf } from './trace-step.ts';

export interface DispatcherOptions extends DevicesOptions {
  catalogue: Catalogue;
  session: Session<Finished>;
  settings: ReplySettings;
  policy: Policy;
  /** A call that takes longer goes on as a job. Without it, calls take as long as they take. */
  callTimeoutMs?: number;
  onFinished?: (step: Step, finished: Finished) => void;
  onClosed?: () => void;
}

/** Ways back to whoever made a call. */
export interface Caller {
  /** Reaches a person, for approvals. */
  ask?: AskPerson;
  progress?: Progress;
  heal?: HealRequest;
}

interface RunOptions extends Caller, Pick<Context, 'signal' | 'onSend'> {
  within?: string;
}

/** The one way in: checks a call, picks its device, runs it through the gate, traces it and renders the reply. */
export class Dispatcher {
  readonly catalogue: Catalogue;
  readonly session: Session<Finished>;
  readonly devices: Devices;
  readonly #options: DispatcherOptions;
  readonly #gate: Gate;
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();

  constructor(options: DispatcherOptions) {
    this.catalogue = options.catalogue;
    this.session = options.session;
    this.#options = options;
    this.devices = new Devices(options.session, options);
    this.#gate = new Gate(options.policy, options.session.id);
  }

  /** Whether a finger or a key is down on any device. */
  get holding(): boolean {
    return this.devices.all.some(
      ({ heldFingers, driver }) => heldFingers.length + (driver.held?.length ?? 0) > 0,
    );
  }

  /** Never rejects: a failure is a reply with `error` set. */
  async call(
    name: string,
    args: unknown,
    signal?: AbortSignal,
    caller: Caller = {},
  ): Promise<Reply> {
    const finished = await this.#answer(name, args, signal, caller).catch(
      (error: unknown): Finished => ({
        report: { error: asError(error) },
        durationMs: 0,
      }),
    );
    const notices = this.devices.all.flatMap((device) => {
      const prefix = device === finished.device ? '' : `${device.driver.id}: `;
      return device.takeNotices().map((notice) => prefix + notice);
    });
    notices.push(...this.devices.takeNotices());
    return render(finished, { session: this.session, profiles: this.catalogue.profiles, notices });
  }

  /** Never rejects either. Notices wait for the next call, as they would spoil the content. */
  async read({ call }: Resource, device?: string, signal?: AbortSignal): Promise<Reply> {
    const job = this.#start({ ...call, args: { ...call.args, device } }, {});
    const finished = await abortable(job.result, signal).catch((error: unknown): Finished => {
      job.cancel();
      return { report: { error: asError(error) }, durationMs: 0 };
    });
    return render(finished, {
      session: this.session,
      profiles: this.catalogue.profiles,
      notices: [],
    });
  }

  /** Cancels what is running, lifts every finger, cleans up and writes out the trace. */
  async close(): Promise<void> {
    this.#closing.abort(new ThumbwrightError('CANCELLED', 'the session ended', 'Connect again.'));
    await Promise.allSettled(this.#running);
    await this.devices.close();
    await this.session.trace.flush();
    this.#options.onClosed?.();
  }

  async #answer(
    name: string,
    args: unknown,
    signal: AbortSignal | undefined,
    caller: Caller,
  ): Promise<Finished> {
    const call = this.#prepare(name, args);
    const { jobs } = this.session;
    const collected = call.tool.job?.(call.args);
    const job = collected === undefined ? this.#start(call, caller) : jobs.get(collected);
    const finished = await this.#await(job, signal);
    if (finished) {
      if (collected !== undefined) jobs.delete(collected);
      return finished;
    }
    const id = collected ?? this.session.nextId('j');
    if (collected === undefined) jobs.add(id, job);
    const lines = [`running ${id}: collect it with wait_for job=${id}`];
    return { report: { lines, data: { job: id } }, durationMs: this.#options.callTimeoutMs ?? 0 };
  }

  #prepare(name: string, args: unknown): Call {
    const { effect } = this.catalogue.tool(name);
    try {
      return this.catalogue.prepare(name, args);
    } catch (thrown) {
      const error = asError(thrown);
      if (effect === 'input') error.delivery = 'not_sent';
      throw error;
    }
  }

  #start(call: Call, caller: Caller): Job<Finished> {
    const cancel = new AbortController();
    const result = withScope([cancel.signal, this.#closing.signal], (signal) =>
      this.#run(call, { ...caller, signal }),
    );
    const forget = (): boolean => this.#running.delete(result);
    this.#running.add(result);
    result.then(forget, forget);
    return { result, cancel: () => cancel.abort() };
  }

  /** Undefined if time runs out first. Cancelling the wait cancels the work. */
  async #await(job: Job<Finished>, signal: AbortSignal | undefined): Promise<Finished | undefined> {
    const { callTimeoutMs } = this.#options;
    try {
      return await withScope([signal], (waiting) => {
        const timeUp =
          callTimeoutMs === undefined ? [] : [sleep(callTimeoutMs, waiting).then(() => undefined)];
        return abortable(Promise.race([job.result, ...timeUp]), waiting);
      });
    } catch {
      job.cancel();
      return job.result;
    }
  }

  async #run(call: Call, options: RunOptions): Promise<Finished> {
    const start = performance.now();
    const { tool, args } = call;
    let device: Device | undefined;
    let report: Report;
    try {
      if (tool.onDevice) {
        const named = args.device as string | undefined;
        const taken = await this.devices.take(named, tool.effect !== 'read', options.signal);
        device = taken.device;
        report = await this.#runOn(taken, call, options);
      } else {
        report = await this.#gate.run(call, this.#context(call, options), options.ask);
      }
    } catch (thrown) {
      const error = asError(thrown);
      if (tool.effect === 'input' && !device) error.delivery = 'not_sent';
      report = { error };
    }
    const finished = { report, device, durationMs: Math.round(performance.now() - start) };
    const step = stepOf(call, finished, this.session.secrets, options.within);
    const who = { caller: this.devices.name, operator: this.devices.operator || undefined };
    this.session.trace.add({ ...step, ...who }, aimsOf(report, this.session.secrets));
    publishElements(finished, this.session);
    this.#gate.record(call, step);
    this.#options.onFinished?.(step, finished);
    return finished;
  }

  /** The call is also cancelled when its device changes hands. */
  #runOn({ device, android, use }: Taken, call: Call, options: RunOptions): Promise<Report> {
    const state = this.session.device(device.driver.id);
    return withScope([options.signal, use?.signal], (signal) => {
      const context = { ...this.#context(call, { ...options, signal }), device, android, state };
      return withHealing(this.#gate.run(call, context, options.ask), call, context, options.heal);
    }).finally(() => use?.done());
  }

  async #operate<T>(
    { device, args, ...described }: Operation,
    work: (context: DeviceContext) => Promise<T>,
    options: RunOptions,
  ): Promise<T> {
    let result!: T;
    const run = async (_: Args, context: DeviceContext): Promise<Report> => {
      result = await work(context);
      return {};
    };
    const tool: DeviceTool = { ...described, description: '', onDevice: true, args: {}, run };
    const call = { tool, args: { ...args, device } };
    const { error } = (await this.#run(call, { ...options, heal: false })).report;
    if (error) throw error;
    return result;
  }

  #context({ tool }: Call, { signal, onSend, ask, progress }: RunOptions): Context {
    const { session, settings, android, deviceOptions, policy } = this.#options;
    return {
      session,
      settings,
      android,
      hostRoot: policy.hostRoot,
      reach: policy.reach,
      signal,
      onSend,
      progress: progress ?? (() => undefined),
      devices: this.devices,
      vision: deviceOptions.vision,
      prepare: (name, args) => this.#gate.check(this.catalogue.prepare(name, args)),
      run: async (step, options) =>
        (await this.#run(step, { signal, ask, progress, ...options, within: tool.name })).report,
      onDevice: (operation, work) =>
        this.#operate(operation, work, { signal, ask, progress, within: tool.name }),
    };
  }
}
