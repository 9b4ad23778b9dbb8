import type { AdbDevice, AdbOptions } from '@thumbwright/adb';
import { AgentClient, type Capability } from '@thumbwright/android-agent';
import { hasCode, ThumbwrightError, type WarningListener } from '@thumbwright/core';
import type { ScrcpyInstall, ScrcpySession } from '@thumbwright/scrcpy';
import { Supervisor } from './supervisor.ts';

export type BackendChoice = 'auto' | 'adb' | 'agent' | 'scrcpy';

export interface BackendOptions extends Pick<AdbOptions, 'onCommand'> {
  /** Which fast backend to try. Plain adb takes over whatever it cannot do. Default: `auto`. */
  backend?: BackendChoice;
  /** scrcpy's program, its server file, or their folder. */
  scrcpy?: string;
  /** The video decoder. Default: `ffmpeg` on the PATH. */
  ffmpeg?: string;
  env?: Readonly<Record<string, string | undefined>>;
}

/** The fast backends of one device: which may be used, which are running, and what went wrong. */
export class Backends {
  readonly choice: BackendChoice;
  readonly agent: Supervisor<AgentClient>;
  /** When input last ended, by `performance.now()`. No older frame shows its effect. */
  lastInputAt = 0;
  readonly #device: AdbDevice;
  readonly #options: BackendOptions;
  readonly #sessions = new Map<number, Supervisor<ScrcpySession>>();
  /** The displays whose session carries video, with its long edge. */
  readonly #streams = new Map<number, { maxSize?: number }>();
  readonly #warn: WarningListener;
  /** The displays whose stream is starting. Its caller gets a failure as an error, not as a warning. */
  readonly #starting = new Set<number>();
  /** Why the running agent's last read or frame failed, if it did. */
  readonly #failures = new Map<Capability, ThumbwrightError>();
  readonly #warnedOf = new Set<Capability>();
  #install: Promise<ScrcpyInstall> | undefined;
  #noScrcpy = false;

  constructor(device: AdbDevice, options: BackendOptions, warn: WarningListener) {
    this.#warn = warn;
    this.#device = device;
    this.#options = options;
    this.choice = options.backend ?? 'auto';
    this.agent = new Supervisor(
      'the on-device agent',
      (signal) => this.#startAgent(signal),
      this.#warn,
    );
  }

  get allowsAgent(): boolean {
    return this.choice === 'auto' || this.choice === 'agent';
  }

  /** Whether a fast backend may still be available for input. This asks the device nothing. */
  get mayHaveFastInput(): boolean {
    const agent =
      this.allowsAgent && !this.agent.inCooldown && !this.agent.current?.info.faults.input;
    return agent || (this.#allowsScrcpy && this.#sessions.get(0)?.inCooldown !== true);
  }

  /** The running on-device agent, if it passed its self-test for `capability`. Starts nothing. */
  runningAgent(capability?: Capability): AgentClient | undefined {
    const agent = this.agent.current;
    const fault = capability && agent?.info.faults[capability];
    // The tool that held the automation slot may have gone since.
    return agent?.alive && (!fault || fault.code === 'AUTOMATION_BUSY') ? agent : undefined;
  }

  async agentFor(
    capability: Capability | undefined,
    signal?: AbortSignal,
  ): Promise<AgentClient | undefined> {
    if (this.allowsAgent) await this.agent.get(signal);
    return this.runningAgent(capability);
  }

  worked(capability: Capability): void {
    this.#failures.delete(capability);
  }

  failed(capability: Capability, error: ThumbwrightError): void {
    this.#failures.set(capability, error);
  }

  /** Plain adb has done the work. If the agent had failed at it, that is said once. */
  fellBack(capability: 'tree' | 'frames'): void {
    const failure = this.#failures.get(capability);
    if (!failure || this.#warnedOf.has(capability)) return;
    this.#warnedOf.add(capability);
    const work = capability === 'tree' ? 'read the screen' : 'take a frame';
    this.#warn(
      `the on-device agent could not ${work} (${failure.message}); a slower backend does so whenever it cannot`,
    );
  }

  runningScrcpy(display: number): ScrcpySession | undefined {
    const session = this.#sessions.get(display)?.current;
    return session?.status().running ? session : undefined;
  }

  /** The scrcpy session for input. A missing scrcpy gets a warning only if it was asked for. */
  async scrcpyFor(display: number, signal?: AbortSignal): Promise<ScrcpySession | undefined> {
    if (!this.#allowsScrcpy) return undefined;
    try {
      await this.scrcpyInstall();
    } catch (error) {
      if (!hasCode(error, 'SCRCPY_NOT_FOUND') || this.choice === 'scrcpy') {
        this.#warn(
          `scrcpy cannot be used (${(error as Error).message}), so a slower backend is in use`,
        );
      }
      this.#noScrcpy = true;
      return undefined;
    }
    await this.#supervisorOf(display).get(signal);
    return this.runningScrcpy(display);
  }

  scrcpyInstall(): Promise<ScrcpyInstall> {
    const { scrcpy: path, env } = this.#options;
    this.#install ??= import('@thumbwright/scrcpy').then(({ findScrcpy }) =>
      findScrcpy({ path, env }),
    );
    // A failure is not cached, since scrcpy may be installed before the next try.
    this.#install.catch(() => (this.#install = undefined));
    return this.#install;
  }

  get streams(): { display: number; supervisor: Supervisor<ScrcpySession> }[] {
    return [...this.#streams.keys()].map((display) => ({
      display,
      supervisor: this.#supervisorOf(display),
    }));
  }

  /** The display's stream, started again if it has died. */
  async streamOf(display: number, signal?: AbortSignal): Promise<ScrcpySession | undefined> {
    return this.#streams.has(display) ? this.#supervisorOf(display).get(signal) : undefined;
  }

  async startStream(
    display: number,
    maxSize: number | undefined,
    signal?: AbortSignal,
  ): Promise<ScrcpySession> {
    await this.scrcpyInstall();
    this.#noScrcpy = false;
    const supervisor = this.#supervisorOf(display);
    await supervisor.stop();
    supervisor.resetBackoff();
    this.#streams.set(display, { maxSize });
    this.#starting.add(display);
    const session = await supervisor
      .get(signal)
      .finally(() => this.#starting.delete(display))
      .catch(async (error: unknown) => {
        await this.stopStream(display);
        throw error;
      });
    if (session) return session;
    this.#streams.delete(display);
    throw (
      supervisor.failure ??
      new ThumbwrightError('STREAM_FAILED', 'the device has gone', 'Check list_devices.')
    );
  }

  /** Stops the display's stream. False if there was none. */
  async stopStream(display: number): Promise<boolean> {
    if (!this.#streams.delete(display)) return false;
    await this.#supervisorOf(display).stop();
    return true;
  }

  /** Ends every cooldown, since another device may come back under the same serial. */
  resetBackoff(): void {
    for (const supervisor of [this.agent, ...this.#sessions.values()]) supervisor.resetBackoff();
  }

  async close(): Promise<void> {
    this.#streams.clear();
    await Promise.all(
      [this.agent, ...this.#sessions.values()].map((supervisor) => supervisor.stop()),
    );
  }

  get #allowsScrcpy(): boolean {
    return (this.choice === 'auto' || this.choice === 'scrcpy') && !this.#noScrcpy;
  }

  async #startAgent(signal: AbortSignal): Promise<AgentClient> {
    const agent = await AgentClient.start(this.#device, {
      signal,
      onRequest: ({ name, ...ended }) =>
        this.#options.onCommand?.({
          device: this.#device.serial,
          kind: 'socket',
          argv: ['agent', name],
          ...ended,
        }),
    });
    this.#failures.clear();
    for (const [capability, { code, message }] of Object.entries(agent.info.faults)) {
      if (code === 'AUTOMATION_BUSY' || capability === 'clipboard') continue;
      this.#warn(
        `the on-device agent failed its ${capability} test (${message}), so a slower backend does that`,
      );
    }
    return agent;
  }

  #supervisorOf(display: number): Supervisor<ScrcpySession> {
    const start = async (signal: AbortSignal): Promise<ScrcpySession> => {
      const [{ ScrcpySession }, { server }] = await Promise.all([
        import('@thumbwright/scrcpy'),
        this.scrcpyInstall(),
      ]);
      const stream = this.#streams.get(display);
      const { ffmpeg } = this.#options;
      const options = { server, display, video: stream !== undefined, ...stream, ffmpeg, signal };
      const session = await ScrcpySession.start(this.#device, options);
      // The control socket silently drops refused input. A stream is worth watching even so.
      // InputManager.injectInputEvent: https://github.com/Genymobile/scrcpy/blob/v4.1/server/src/main/java/com/genymobile/scrcpy/wrappers/InputManager.java#L57
      if (!stream)
        await session
          .selfTest(signal)
          .catch((error: unknown) => session.close().then(() => Promise.reject(error)));
      return session;
    };
    const warn = (warning: string): void => {
      if (!this.#starting.has(display)) this.#warn(warning);
    };
    const supervisor = this.#sessions.get(display) ?? new Supervisor('scrcpy', start, warn);
    this.#sessions.set(display, supervisor);
    return supervisor;
  }
}
