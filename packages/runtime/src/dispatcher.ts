import { randomUUID } from 'node:crypto';
import { abortable, asError, withScope } from '@thumbwright/core';
import type { Device } from '@thumbwright/device';
import { addLateErrors, maskEvents } from './app-errors.ts';
import type { Catalogue } from './catalogue.ts';
import { changesDevice } from './gate/effects.ts';
import { Gate } from './gate/gate.ts';
import type { AskPerson } from './gate/policy.ts';
import { withHealing } from './heal/with-healing.ts';
import { render, type Reply } from './render/reply.ts';
import type { Args, Finished, Report } from './report.ts';
import type { Job } from './session/jobs.ts';
import type { AcquiredDevice, Session } from './session/session.ts';
import { TraceScreens } from './session/trace-screens.ts';
import type { Turns } from './sharing/turns.ts';
import type {
  Call,
  Context,
  DeviceContext,
  DeviceTool,
  HealRequest,
  Operation,
  Progress,
  Resource,
  Tool,
} from './tool.ts';
import { recordInvalid, recordStep, type Nesting } from './trace-step.ts';

/** Ways back to whoever made a call. */
export interface Caller extends Pick<Context, 'onSend'> {
  /** Reaches a person, for approvals. */
  ask?: AskPerson;
  progress?: Progress;
  heal?: HealRequest;
  /** The reply goes to the client, so it can carry the errors that apps have logged meanwhile. */
  replied?: boolean;
}

interface RunOptions extends Caller, Nesting, Pick<Context, 'signal'> {
  /** Shared by a call and its steps, so that no other process acts between two of those. */
  turns: Turns;
}

/** Takes every call of a session the same way: validate, lease, apply the policy, run, heal, trace, render. */
export class Dispatcher {
  readonly session: Session;
  readonly catalogue: Catalogue;
  readonly #gate: Gate;
  /** Absent without `--trace-screens`. */
  readonly #screens?: TraceScreens;

  constructor(session: Session, catalogue: Catalogue) {
    this.session = session;
    this.catalogue = catalogue;
    this.#gate = new Gate(session.policy, session.id);
    if (session.settings.traceScreens)
      this.#screens = new TraceScreens(session.settings, session.id);
  }

  /** Never rejects: a failure is a reply with `error` set. */
  async call(
    name: string,
    args: unknown,
    signal?: AbortSignal,
    caller: Caller = {},
  ): Promise<Reply> {
    const finished = await this.#answer(name, args, signal, caller).catch(failed);
    const warnings = this.session.takeWarnings(finished.device?.driver.id);
    return this.#render(finished, [...warnings, ...(await this.#gate.takeAnswers())]);
  }

  /** Never rejects either. Warnings wait for the next call, as they would spoil the content. */
  async read({ call }: Resource, device?: string, signal?: AbortSignal): Promise<Reply> {
    const job = this.#start({ ...call, args: { ...call.args, device } }, {});
    const finished = await abortable(job.result, signal).catch((error: unknown) => {
      job.cancel();
      return failed(error);
    });
    return this.#render(finished, []);
  }

  #render(finished: Finished, warnings: string[]): Reply {
    return render(finished, { session: this.session, profiles: this.catalogue.profiles, warnings });
  }

  async #answer(
    name: string,
    args: unknown,
    signal: AbortSignal | undefined,
    caller: Caller,
  ): Promise<Finished> {
    const call = this.#validate(name, args);
    const { jobs, options } = this.session;
    const collected = call.tool.job?.(call.args);
    const job =
      collected === undefined
        ? this.#start(call, { ...caller, replied: true })
        : jobs.get(collected);
    const finished = await this.#await(job, signal);
    if (finished) {
      if (collected !== undefined) jobs.delete(collected);
      return finished;
    }
    const id = collected ?? this.session.nextId('j');
    if (collected === undefined) jobs.add(id, job);
    const lines = [`running ${id}: collect it with wait_for job=${id}`];
    return { report: { lines, data: { job: id } }, durationMs: options.callTimeoutMs ?? 0 };
  }

  #validate(name: string, args: unknown): Call {
    let effect: Tool['effect'] | undefined;
    try {
      ({ effect } = this.catalogue.tool(name));
      return this.catalogue.prepare(name, args);
    } catch (thrown) {
      const error = asError(thrown);
      if (effect === 'input') error.delivery = 'not_sent';
      recordInvalid(this.session, name, args, error.code);
      throw error;
    }
  }

  #start(call: Call, caller: Caller): Job {
    const turns: Turns = new Map();
    return this.session.start((signal) =>
      this.#run(call, { ...caller, signal, turns }).finally(() => turns.forEach((end) => end())),
    );
  }

  /** Undefined if time runs out first. Cancelling the wait cancels the work. */
  async #await(job: Job, signal: AbortSignal | undefined): Promise<Finished | undefined> {
    const { callTimeoutMs } = this.session.options;
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise<undefined>((resolve) => {
      if (callTimeoutMs !== undefined) timer = setTimeout(() => resolve(undefined), callTimeoutMs);
    });
    try {
      return await abortable(Promise.race([job.result, timeUp]), signal);
    } catch {
      job.cancel();
      return await job.result;
    } finally {
      clearTimeout(timer);
    }
  }

  async #run(call: Call, given: RunOptions): Promise<Finished> {
    const nesting = { call: randomUUID().slice(-12), parent: given.parent, within: given.within };
    const options = { ...given, ...nesting };
    const start = performance.now();
    const { tool, args } = call;
    let device: Device | undefined;
    let report: Report;
    try {
      if (tool.onDevice) {
        const named = args.device as string | undefined;
        const turns = tool.onlyWatches ? undefined : options.turns;
        // A call that --read-only is about to refuse must not keep others off the device.
        const refused = this.session.policy.readOnly && changesDevice(tool);
        const acquired = await this.session.acquire(
          named,
          tool.effect !== 'read' && !refused,
          options.signal,
          turns,
        );
        device = acquired.device;
        report = await this.#runOn(acquired, call, options);
      } else {
        report = await this.#gate.run(call, this.#context(call, options), options.ask);
        device = report.device;
      }
    } catch (thrown) {
      const error = asError(thrown);
      if (tool.effect === 'input' && !device) error.delivery = 'not_sent';
      report = { error };
    }
    const finished = { report, device, durationMs: Math.round(performance.now() - start) };
    const step = recordStep(this.session, call, finished, nesting, this.#screens);
    maskEvents(report, this.session.secrets);
    this.#gate.record(call, step);
    this.session.options.onStep(step, finished);
    return finished;
  }

  /** The call is also cancelled when its device goes to another session. */
  #runOn(
    { device, android, permit }: AcquiredDevice,
    call: Call,
    options: RunOptions,
  ): Promise<Report> {
    const state = this.session.stateOf(device.driver.id);
    return withScope([options.signal, permit?.signal], (signal) => {
      const context = { ...this.#context(call, { ...options, signal }), device, android, state };
      const work = this.#gate.run(call, context, options.ask);
      const report = withHealing(work, call, context, options.heal);
      const whole = options.replied ? addLateErrors(report, context) : report;
      return this.#screens?.after(whole, call, context, options.within) ?? whole;
    }).finally(() => permit?.done());
  }

  async #operate<T>(
    { device, args, signal, ...described }: Operation,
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
    const own = { ...options, signal: signal ?? options.signal, heal: false } as const;
    const { error } = (await this.#run(call, own)).report;
    if (error) throw error;
    return result;
  }

  #context(
    { tool }: Call,
    { signal, onSend, ask, progress, turns, call: parent }: RunOptions,
  ): Context {
    const { session } = this;
    const step = { signal, ask, progress, turns, parent, within: tool.name };
    return {
      session,
      settings: session.settings,
      android: session.options.android,
      hostRoot: session.policy.hostRoot,
      reach: session.policy.reach,
      vision: session.vision,
      signal,
      onSend,
      progress: progress ?? (() => undefined),
      prepare: (name, args) => this.#gate.check(this.catalogue.prepare(name, args)),
      run: async (call, options) => (await this.#run(call, { ...step, ...options })).report,
      onDevice: (operation, work) => this.#operate(operation, work, step),
    };
  }
}

function failed(error: unknown): Finished {
  return { report: { error: asError(error) }, durationMs: 0 };
}
