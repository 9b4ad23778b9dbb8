// write-file-atomic 7 and atomically 2 are not used: both ignore a short write, so on a disk that
// fills up they put a truncated file in the old one's place and report success.
import { randomUUID } from 'node:crypto';
import { constants, rmSync, type Stats } from 'node:fs';
import * as fs from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

/** A file's bytes, or for a large file a function that hands them to `append` piece by piece. */
type Content =
  string | Uint8Array | ((append: (chunk: Uint8Array) => Promise<void>) => Promise<unknown>);

const tempFiles = new Set<string>();

/**
 * Writes a file so that readers, and a failure at any point, find all of the old content or all of
 * the new. An existing file keeps its mode and owner, and `mode` is for a new one. Symbolic links are
 * followed, and a read-only file is refused with EACCES. As with `fs.writeFile`, the folder must
 * exist (unless `mkdir` is set), errors are Node's own, and of two writes that overlap either may win.
 */
export async function writeFileAtomic(
  path: string,
  data: Content,
  options: { mode?: number; mkdir?: boolean } = {},
): Promise<void> {
  const old = await fs.stat(path).catch(ignoreMissing);
  // A pipe or a device, such as /dev/stdout, has no content to lose and must not be replaced.
  if (old && !old.isFile()) {
    const file = await fs.open(path, 'w');
    return fill(file, data).finally(() => file.close());
  }
  if (old) await checkWritable(path, old);

  const target = await followLinks(path);
  if (options.mkdir) await fs.mkdir(dirname(target), { recursive: true });
  const tempFile = join(dirname(target), `.${randomUUID()}.tmp`);
  if (tempFiles.size === 0) process.on('exit', removeTempFiles);
  tempFiles.add(tempFile);
  try {
    const file = await fs.open(tempFile, 'wx', old ? 0o600 : options.mode);
    try {
      await fill(file, data);
      if (old) await copyPermissions(old, file);
      await file.sync();
    } finally {
      await file.close();
    }
    await fs.rename(tempFile, target);
  } catch (error) {
    await fs.rm(tempFile, { force: true }).catch(() => undefined);
    // The temporary file's name means nothing to the user.
    if (error instanceof Error && error.message.includes(tempFile))
      error.message = error.message.replace(tempFile, () => path);
    throw error;
  } finally {
    tempFiles.delete(tempFile);
    if (tempFiles.size === 0) process.off('exit', removeTempFiles);
  }
}

async function fill(file: fs.FileHandle, data: Content): Promise<void> {
  await (typeof data === 'function'
    ? data((chunk) => file.writeFile(chunk))
    : file.writeFile(data));
}

/** Refuses a read-only file. A rename would replace it, and `access` lets root write anything. */
async function checkWritable(path: string, stats: Stats): Promise<void> {
  if ((stats.mode & 0o222) !== 0) return fs.access(path, constants.W_OK);
  const error = new Error(`EACCES: '${path}' is read-only`);
  throw Object.assign(error, { code: 'EACCES', syscall: 'access', path });
}

async function copyPermissions(from: Stats, to: fs.FileHandle): Promise<void> {
  // Under sudo the file must keep its owner. Otherwise chown may be refused, and is not needed.
  await to.chown(from.uid, from.gid).catch(() => undefined);
  const mode = from.mode & 0o777;
  // FAT and some network shares give every file the same mode, and refuse chmod.
  if (((await to.stat()).mode & 0o777) !== mode) await to.chmod(mode);
}

/** Like realpath, but the file, or the one that a link leads to, may not be there yet. */
async function followLinks(path: string): Promise<string> {
  const real = await fs.realpath(path).catch(ignoreMissing);
  if (real !== undefined) return real;
  const link = await fs.readlink(path).catch(() => undefined);
  return link === undefined ? path : followLinks(resolve(await fs.realpath(dirname(path)), link));
}

function removeTempFiles(): void {
  for (const tempFile of tempFiles) {
    try {
      rmSync(tempFile);
    } catch {
      // The temporary file was not made yet, or has just been renamed.
    }
  }
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT') return undefined;
  throw error;
}
