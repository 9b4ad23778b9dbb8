import { asError, ThumbwrightError } from '@thumbwright/core';
import type { SourceLocation } from './project/types.ts';

const MOST_SHOWN = 30;

export const bad = (cause: string, hint: string): ThumbwrightError =>
  new ThumbwrightError('BAD_SUITE', cause, hint);

export const withLocation = (at: SourceLocation | undefined, text: string): string =>
  at ? `${at.file}:${at.line}: ${text}` : text;

/** Gathers what is wrong with a suite, so that one run reports all of it. */
export class Problems {
  readonly #found = new Map<string, ThumbwrightError>();

  get lines(): string[] {
    return [...this.#found.keys()];
  }

  get count(): number {
    return this.#found.size;
  }

  add(at: SourceLocation | undefined, thrown: unknown): void {
    const error = asError(thrown);
    this.#found.set(withLocation(at, `${error.message}. ${error.hint}`), error);
  }

  async collect(at: SourceLocation | undefined, work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.add(at, error);
    }
  }

  /** `notices` may explain a problem, such as a file that was left unread. */
  throwIfAny(notices: readonly string[] = []): void {
    const { lines } = this;
    if (lines.length === 0) return;
    const denied = [...this.#found.values()].some(({ code }) => code === 'POLICY_DENIED');
    const count = lines.length === 1 ? 'a problem' : `${lines.length} problems`;
    const more = lines.length > MOST_SHOWN ? [`… and ${lines.length - MOST_SHOWN} more`] : [];
    const details = [...lines.slice(0, MOST_SHOWN), ...more, ...notices.map((n) => `note: ${n}`)];
    const cause = `the suite has ${count}, so nothing was run`;
    const code = denied ? 'POLICY_DENIED' : 'BAD_SUITE';
    throw new ThumbwrightError(code, cause, 'Fix what follows.', { details });
  }
}
