import { join } from 'node:path';
import { counted } from '@thumbwright/core';
import { readNewLines } from './new-lines.ts';
import type { StepRow } from './protocol.ts';
import { answerRowOf, type Row } from './step-row.ts';
import { HISTORY, TraceTail } from './trace-tail.ts';

const KEPT_ROWS = 500;
/** After such a pause, typing starts a new row. */
const TYPING_PAUSE_MS = 30_000;

interface Typing {
  row: StepRow;
  typed: number;
  deleted: number;
}

/** The rows of the timeline: calls from the traces, and answers to approvals from the audit log. */
export class Timeline {
  readonly #traces: TraceTail;
  readonly #audit: string;
  readonly #rows = new Map<number, StepRow>();
  /** By device, the row that a person's next letter joins. */
  readonly #typing = new Map<string | undefined, Typing>();
  #auditOffset = 0;
  #lastKey = 0;

  constructor(home: string) {
    this.#traces = new TraceTail(home);
    this.#audit = join(home, 'audit.jsonl');
  }

  get rows(): StepRow[] {
    return [...this.#rows.values()];
  }

  /** The rows that are new or have changed since the last call, oldest first. */
  async next(): Promise<StepRow[]> {
    // The answers are read first, so that none is shown before its request.
    const found = [...(await this.#answers()), ...(await this.#traces.next())];
    const changed = new Map<number, StepRow>();
    for (const each of found.sort((a, b) => a.time - b.time)) {
      const row = this.#joinTyping(each) ?? { ...each, key: ++this.#lastKey };
      for (const rows of [changed, this.#rows]) rows.set(row.key, row);
    }
    for (const key of [...this.#rows.keys()].slice(0, -KEPT_ROWS)) this.#rows.delete(key);
    return [...changed.values()].slice(-KEPT_ROWS);
  }

  close(): void {
    this.#traces.close();
  }

  async #answers(): Promise<Row[]> {
    const read = await readNewLines(this.#audit, this.#auditOffset).catch(() => undefined);
    if (!read) return [];
    this.#auditOffset = read.offset;
    return read.lines
      .flatMap((line) => answerRowOf(line) ?? [])
      .filter(({ time }) => time > Date.now() - HISTORY.ms);
  }

  /** Each key that a person types is a call of its own. A run of them, with its backspaces, is one row. */
  #joinTyping(step: Row): StepRow | undefined {
    if (!step.operator) return undefined;
    const last = this.#typing.get(step.device);
    this.#typing.delete(step.device);
    const goesOn =
      last?.row.caller === step.caller &&
      last.row.display === step.display &&
      step.time - last.row.time < TYPING_PAUSE_MS;
    const before = goesOn ? last : undefined;
    const letters = step.tool === 'type_keys' ? Number(/\d+/.exec(step.summary ?? '')?.[0]) : 0;
    const deletes = before !== undefined && step.summary === 'pressed DEL';
    if (step.error || !(letters || deletes)) return undefined;
    const typed = (before?.typed ?? 0) + letters;
    const deleted = (before?.deleted ?? 0) + Number(deletes);
    const row = {
      ...(before?.row ?? { ...step, key: ++this.#lastKey }),
      time: step.time,
      durationMs: (before?.row.durationMs ?? 0) + step.durationMs,
      summary: `typed ${counted(typed, 'character')}${deleted ? `, deleted ${deleted}` : ''}`,
    };
    this.#typing.set(step.device, { row, typed, deleted });
    return row;
  }
}
