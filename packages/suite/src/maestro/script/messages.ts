// What the engine's thread and its owner say to each other.
import type { MessagePort } from 'node:worker_threads';

export const MAX_MEMORY_MB = 128;
export const MAX_RESULT_LENGTH = 1_000_000;

export interface ThreadData {
  /** Carries the `HttpAnswer` that a script is blocked on. */
  answers: MessagePort;
  /** Its one number becomes 1 when an answer has been posted. */
  answered: Int32Array;
}

export interface Job {
  source: string;
  /** Set for a file, whose name goes into stack traces. Without it, the source is a `${…}`. */
  file?: string;
  /** Whether the value is needed as text. */
  wantsValue: boolean;
  variables: [string, string][];
  copiedText: string | undefined;
  /** Time spent waiting for `http` does not count. */
  timeoutMs: number;
}

export type Outcome =
  | { value: string }
  | { thrown: string; stack: string }
  /** After a `fatal` one, the sandbox can run nothing more. */
  | { limit: 'time' | 'memory' | 'stack' | 'result'; fatal?: boolean };

/** The arguments of a call of `http`, as the script gave them. */
export interface HttpCall {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string;
  form?: [string, string | { filePath: string; mediaType?: string }][];
}

/** The script can catch an `error`. `stop` ends it. */
export type HttpAnswer = { value: unknown } | { error: string } | { stop: true };

export type ThreadMessage =
  | { log: string }
  | { http: HttpCall }
  /** `output` is the JSON of that object, for finding secrets in. */
  | { outcome: Outcome; output: string };
