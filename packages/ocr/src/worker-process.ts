import { fork, type ChildProcess } from 'node:child_process';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote } from '@thumbwright/core';
import type { TextLine, WorkerReply, WorkerRequest } from './types.ts';

/**
 * The child process that reads, one request at a time. A process rather than a thread, because a
 * native runtime can crash, print to stdout, or refuse to stop.
 */
export class WorkerProcess {
  #child?: ChildProcess;
  #answer?: (reply: WorkerReply) => void;

  get running(): boolean {
    return this.#child !== undefined;
  }

  /** Any failure ends the child, so that the next request starts a new one. */
  async ask(request: WorkerRequest, timeoutMs: number): Promise<TextLine[]> {
    const child = (this.#child ??= this.#start());
    const timer = setTimeout(() => void this.stop(`no answer in ${timeoutMs} ms`), timeoutMs);
    timer.unref();
    const reply = await new Promise<WorkerReply>((resolve) => {
      this.#answer = resolve;
      // A child that could not be started has no channel, and reports an error event instead.
      if (child.connected) child.send(request);
    });
    clearTimeout(timer);
    if ('lines' in reply) return reply.lines;
    await this.stop(reply.error);
    throw new Error(reply.error);
  }

  /** The child never keeps this process alive; a caller who is waiting for it does. */
  async keepAliveFor<T>(work: Promise<T>): Promise<T> {
    const timer = setInterval(() => undefined, 60_000);
    try {
      return await work;
    } finally {
      clearInterval(timer);
    }
  }

  async stop(reason: string): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    this.#answer?.({ error: reason });
    if (!child?.kill('SIGKILL')) return;
    await this.keepAliveFor(new Promise((resolve) => child.once('exit', resolve)));
  }

  #start(): ChildProcess {
    // worker.ts beside the source, worker.js beside the build.
    const script = new URL(`worker${extname(import.meta.url)}`, import.meta.url);
    const child = fork(fileURLToPath(script), {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const lost = (reason: string): void => {
      if (this.#child === child) void this.stop(reason);
    };
    child.on('message', (reply: WorkerReply) => {
      if (this.#child === child) this.#answer?.(reply);
    });
    child.on('error', (error) => lost(`its process failed with ${quote(error.message)}`));
    child.on('exit', (code, signal) => lost(`its process ended with ${signal ?? `code ${code}`}`));
    child.unref();
    child.channel?.unref();
    return child;
  }
}
