import { setTimeout as sleep } from 'node:timers/promises';
import type { Job, Result } from './job.ts';
import { KnownScreen } from './known-screen.ts';
import type { Args, Exchange, Server } from './server.ts';
import { wordsOf, type Ref, type Step } from './steps.ts';

export const JOB_MS = 180_000;
/** On either side, input that does not wait for the app gets this pause. It is not counted as time. */
export const PAUSE_MS = 800;

/** The two kinds of shortest script: a call for each step, or as few batches as will do. */
export const STYLES = ['batched', 'single'] as const;
export type Style = (typeof STYLES)[number];

/** Does one job with our tools. A call that errs or falls back ends the job. */
export class User {
  readonly exchanges: Exchange[] = [];
  readonly #server: Server;
  readonly #style: Style | undefined;
  readonly #deadline = AbortSignal.timeout(JOB_MS);
  readonly #screen = new KnownScreen();
  readonly #queued: ({ tool: string } & Args)[] = [];

  /**
   * With a style, it looks at the screen only to find an element that the goal does not name.
   * Without one, it looks first and acts on refs, which puts more of the product to the test.
   */
  constructor(server: Server, style?: Style) {
    this.#server = server;
    this.#style = style;
  }

  async do(job: Job): Promise<void> {
    if (job.screen && !this.#style) await this.#call('observe', {});
    const batched = this.#style ? this.#style === 'batched' : job.batch;
    for (const step of job.steps) {
      const ref = this.#refOf(step);
      const needsReply = ref !== undefined && !job.batch;
      if (needsReply || !batched) await this.#send(needsReply);
      if (ref && !this.#screen.isKnown) await this.#call('observe', {});
      const target = 'target' in step ? wordsOf(step.target) : undefined;
      this.#queued.push({
        ...step,
        target: ref ? this.#screen.ref(ref.lines) : target,
        ...(this.#style && { reply: undefined, expect: undefined }),
      });
    }
    await this.#send(job.shows !== undefined);
  }

  confirm({ texts = [], gone = [], checked = {} }: Result): void {
    const screen = this.#screen;
    const unseen = [
      ...texts.filter((text) => !screen.has(text)),
      ...gone.filter((text) => screen.has(`"${text}"`)).map((text) => `${text} gone`),
      ...Object.keys(checked).filter((label) => screen.isChecked(label) !== checked[label]),
    ];
    if (unseen.length > 0) throw new Error(`the replies do not show ${unseen.join(', ')}`);
  }

  #refOf(step: Step): Ref | undefined {
    if (!('target' in step) || typeof step.target === 'string') return undefined;
    return this.#style && step.target.words ? undefined : step.target;
  }

  /** The shortest script asks for the screen only when it has a use for it. */
  async #send(needsScreen: boolean): Promise<void> {
    const steps = this.#queued.splice(0);
    if (!steps[0]) return;
    const { tool, ...args } = steps[0];
    const quiet = this.#style && !needsScreen ? { reply: 'none' } : undefined;
    if (steps.length > 1) return this.#call('batch', { steps, ...quiet });
    await this.#call(tool, { ...args, ...quiet });
    if (quiet) await sleep(PAUSE_MS);
  }

  async #call(tool: string, args: Args): Promise<void> {
    const reply = await this.#server.call(tool, args, this.#deadline);
    this.exchanges.push(...reply.exchanges);
    this.#screen.read(reply.text);
    if (reply.failed) throw new Error(`${tool} failed: ${reply.text.split('\n')[0]}`);
    if (reply.fallback) throw new Error(`${tool} fell back: ${reply.fallback}`);
  }
}
