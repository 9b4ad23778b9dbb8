// Reads the traces in a home folder, of sessions that have ended and of those that still run.
import { createReadStream } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseJson } from '@thumbwright/core';
import * as z from 'zod';
import { occupantOf } from '../leases/device-lock.ts';
import { traceScreensIn } from './trace-screens.ts';
import { presenceSocket } from './trace.ts';

/** A part that was rotated has a time before its extension. */
const TRACE_FILE = /^([\w-]+)(\.\d+)?\.jsonl$/;

export interface StoredTrace {
  id: string;
  /** Oldest first. */
  files: string[];
  modifiedMs: number;
}

/** It is built on first use, since a server never reads with it. */
const LINE = z.lazy(() => {
  const text = z.string().optional();
  const number = z.number();
  const point = z.object({ x: number, y: number });
  const bounds = z.object({ left: number, top: number, right: number, bottom: number });
  const size = z.object({ width: number, height: number });
  return z.object({
    version: z.literal(1),
    time: z.iso.datetime(),
    tool: z.string(),
    args: z.record(z.string(), z.unknown()),
    durationMs: number.min(0).max(2 ** 32),
    call: text,
    parent: text,
    within: text,
    caller: text,
    client: text,
    operator: z.boolean().optional(),
    device: text,
    display: number.optional(),
    summary: text,
    verdict: text,
    app: text,
    front: text,
    changes: z.boolean().optional(),
    healed: z.boolean().optional(),
    element: z.object({ role: z.string(), label: z.string(), id: z.string(), bounds }).optional(),
    point: point.optional(),
    aims: z
      .array(z.object({ use: z.string(), share: point.optional(), size: size.optional() }))
      .optional(),
    events: z
      .array(
        z.object({
          kind: z.enum(['crash', 'anr', 'error', 'toast']),
          app: text,
          text: z.string(),
          frames: z.array(z.string()).optional(),
        }),
      )
      .optional(),
    failures: z.array(z.string()).optional(),
    screen: z
      .union([
        size.extend({ file: z.string().regex(/^[\w-]+\.jpg$/) }),
        z.object({ withheld: z.string() }),
      ])
      .optional(),
    error: z.object({ code: z.string(), message: z.string(), delivery: text }).optional(),
  });
});

/** A line of a trace, checked so that a damaged one cannot break its reader. */
export type StoredStep = z.output<typeof LINE>;

/** The one that was written last comes first. */
export async function storedTraces(home: string): Promise<StoredTrace[]> {
  const folder = join(home, 'traces');
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  const traces = new Map<string, StoredTrace>();
  // Digits sort before "jsonl", and so the rotated parts before the live one.
  for (const name of names.toSorted((a, b) => (a < b ? -1 : 1))) {
    const [, id] = TRACE_FILE.exec(name) ?? [];
    const info = await stat(join(folder, name)).catch(() => undefined);
    if (id === undefined || !info?.isFile()) continue;
    const { files = [], modifiedMs = 0 } = traces.get(id) ?? {};
    files.push(join(folder, name));
    traces.set(id, { id, files, modifiedMs: Math.max(modifiedMs, info.mtimeMs) });
  }
  return [...traces.values()].sort((a, b) => b.modifiedMs - a.modifiedMs);
}

/** The lines of a file, without holding all of it. */
export const linesOf = (path: string): AsyncIterable<string> =>
  createInterface({ input: createReadStream(path), crlfDelay: Infinity });

/** A line that cannot be read is counted. With `holding`, only lines that hold that text are read. */
export async function readStoredSteps(
  { files }: StoredTrace,
  holding = '',
): Promise<{ steps: StoredStep[]; unreadable: number }> {
  const steps: StoredStep[] = [];
  let unreadable = 0;
  for (const file of files) {
    try {
      for await (const line of linesOf(file)) {
        if (line === '' || !line.includes(holding)) continue;
        const { data } = LINE.safeParse(parseJson(line));
        if (data) steps.push(data);
        else unreadable++;
      }
    } catch {
      // Its session may have rotated the file just now, or another may have pruned it.
      unreadable++;
    }
  }
  return { steps, unreadable };
}

export async function isSessionRunning(id: string): Promise<boolean> {
  return (await occupantOf(presenceSocket(id))) !== undefined;
}

/** Undefined once the picture has been pruned. */
export function readTraceScreen(
  home: string,
  id: string,
  file: string,
): Promise<Uint8Array | undefined> {
  return readFile(join(traceScreensIn(home), id, file)).catch(() => undefined);
}
