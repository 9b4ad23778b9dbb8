import { open } from 'node:fs/promises';

/** Of a file that has grown by more than this since the last read, only the end is read. */
const MAX_READ = 256 * 1024;

/** What a file has gained since `known` bytes. Whole lines only, since the last one may still be on its way. */
export async function readNewLines(
  path: string,
  known: number,
): Promise<{ lines: string[]; offset: number }> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    // A file that has shrunk is a new one under the old name.
    const start = Math.max(known > size ? 0 : known, size - MAX_READ);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(size - start), { position: start });
    const end = buffer.subarray(0, bytesRead).lastIndexOf('\n') + 1;
    return { lines: buffer.toString('utf8', 0, end).split('\n'), offset: start + end };
  } finally {
    await file.close();
  }
}
