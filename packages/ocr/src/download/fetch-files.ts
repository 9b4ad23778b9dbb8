import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fetchWithProxy, writeFileAtomic } from '@thumbwright/core';
import { bytesOf, isKept, type HubFile } from './hub-files.ts';

/** How long a connection may be silent. */
const STALL_MS = 60_000;

/** The hub answered, and asking again soon would get the same answer. */
export class Refusal extends Error {}

/** Fetches the files that are missing, through the proxy that the environment names, if any. */
export async function fetchFiles(
  hub: string,
  folder: string,
  files: HubFile[],
  onProgress: (percent: number) => void,
): Promise<void> {
  const missing = files.filter((file) => !isKept(folder, file));
  let done = bytesOf(files) - bytesOf(missing);
  for (const file of missing) {
    const path = join(folder, file.name);
    mkdirSync(dirname(path), { recursive: true });
    removeLeftovers(dirname(path));
    const content = await fetchChecked(`${hub}/${file.path}`, file, (bytes) => {
      done += bytes;
      onProgress(Math.floor((100 * done) / bytesOf(files)));
    });
    await writeFileAtomic(path, content);
  }
}

/** A download that was killed while it wrote has left a temporary file. */
function removeLeftovers(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (/^\..*\.tmp$/.test(name)) rmSync(join(folder, name), { force: true });
  }
}

/** A connection that breaks is made again, for as long as each one gets further. */
async function fetchChecked(
  url: string,
  file: HubFile,
  onBytes: (bytes: number) => void,
): Promise<Buffer> {
  const content = Buffer.alloc(file.bytes);
  let furthest = 0;
  const fetchRest = async (signal: AbortSignal, stall: NodeJS.Timeout): Promise<void> => {
    const headers = furthest > 0 ? { range: `bytes=${furthest}-` } : undefined;
    const { ok, status, body } = await fetchWithProxy()(url, { headers, signal });
    if (!ok || !body) {
      const passing = status >= 500 || status === 408 || status === 429;
      throw new (passing ? Error : Refusal)(`HTTP ${status} for ${file.name}`);
    }
    let at = status === 206 ? furthest : 0;
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      if (at + chunk.length > file.bytes) throw new Refusal(`${file.name} is larger than expected`);
      stall.refresh();
      content.set(chunk, at);
      at += chunk.length;
      onBytes(Math.max(0, at - furthest));
      furthest = Math.max(furthest, at);
    }
  };
  while (furthest < file.bytes) {
    const before = furthest;
    const silence = new AbortController();
    const stall = setTimeout(() => silence.abort(new Error('no data for a minute')), STALL_MS);
    try {
      await fetchRest(silence.signal, stall);
      break;
    } catch (error) {
      if (error instanceof Refusal || furthest === before) throw error;
    } finally {
      clearTimeout(stall);
    }
  }
  const sha256 = createHash('sha256').update(content).digest('hex');
  if (sha256 !== file.sha256) throw new Refusal(`wrong checksum for ${file.name}`);
  return content;
}
