import { mkdir, open, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { appendLineSync, messageOf, quote, ThumbwrightError } from '@thumbwright/core';
import { parseLine, type Row } from './rows.ts';

const CHUNK_BYTES = 1 << 20;
const TAIL_BYTES = 256;
const NEWLINE = 0x0a;

export interface RowReader {
  /** The file is no longer the one that was read, so its rows will come again from the top. */
  reset(): void;
  add(row: Row): void;
}

/** A JSONL file that many processes append to, each reading only what it has not yet seen. */
export class LedgerFile {
  readonly path: string;
  /** The last line was cut short, or is still being written. */
  endsInFragment = false;
  #offset = 0;
  /** The bytes just before the offset. They differ once the file is edited, replaced or cut. */
  #tail: Buffer = Buffer.alloc(0);

  constructor(path: string) {
    this.path = path;
  }

  async append(line: string): Promise<void> {
    try {
      await mkdir(dirname(this.path), { recursive: true });
      appendLineSync(this.path, line);
    } catch (error) {
      throw this.storageError(`cannot be written (${messageOf(error)})`);
    }
  }

  async readNew(reader: RowReader): Promise<void> {
    let file: FileHandle | undefined;
    try {
      file = await open(this.path, 'r');
      const before = await readAt(file, this.#offset - this.#tail.length, this.#tail.length);
      if (!before.equals(this.#tail)) this.#restart(reader);
      await this.#readToEnd(file, reader);
    } catch (error) {
      const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
      if (!missing) throw this.storageError(`cannot be read (${messageOf(error)})`);
      this.#restart(reader);
    } finally {
      await file?.close();
    }
  }

  storageError(problem: string): ThumbwrightError {
    return new ThumbwrightError(
      'STORAGE_FAILED',
      `the spend ledger ${quote(this.path)} ${problem}`,
      'Fix that, or set VISION_LOG_PATH to a writable file on a local disk.',
    );
  }

  async #readToEnd(file: FileHandle, reader: RowReader): Promise<void> {
    const { size } = await file.stat();
    let rest: Buffer = Buffer.alloc(0);
    for (let position = this.#offset; position < size;) {
      const chunk = await readAt(file, position, Math.min(CHUNK_BYTES, size - position));
      if (chunk.length === 0) break;
      if (position === 0) checkFormat(chunk);
      position += chunk.length;
      rest = Buffer.concat([rest, chunk]);
      const end = rest.lastIndexOf(NEWLINE) + 1;
      this.#consume(rest.subarray(0, end), reader);
      rest = rest.subarray(end);
    }
    // A last row that lacks only its newline counts. A fragment waits for the rest of its line.
    this.endsInFragment = rowsOf(rest).at(-1)?.type === 'bad';
    if (!this.endsInFragment) this.#consume(rest, reader);
  }

  #consume(lines: Buffer, reader: RowReader): void {
    for (const row of rowsOf(lines)) reader.add(row);
    this.#offset += lines.length;
    this.#tail = Buffer.concat([this.#tail, lines.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  #restart(reader: RowReader): void {
    this.#offset = 0;
    this.#tail = Buffer.alloc(0);
    this.endsInFragment = false;
    reader.reset();
  }
}

function rowsOf(lines: Buffer): Row[] {
  return lines
    .toString()
    .split(/[\r\n]/)
    .flatMap(parseLine);
}

/** Refuses formats in which every row would be skipped, and the day's spend would read as zero. */
function checkFormat(start: Buffer): void {
  if (['fffe', 'feff', '7b00', '007b'].includes(start.toString('hex', 0, 2))) {
    throw new Error('it is saved as UTF-16, not UTF-8');
  }
  if (/^\s*(\[|\{\r?\n\s+")/.test(start.toString('utf8', 0, 64))) {
    throw new Error('it does not hold one JSON object a line');
  }
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}
