import { extname } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { abortable } from '@thumbwright/core';
import type { HttpAnswer, HttpCall, Job, Outcome, ThreadData, ThreadMessage } from './messages.ts';

/** The build puts every file in one folder. */
const WORKER = new URL(
  extname(import.meta.url) === '.ts' ? '../../script-worker.ts' : 'script-worker.js',
  import.meta.url,
);
/** For starting, and for the sandbox to notice that time is up. */
const GRACE_MS = 10_000;

interface Ending {
  outcome: Outcome;
  output: string;
}

/** For a built-in function that runs past the time limit, where nothing can interrupt it. */
const STUCK: Ending = { outcome: { limit: 'time', fatal: true }, output: '' };

interface Listener {
  log(text: string): void;
  http(call: HttpCall): Promise<HttpAnswer>;
}

/** The thread that a flow's sandbox lives in. It runs one job at a time. */
export class ScriptThread {
  readonly #worker: Worker;
  readonly #channel = new MessageChannel();
  readonly #answered = new Int32Array(new SharedArrayBuffer(4));
  #crash: Error | undefined;

  constructor() {
    const answers = this.#channel.port2;
    this.#worker = new Worker(WORKER, {
      workerData: { answers, answered: this.#answered } satisfies ThreadData,
      transferList: [answers],
      // WebAssembly's frames are larger than QuickJS reckons, and its own check must come first.
      resourceLimits: { stackSizeMb: 64, maxOldGenerationSizeMb: 512 },
      env: {},
      // A thread refuses some of the flags that a program may have, such as --input-type.
      execArgv: [],
      // Standard output may be carrying MCP.
      stdout: true,
      stderr: true,
    });
    this.#worker.on('error', (error: Error) => (this.#crash = error));
  }

  /** After a fatal outcome or a rejection, the thread is of no more use. */
  async run(job: Job, listener: Listener, signal: AbortSignal): Promise<Ending> {
    let timer: NodeJS.Timeout | undefined;
    const ended = new Promise<Ending>((resolve, reject) => {
      if (this.#crash) return reject(this.#crash);
      const watch = (): void => {
        timer = setTimeout(resolve, job.timeoutMs + GRACE_MS, STUCK);
      };
      this.#worker.on('exit', () => reject(this.#crash ?? new Error('it was closed')));
      this.#worker.on('message', (message: ThreadMessage) => {
        if ('log' in message) return listener.log(message.log);
        if ('outcome' in message) return resolve(message);
        clearTimeout(timer);
        listener.http(message.http).then((answer) => {
          if (signal.aborted) return;
          watch();
          this.#answer(answer);
        }, reject);
      });
      watch();
      this.#worker.postMessage(job);
    });
    try {
      return await abortable(ended, signal);
    } finally {
      clearTimeout(timer);
      this.#worker.removeAllListeners('message').removeAllListeners('exit');
    }
  }

  async close(): Promise<void> {
    this.#channel.port1.close();
    await this.#worker.terminate();
  }

  #answer(answer: HttpAnswer): void {
    this.#channel.port1.postMessage(answer);
    Atomics.store(this.#answered, 0, 1);
    Atomics.notify(this.#answered, 0);
  }
}
