import { bad, Problems, withLocation } from '../../problems.ts';
import type { SourceLocation } from '../../project/types.ts';

/** The problems of a workspace, and the notices about what was read differently than written. */
export class Findings extends Problems {
  readonly notices = new Set<string>();

  refuse(at: SourceLocation | undefined, cause: string, hint: string): undefined {
    this.add(at, bad(cause, hint));
  }

  notice(at: SourceLocation | undefined, text: string): void {
    this.notices.add(withLocation(at, text));
  }
}

const MOST_LISTED = 5;

export function listed(names: string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return names.slice(0, MOST_LISTED).join(', ') + more;
}
