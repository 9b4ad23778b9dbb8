import { writeFileAtomic } from '@thumbwright/core';

/**
 * Replaces files that belong together. Each draft stays open while the next is written, so none
 * takes its place until the disk has taken them all, and a failure until then leaves the old set.
 */
export async function writeFilesAtomic(
  files: readonly [path: string, content: string | Uint8Array][],
): Promise<void> {
  const [first, ...rest] = files;
  if (!first) return;
  const [path, content] = first;
  await writeFileAtomic(path, async (append) => {
    await append(typeof content === 'string' ? Buffer.from(content) : content);
    await writeFilesAtomic(rest);
  });
}
