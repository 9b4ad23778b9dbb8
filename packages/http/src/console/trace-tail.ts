import { watch, type FSWatcher } from 'node:fs';
import { mkdir, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { readNewLines } from './new-lines.ts';
import { stepRowOf, type Row } from './step-row.ts';

/** Rotated trace files have a time in their name, and were read under their first one. */
const LIVE_TRACE = /^[\w-]+\.jsonl$/;
export const HISTORY = { ms: 3_600_000, files: 20 };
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

  constructor(home: string) {
    this.#folder = join(home, 'traces');
  }

  /** What has been added since the last call, oldest first. The first gives the recent past. */
  async next(): Promise<Row[]> {
    if (this.#scannedAt === undefined) await this.#watch();
    if (Date.now() - (this.#scannedAt ?? 0) > RESCAN_MS) await this.#scan();
    const names = [...this.#changed];
    this.#changed.clear();
    const lines = await Promise.all(names.map((name) => this.#read(name).catch(() => [])));
    return lines
      .flat()
      .flatMap((line) => stepRowOf(line) ?? [])
      .sort((a, b) => a.time - b.time);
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

  async #read(name: string): Promise<string[]> {
    const known = this.#offsets.get(name) ?? 0;
    const { lines, offset } = await readNewLines(join(this.#folder, name), known);
    this.#offsets.set(name, offset);
    return lines;
  }
}
