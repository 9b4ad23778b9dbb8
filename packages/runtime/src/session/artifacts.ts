import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { messageOf, Queue, quote, ThumbwrightError } from '@thumbwright/core';
import type { Settings } from '@thumbwright/settings';
import { prune } from './prune.ts';

export const ARTIFACT_URI = 'thumbwright://artifacts/';

const TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.mp4': 'video/mp4',
  '.txt': 'text/plain',
};

export interface Artifact {
  name: string;
  uri: string;
  path: string;
  mimeType: string;
  size: number;
}

/** One session's saved files, in a folder whose size limit all sessions share. */
export class Artifacts {
  readonly #root: string;
  readonly #folder: string;
  readonly #maxBytes: number;
  readonly #writes = new Queue();
  /** What may still be written before the folder is measured again. */
  #allowance = 0;

  constructor(root: string, session: string, maxBytes: number) {
    this.#root = root;
    this.#folder = join(root, session);
    this.#maxBytes = maxBytes;
  }

  save(name: string, data: Uint8Array): Promise<Artifact> {
    const artifact = this.#describe(name, data.length);
    return this.#writes.run(async () => {
      try {
        await mkdir(this.#folder, { recursive: true, mode: 0o700 });
        await writeFile(artifact.path, data).catch(async (error: unknown) => {
          // Part of a file must not be listed as the whole.
          await rm(artifact.path, { force: true });
          throw error;
        });
        this.#allowance -= data.length;
        if (this.#allowance < 0) {
          const used = await prune(this.#root, this.#maxBytes, artifact.path);
          // Other sessions fill the folder too, so never all of the room at once.
          this.#allowance = (this.#maxBytes - used) / 10;
        }
        return artifact;
      } catch (error) {
        const cause = `${name} could not be saved: ${messageOf(error)}`;
        throw new ThumbwrightError(
          'STORAGE_FAILED',
          cause,
          'Set THUMBWRIGHT_HOME to a writable folder.',
        );
      }
    });
  }

  async list(): Promise<Artifact[]> {
    const names = await readdir(this.#folder).catch(() => []);
    const found = await Promise.all(
      names.map(async (name) => {
        const info = await stat(join(this.#folder, name)).catch(() => undefined);
        return info?.isFile() ? [this.#describe(name, info.size)] : [];
      }),
    );
    return found.flat().sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  /** Looked up among this session's files, so no URI reaches any other. */
  async read(uri: string): Promise<Artifact & { data: Buffer }> {
    const artifact = (await this.list()).find((each) => each.uri === uri);
    if (artifact) return { ...artifact, data: await readFile(artifact.path) };
    const cause = `there is no artifact ${quote(uri, 200)}`;
    throw new ThumbwrightError(
      'NOT_FOUND',
      cause,
      'List the resources: old ones make way for new.',
    );
  }

  #describe(name: string, size: number): Artifact {
    const mimeType = TYPES[extname(name)] ?? 'application/octet-stream';
    return { name, uri: ARTIFACT_URI + name, path: join(this.#folder, name), mimeType, size };
  }
}

export function artifactsIn(
  { home, artifactsMaxMb }: Pick<Settings, 'home' | 'artifactsMaxMb'>,
  session: string,
): Artifacts {
  return new Artifacts(join(home, 'artifacts', 'v1'), session, artifactsMaxMb * 1024 * 1024);
}
