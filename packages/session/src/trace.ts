import { appendFile, mkdir, rename, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Queue, type Delivery, type Element } from '@thumbwright/core';
import { prune } from './prune.ts';

/** One call. The element is described so that it can be found again without its ref. */
export interface Step {
  tool: string;
  /** With secrets masked. */
  args: Record<string, unknown>;
  /** The tool that it was a step of. */
  within?: string;
  device?: string;
  display?: number;
  durationMs: number;
  summary?: string;
  verdict?: string;
  element?: Pick<Element, 'ref' | 'role' | 'label' | 'id' | 'anchor' | 'bounds' | 'source'>;
  error?: { code: string; message: string; delivery?: Delivery };
}

const VERSION = 1;

/** A session's steps, a line of JSON each. Failing to write it never fails a call. */
export class Trace {
  readonly path: string;
  readonly #maxBytes: number;
  readonly #onTrouble: (error: unknown) => void;
  readonly #writes = new Queue();
  #size: number | undefined;

  constructor(path: string, maxBytes: number, onTrouble: (error: unknown) => void) {
    this.path = path;
    this.#maxBytes = maxBytes;
    this.#onTrouble = onTrouble;
  }

  add(step: Step): void {
    const line = `${JSON.stringify({ version: VERSION, time: new Date().toISOString(), ...step })}\n`;
    this.#writes.run(() => this.#append(line)).catch(this.#onTrouble);
  }

  flush(): Promise<void> {
    return this.#writes.run(() => Promise.resolve());
  }

  async #append(line: string): Promise<void> {
    const share = this.#maxBytes / 2;
    if (this.#size !== undefined && this.#size > share) {
      // Set aside, so that the folder's limit can take it in its turn.
      await rename(this.path, this.path.replace(/\.jsonl$/, `.${Date.now()}.jsonl`));
      this.#size = undefined;
    }
    if (this.#size === undefined) {
      await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
      await prune(dirname(this.path), share, this.path);
    }
    await appendFile(this.path, line);
    this.#size = (await stat(this.path)).size;
  }
}
