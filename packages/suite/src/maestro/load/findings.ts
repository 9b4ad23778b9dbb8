import { bad, Problems, withLocation } from '../../problems.ts';
import type { SourceLocation } from '../../project/types.ts';

const MOST_NOTICES = 30;
const MOST_LISTED = 5;

/** The problems of a workspace, and the notices about what was read differently than written. */
export class Findings extends Problems {
  readonly #notices = new Set<string>();

  get notices(): string[] {
    const more = this.#notices.size - MOST_NOTICES;
    return [
      ...[...this.#notices].slice(0, MOST_NOTICES),
      ...(more > 0 ? [`… and ${more} more`] : []),
    ];
  }

  refuse(at: SourceLocation | undefined, cause: string, hint: string): undefined {
    this.add(at, bad(cause, hint));
  }

  notice(at: SourceLocation | undefined, text: string): void {
    this.#notices.add(withLocation(at, text));
  }
}

export function listed(names: string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return names.slice(0, MOST_LISTED).join(', ') + more;
}
