import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { messageOf, Queue, ThumbwrightError, writeFileAtomic } from '@thumbwright/core';
import { HttpError } from '@thumbwright/http';
import { HostRoot } from '@thumbwright/policy';

const MB = 1024 * 1024;
const MAX_ENTRIES = 2000;

/** The only folder on the rig that a session's tools can name. It goes when the session does. */
export class Uploads {
  readonly folder: string;
  readonly root: HostRoot;
  readonly #maxMb: number;
  /** Uploads are stored one at a time, so that two cannot both take the room that is left. */
  readonly #writes = new Queue();

  constructor(home: string, maxMb: number) {
    this.folder = join(home, 'uploads', `${process.pid}-${randomUUID()}`);
    this.root = new HostRoot(this.folder);
    this.#maxMb = maxMb;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    } catch (error) {
      const hint = 'Ask the operator to set THUMBWRIGHT_HOME to a writable folder.';
      throw new ThumbwrightError('STORAGE_FAILED', messageOf(error), hint);
    }
  }

  /** Returns the size. A file of that name is replaced only once the whole of the new one is here. */
  put(name: string, request: IncomingMessage): Promise<number> {
    return this.#writes.run(async () => {
      const path = await this.root.writable(name);
      let room = await this.#roomFor(path);
      if (Number(request.headers['content-length']) > room) throw this.#tooLarge();
      try {
        await mkdir(dirname(path), { recursive: true });
        await writeFileAtomic(path, async (append) => {
          // The request is left open, so that the refusal can still be sent.
          const body: AsyncIterable<Buffer> = request.iterator({ destroyOnReturn: false });
          for await (const chunk of body) {
            room -= chunk.length;
            if (room < 0) throw this.#tooLarge();
            await append(chunk);
          }
        });
        return (await stat(path)).size;
      } catch (error) {
        if (error instanceof HttpError) throw error;
        const cause = `the file was not saved: ${messageOf(error)}`;
        throw new ThumbwrightError('STORAGE_FAILED', cause, 'Try again, or use another name.');
      }
    });
  }

  async remove(): Promise<void> {
    const remove = (): Promise<void> => rm(this.folder, { recursive: true, force: true });
    await remove();
    // An upload that is under way would make the folder again.
    void this.#writes.run(remove).catch(() => undefined);
  }

  async #roomFor(path: string): Promise<number> {
    const names = await readdir(this.folder, { recursive: true });
    if (names.length >= MAX_ENTRIES) throw this.#tooLarge();
    let room = this.#maxMb * MB + (await sizeOf(path));
    for (const name of names) room -= await sizeOf(join(this.folder, name));
    return room;
  }

  #tooLarge(): HttpError {
    const limit = `${this.#maxMb} MB and ${MAX_ENTRIES} files`;
    return new HttpError(413, `A session may keep ${limit}. The operator sets --max-upload-mb.`);
  }
}

async function sizeOf(path: string): Promise<number> {
  const info = await stat(path).catch(() => undefined);
  return info?.isFile() ? info.size : 0;
}

/** Removes what rigs that were killed left behind. In a container, that may be under our own pid. */
export async function sweepUploads(home: string): Promise<void> {
  const root = join(home, 'uploads');
  for (const name of await readdir(root).catch(() => [])) {
    const pid = Number(/^(\d+)-/.exec(name)?.[1]);
    if (!pid || (pid !== process.pid && isRunning(pid))) continue;
    await rm(join(root, name), { recursive: true, force: true }).catch(() => undefined);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
