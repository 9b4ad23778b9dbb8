import { readdir, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Deletes the oldest files under `folder` until the rest fit, sparing `keep`. Returns the bytes left. */
export async function prune(folder: string, maxBytes: number, keep: string): Promise<number> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const found = await Promise.all(
    names.map(async (name) => {
      const path = join(folder, name);
      // Other processes prune the same folder.
      const info = await stat(path).catch(() => undefined);
      return info?.isFile() ? [{ path, size: info.size, at: info.mtimeMs }] : [];
    }),
  );
  const files = found.flat().sort((a, b) => a.at - b.at);
  let total = files.reduce((sum, file) => sum + file.size, 0);
  for (const { path, size } of files) {
    if (total <= maxBytes) break;
    if (path === keep) continue;
    await rm(path, { force: true });
    if (dirname(path) !== folder) await rmdir(dirname(path)).catch(() => undefined);
    total -= size;
  }
  return total;
}
