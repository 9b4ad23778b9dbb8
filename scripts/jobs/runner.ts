import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Backend, Job } from './job.ts';
import { startServer, type Server } from './server.ts';
import type { TestDevice } from './test-device.ts';
import { User } from './user.ts';

/** Android's preference screens write their file on another thread. */
const WRITE_MS = 500;

export interface Outcome {
  /** Absent when the job passed. */
  fault?: string;
  transcript: string[];
}

/** Runs jobs one after another on a device, and keeps a server for as long as it can. */
export class Runner {
  readonly #device: TestDevice;
  #running: { backend: Backend; server: Server } | undefined;

  constructor(device: TestDevice) {
    this.#device = device;
  }

  async run(job: Job, backend: Backend): Promise<Outcome> {
    let user: User | undefined;
    try {
      await this.#device.reset(job.app, job.screen);
      if (!(await this.#mismatch(job))) throw new Error('the judge passes before the job has run');
      user = new User(await this.#serverOn(backend));
      if (job.screen) await user.call('observe');
      await job.steps(user);
      const fault =
        (await this.#mismatch(job)) && (await sleep(WRITE_MS).then(() => this.#mismatch(job)));
      return { fault, transcript: user.transcript };
    } catch (error) {
      // A server that has fallen back, or is still at work, would fail the jobs that follow.
      await this.stopServer();
      return { fault: (error as Error).message, transcript: user?.transcript ?? [] };
    }
  }

  async stopServer(): Promise<void> {
    await this.#running?.server.close();
    this.#running = undefined;
  }

  async #serverOn(backend: Backend): Promise<Server> {
    if (this.#running?.backend !== backend) await this.stopServer();
    this.#running ??= { backend, server: await startServer(this.#device, backend) };
    return this.#running.server;
  }

  async #mismatch(job: Job): Promise<string | undefined> {
    if (this.#device.stateNeedsAutomation) await this.stopServer();
    const actual = job.read(await this.#device.state(job.app));
    if (isDeepStrictEqual(actual, job.expected)) return undefined;
    return `the app has ${JSON.stringify(actual)}, and not ${JSON.stringify(job.expected)}`;
  }
}
