import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Finished } from '../report.ts';

const KEPT = 50;

export interface Job {
  result: Promise<Finished>;
  cancel: () => void;
}

/** Calls that outlasted their time, until they are collected. */
export class Jobs {
  readonly #jobs = new Map<string, Job & { done: boolean }>();
  /** Jobs of an earlier process, which ended with it. */
  readonly #lost: string[];

  constructor(lost: string[] = []) {
    this.#lost = lost;
  }

  get ids(): string[] {
    return [...this.#lost, ...this.#jobs.keys()].slice(-KEPT);
  }

  add(id: string, job: Job): void {
    const entry = { ...job, done: false };
    const end = (): void => void (entry.done = true);
    job.result.then(end, end);
    this.#jobs.set(id, entry);
    const [oldest] = [...this.#jobs].find(([, { done }]) => done) ?? [];
    if (this.#jobs.size > KEPT && oldest) this.#jobs.delete(oldest);
  }

  get(id: string): Job {
    const job = this.#jobs.get(id);
    if (job) return job;
    if (this.#lost.includes(id)) {
      const cause = `${id} ended with the process that ran it`;
      throw new ThumbwrightError('UNKNOWN_JOB', cause, 'Observe to see how far it got.');
    }
    const known = [...this.#jobs.keys()].join(', ');
    const hint = known ? `Use one of: ${known}.` : 'No job is waiting to be collected.';
    throw new ThumbwrightError('UNKNOWN_JOB', `there is no job ${quote(id, 40)}`, hint);
  }

  delete(id: string): void {
    this.#jobs.delete(id);
  }
}
