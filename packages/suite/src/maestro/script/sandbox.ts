// QuickJS, compiled to WebAssembly. It has no files, network or modules, only `SandboxHost`.
import variant from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  Scope,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from 'quickjs-emscripten-core';
import { callFaker, isFakerMethod } from './faker.ts';
import { GLOBALS } from './globals.ts';
import { callIntl } from './intl.ts';
import {
  MAX_MEMORY_MB,
  MAX_RESULT_LENGTH,
  type HttpAnswer,
  type HttpCall,
  type Job,
  type Outcome,
} from './messages.ts';
import { withoutHashbang } from './syntax.ts';

/** Node's types leave WebAssembly out. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

const PAGES_PER_MB = 16;
const STACK_BYTES = 1_000_000;
const OUTPUT_READ_MS = 1000;

interface SandboxHost {
  log(text: string): void;
  /** Blocks until the answer is there. */
  http(call: HttpCall): HttpAnswer;
}

/** Carries a value that the sandbox threw. */
class Thrown extends Error {
  readonly handle: QuickJSHandle;

  constructor(handle: QuickJSHandle) {
    super('a script threw');
    this.handle = handle;
  }
}

export class Sandbox {
  readonly #context: QuickJSContext;
  readonly #host: SandboxHost;
  /** The object that GLOBALS returns. */
  readonly #helpers: QuickJSHandle;
  #deadline = Infinity;
  #interrupted = false;

  static async open(host: SandboxHost): Promise<Sandbox> {
    // QuickJS cannot count its allocations in this build, so the limit is on the memory itself.
    const pages = { initial: 16 * PAGES_PER_MB, maximum: MAX_MEMORY_MB * PAGES_PER_MB };
    const wasmMemory = new WebAssembly.Memory(pages);
    // The package's types describe its CommonJS build.
    const build = newVariant(variant as unknown as QuickJSSyncVariant, { wasmMemory });
    return new Sandbox((await newQuickJSWASMModuleFromVariant(build)).newContext(), host);
  }

  private constructor(context: QuickJSContext, host: SandboxHost) {
    this.#context = context;
    this.#host = host;
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => (this.#interrupted ||= this.#late));
    const callHost = context.newFunction('callHost', (name, args) => {
      const values = JSON.parse(context.getString(args)) as unknown[];
      return context.newString(JSON.stringify(this.#answer(context.getString(name), values)));
    });
    const setUp = context.evalCode(GLOBALS, '<globals>').unwrap();
    this.#helpers = context.callFunction(setUp, context.undefined, callHost).unwrap();
  }

  get #late(): boolean {
    return performance.now() > this.#deadline;
  }

  run(job: Job): Outcome {
    this.#allow(job.timeoutMs);
    const outcome = Scope.withScope((scope) => {
      try {
        return this.#evaluate(job, scope);
      } catch (error) {
        if (error instanceof Thrown) return this.#describe(error.handle, scope);
        throw error;
      }
    });
    // Promises that are left over would go on within the next script.
    return this.#interrupted
      ? { limit: 'time', fatal: this.#context.runtime.hasPendingJob() }
      : outcome;
  }

  /** The JSON of `output`, or nothing if a getter in it fails. */
  readOutput(): string {
    this.#allow(OUTPUT_READ_MS);
    return Scope.withScope((scope) => {
      try {
        return this.#call('output', this.#context.undefined, scope);
      } catch (error) {
        if (error instanceof Thrown) return '';
        throw error;
      }
    });
  }

  #allow(ms: number): void {
    this.#deadline = performance.now() + ms;
    this.#interrupted = false;
  }

  #evaluate({ source, file, wantsValue, variables, copiedText }: Job, scope: Scope): Outcome {
    const context = this.#context;
    const state = scope.manage(context.newString(JSON.stringify({ variables, copiedText })));
    this.#call('prepare', state, scope);
    // The function keeps declarations from outliving their script. eval gives the last statement's value.
    const body = file ? withoutHashbang(source) : `return eval(${JSON.stringify(source)})`;
    const code = `(function () {'use strict';${body}\n})()`;
    const result = scope.manage(context.evalCode(code, file ?? '<expression>', { type: 'global' }));
    while (context.runtime.hasPendingJob() && !(this.#interrupted ||= this.#late)) {
      context.runtime.executePendingJobs(100).dispose();
    }
    if (result.error) throw new Thrown(result.error);
    if (!wantsValue) return { value: '' };
    const value = JSON.parse(this.#call('display', result.value, scope)) as string;
    return value.length > MAX_RESULT_LENGTH ? { limit: 'result' } : { value };
  }

  #describe(error: QuickJSHandle, scope: Scope): Outcome {
    let described = { thrown: 'a value that cannot be shown', stack: '' };
    try {
      described = JSON.parse(this.#call('describe', error, scope)) as typeof described;
    } catch (again) {
      if (!(again instanceof Thrown)) throw again;
    }
    // With no memory left for an error, QuickJS throws null.
    if (/^(null$|InternalError: (out of memory|string too long))/.test(described.thrown)) {
      return { limit: 'memory', fatal: true };
    }
    return /^\w+Error: stack overflow/.test(described.thrown) ? { limit: 'stack' } : described;
  }

  #call(helper: string, argument: QuickJSHandle, scope: Scope): string {
    const result = scope.manage(
      this.#context.callFunction(
        scope.manage(this.#context.getProp(this.#helpers, helper)),
        this.#context.undefined,
        argument,
      ),
    );
    if (result.error) throw new Thrown(result.error);
    return this.#context.getString(result.value);
  }

  #answer(name: string, [first, second]: unknown[]): { value?: unknown } | { error: string } {
    // QuickJS looks at the clock only now and then, and a script that is being stopped may do no more.
    if ((this.#interrupted ||= this.#late)) return { error: 'the script was stopped' };
    if (name === 'http') return this.#request(first as HttpCall);
    if (name === 'log') {
      this.#host.log(String(first));
      return {};
    }
    try {
      if (name === 'isFakerMethod') return { value: isFakerMethod(String(first)) };
      const call = name === 'intl' ? callIntl : callFaker;
      return { value: call(String(first), second as unknown[]) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }

  #request(call: HttpCall): { value: unknown } | { error: string } {
    const start = performance.now();
    const answer = this.#host.http(call);
    this.#deadline += performance.now() - start;
    if (!('stop' in answer)) return answer;
    this.#interrupted = true;
    return { error: 'the script was stopped' };
  }
}
