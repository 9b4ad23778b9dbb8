import { watch, type FSWatcher } from 'node:fs';
import { mkdir, open, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { StepRow } from './protocol.ts';
import { stepRowOf } from './step-row.ts';

/** Rotated trace files have a time in their name, and were read under their first one. */
const LIVE_TRACE = /^[\w-]+\.jsonl$/;
const HISTORY = { ms: 3_600_000, files: 20 };
/** Of a file that has grown by more than this since the last read, only the end is read. */
const MAX_READ = 256 * 1024;
/** The interval of full scans, since some file systems report no changes. */
const RESCAN_MS = 3000;

/** Follows the traces of every session that has this home, in any process. */
export class TraceTail {
  readonly #folder: string;
  /** How far each file has been read. */
  readonly #offsets = new Map<string, number>();
  readonly #changed = new Set<string>();
  #watcher: FSWatcher | undefined;
  #scannedAt: number | undefined;
  #lastKey = 0;

  constructor(home: string) {
    this.#folder = join(home, 'traces');
  }

  /** What has been added since the last call, oldest first. The first gives the recent past. */
  async next(): Promise<StepRow[]> {
    if (this.#scannedAt === undefined) await this.#watch();
    if (Date.now() - (this.#scannedAt ?? 0) > RESCAN_MS) await this.#scan();
    const names = [...this.#changed];
    this.#changed.clear();
    const lines = await Promise.all(names.map((name) => this.#read(name).catch(() => [])));
    return lines
      .flat()
      .flatMap((line) => stepRowOf(line) ?? [])
      .sort((a, b) => a.time - b.time)
      .map((row) => ({ ...row, key: ++this.#lastKey }));
  }

  close(): void {
    this.#watcher?.close();
  }

  async #watch(): Promise<void> {
    try {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      this.#watcher = watch(this.#folder, { persistent: false }, (_event, name) => {
        if (name && LIVE_TRACE.test(name)) this.#changed.add(name);
      }).on('error', () => this.close());
    } catch {
      // If the folder cannot be watched, the next scan finds the changes.
    }
  }

  async #scan(): Promise<void> {
    const first = this.#scannedAt === undefined;
    this.#scannedAt = Date.now();
    const names = new Set(await readdir(this.#folder).catch(() => []));
    const found = await Promise.all(
      [...names]
        .filter((name) => LIVE_TRACE.test(name))
        .map(async (name) => {
          const info = await stat(join(this.#folder, name)).catch(() => undefined);
          return info ? [{ name, size: info.size, at: info.mtimeMs }] : [];
        }),
    );
    const files = found.flat().sort((a, b) => b.at - a.at);
    for (const [rank, { name, size, at }] of files.entries()) {
      const past = first && (rank >= HISTORY.files || at < Date.now() - HISTORY.ms);
      if (past) this.#offsets.set(name, size);
      if (this.#offsets.get(name) !== size) this.#changed.add(name);
    }
    for (const name of this.#offsets.keys()) if (!names.has(name)) this.#offsets.delete(name);
  }

  /** Whole lines only, since the last one may still be on its way. */
  async #read(name: string): Promise<string[]> {
    const file = await open(join(this.#folder, name));
    try {
      const { size } = await file.stat();
      const known = this.#offsets.get(name) ?? 0;
      // A file that has shrunk is a new one under the old name.
      const start = Math.max(known > size ? 0 : known, size - MAX_READ);
      const { buffer, bytesRead } = await file.read(Buffer.alloc(size - start), {
        position: start,
      });
      const end = buffer.subarray(0, bytesRead).lastIndexOf('\n') + 1;
      this.#offsets.set(name, start + end);
      return buffer.toString('utf8', 0, end).split('\n');
    } finally {
      await file.close();
    }
  }
}
