import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { appendLineSync } from '@thumbwright/core';

export interface AuditEntry {
  event: 'done' | 'failed' | 'refused' | 'previewed' | 'granted' | 'approved' | 'declined';
  tool: string;
  device?: string;
  /** With secrets masked. */
  args: Record<string, unknown>;
  [detail: string]: unknown;
}

const VERSION = 1;

/** A line of JSON an entry. It is only ever appended to, by any number of processes. */
export class AuditLog {
  readonly #path: string;
  readonly #onTrouble: (error: unknown) => void;

  constructor(path: string, onTrouble: (error: unknown) => void) {
    this.#path = path;
    this.#onTrouble = onTrouble;
  }

  /** Synchronous, so that the line is there before the reply is, even if the process is then killed. */
  add(entry: AuditEntry): void {
    const line = JSON.stringify({ version: VERSION, time: new Date().toISOString(), ...entry });
    try {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      appendLineSync(this.#path, line);
    } catch (error) {
      this.#onTrouble(error);
    }
  }
}
