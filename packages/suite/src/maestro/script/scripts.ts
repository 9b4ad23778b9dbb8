import {
  hasCode,
  messageOf,
  parseJson,
  Queue,
  quote,
  throwIfAborted,
  ThumbwrightError,
  withScope,
} from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import type { HostAccess } from '../../host.ts';
import { bad } from '../../problems.ts';
import type { SourceLocation } from '../../project/types.ts';
import { errorOf, nameOf, shortened, TIMEOUT_VARIABLE } from './failures.ts';
import { GLOBAL_NAMES } from './globals.ts';
import { callHttp } from './http.ts';
import type { HttpAnswer, HttpCall, Job } from './messages.ts';
import { learnNamedSecrets } from './secret-names.ts';
import { replaceExpressions } from './syntax.ts';
import { ScriptThread } from './thread.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
/** For a script together with its requests. It is what Maestro gives one request. */
const LONGEST_MS = 300_000;
const MAX_LOG_LENGTH = 2000;

export interface Script {
  source: string;
  /** Where its first line is. */
  at: SourceLocation;
}

/** The JavaScript of one flow, whose variables and `output` last until it is closed. */
export interface Scripts {
  /** Replaces each `${…}` with its value. */
  interpolate(text: string): Promise<string>;
  /** Runs each `${…}` for what it does, and not for its value. */
  execute(text: string): Promise<void>;
  /** Runs a file of `runScript`, which alone sees `env`. `folder` is the file's. */
  run(script: Script, env: Record<string, string>, folder?: string): Promise<void>;
  define(name: string, value: string): Promise<void>;
  /** What `work` defines is gone when it ends, as for a subflow. */
  scoped<T>(work: () => Promise<T>): Promise<T>;
  /** `maestro.copiedText`. */
  copiedText: string | undefined;
  /** What `console.log` has written since the last call. */
  takeLogs(): string[];
  close(): Promise<void>;
}

interface ScriptOptions {
  host: HostAccess;
  secrets: Secrets;
  signal: AbortSignal;
}

/** The engine starts with the first expression that is more than a variable's name. */
export const openScripts = (options: ScriptOptions): Promise<Scripts> =>
  Promise.resolve(new FlowScripts(options));

class FlowScripts implements Scripts {
  copiedText: string | undefined;
  readonly #options: ScriptOptions;
  readonly #queue = new Queue();
  readonly #logs: string[] = [];
  #variables = new Map<string, string>();
  #thread: ScriptThread | undefined;
  /** Why the engine is gone. A new one would lack `output`, and so give wrong values. */
  #ended: string | undefined;

  constructor(options: ScriptOptions) {
    this.#options = options;
  }

  interpolate(text: string): Promise<string> {
    return replaceExpressions(text, async (source) => {
      const name = source.trim();
      const plain = /^[A-Za-z_]\w*$/.test(name) && !GLOBAL_NAMES.test(name);
      const known = plain ? this.#variables.get(name) : undefined;
      return known ?? this.#evaluate({ source, wantsValue: true });
    });
  }

  async execute(text: string): Promise<void> {
    await replaceExpressions(text, (source) => this.#evaluate({ source, wantsValue: false }));
  }

  run({ source, at }: Script, env: Record<string, string>, folder?: string): Promise<void> {
    return this.scoped(async () => {
      for (const [name, value] of Object.entries(env)) await this.define(name, value);
      const placed = '\n'.repeat(at.line - 1) + source;
      await this.#evaluate({ source: placed, file: at.file, wantsValue: false }, folder);
    });
  }

  define(name: string, value: string): Promise<void> {
    learnNamedSecrets({ [name]: value }, this.#options.secrets);
    this.#variables.set(name, value);
    return Promise.resolve();
  }

  async scoped<T>(work: () => Promise<T>): Promise<T> {
    const outer = this.#variables;
    this.#variables = new Map(outer);
    try {
      return await work();
    } finally {
      this.#variables = outer;
    }
  }

  takeLogs(): string[] {
    return this.#logs.splice(0).map((line) => this.#options.secrets.mask(line));
  }

  close(): Promise<void> {
    return this.#end('its flow has ended');
  }

  async #end(reason: string): Promise<void> {
    this.#ended ??= reason;
    await this.#thread?.close();
  }

  #evaluate(code: Pick<Job, 'source' | 'file' | 'wantsValue'>, folder?: string): Promise<string> {
    const { copiedText } = this;
    const job = {
      ...code,
      variables: [...this.#variables],
      copiedText,
      timeoutMs: this.#timeoutMs(),
    };
    return this.#queue.run(() =>
      withScope([this.#options.signal], async (signal, abort) => {
        const timer = setTimeout(() => {
          const cause = `${nameOf(job)} and its requests took over ${LONGEST_MS / 60_000} minutes`;
          abort(new ThumbwrightError('TIMEOUT', cause, 'Check the server that it calls.'));
        }, LONGEST_MS);
        try {
          return await this.#runJob(job, signal, folder);
        } finally {
          clearTimeout(timer);
        }
      }),
    );
  }

  async #runJob(job: Job, signal: AbortSignal, folder?: string): Promise<string> {
    const { host, secrets } = this.#options;
    if (this.#ended !== undefined) {
      const cause = `${nameOf(job)} was not run, as the engine has stopped: ${this.#ended}`;
      throw new ThumbwrightError('SCRIPT_FAILED', cause, 'Correct that script first.');
    }
    let refusal: ThumbwrightError | undefined;
    const http = async (call: HttpCall): Promise<HttpAnswer> => {
      try {
        return { value: await callHttp(call, { host, secrets, signal, folder }) };
      } catch (error) {
        if (!hasCode(error, 'POLICY_DENIED')) return { error: messageOf(error) };
        refusal = error;
        return { stop: true };
      }
    };
    const log = (text: string): void => {
      learnNamedSecrets(parseJson(text), secrets);
      this.#logs.push(shortened(text, MAX_LOG_LENGTH));
    };
    this.#thread ??= new ScriptThread();
    const result = await this.#thread.run(job, { http, log }, signal).catch(async (error) => {
      await this.#end(messageOf(error));
      throwIfAborted(signal);
      const cause = `the engine failed in ${nameOf(job)}: ${messageOf(error)}`;
      throw new ThumbwrightError('SCRIPT_FAILED', cause, 'Work on less data at once.');
    });
    const { outcome, output } = result;
    learnNamedSecrets(parseJson(output), secrets);
    if ('value' in outcome) return outcome.value;
    // A refusal stops the script as the time limit does.
    const error = refusal ?? errorOf(outcome, job);
    if ('limit' in outcome && outcome.fatal) await this.#end(error.message);
    throw error;
  }

  #timeoutMs(): number {
    const given = this.#variables.get(TIMEOUT_VARIABLE);
    const ms = Number(given ?? DEFAULT_TIMEOUT_MS);
    if (ms >= 1 && ms <= LONGEST_MS) return ms;
    const cause = `${TIMEOUT_VARIABLE} is ${quote(given ?? '', 40)}`;
    throw bad(cause, `Give a number of milliseconds from 1 to ${LONGEST_MS}.`);
  }
}
