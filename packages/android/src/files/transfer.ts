import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { AdbDevice, FileInfo } from '@thumbwright/adb';
import {
  badArgument,
  messageOf,
  quote,
  ThumbwrightError,
  writeFileAtomic,
} from '@thumbwright/core';

const TEMPORARY = '/data/local/tmp';
const REMOVE_MS = 3000;
/** Allows for poor Wi-Fi: half a megabyte a second. */
const timeFor = (bytes: number): number => 30_000 + Math.round(bytes / 500);

/** What is at a path. A link is refused, since adbd would follow it to anywhere. */
export async function statFile(
  device: AdbDevice,
  path: string,
  signal: AbortSignal,
): Promise<FileInfo | undefined> {
  // recv_impl: https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/daemon/file_sync_service.cpp#L632
  // Only the temporary folder is checked. Shared storage holds no links, but its root is one.
  for (let at = path; at.startsWith(`${TEMPORARY}/`); at = posix.dirname(at)) {
    if ((await device.stat(at, { signal }))?.kind !== 'link') continue;
    const cause = `${quote(at, 200)} is a symbolic link`;
    throw new ThumbwrightError('POLICY_DENIED', cause, 'Name the file that it leads to.');
  }
  const info = await device.stat(path, { signal });
  return info?.kind === 'link' ? device.stat(`${path}/`, { signal }) : info;
}

export async function pushChecked(
  device: AdbDevice,
  data: Uint8Array,
  path: string,
  signal: AbortSignal,
): Promise<void> {
  await device.push(data, path, { signal, timeoutMs: timeFor(data.length) });
  const size = (await device.stat(path, { signal }))?.size;
  if (size === data.length) return;
  const cause = `${quote(path, 200)} holds ${size ?? 'no'} bytes after a push of ${data.length}`;
  throw new ThumbwrightError('COMMAND_FAILED', cause, 'Check the free storage, then retry.');
}

/** adbd deletes the old file before the first byte arrives, so the new one is pushed beside it. */
export async function pushOver(
  device: AdbDevice,
  data: Uint8Array,
  path: string,
  signal: AbortSignal,
): Promise<void> {
  // send_impl: https://github.com/LineageOS/android_packages_modules_adb/blob/d312257/daemon/file_sync_service.cpp#L511
  const draft = posix.join(posix.dirname(path), `.${randomUUID()}.tmp`);
  try {
    await pushChecked(device, data, draft, signal);
    const { exitCode, stderr } = await device.shell(['mv', '-f', draft, path], { signal });
    if (exitCode === 0) return;
    const cause = `${quote(path, 200)} was not replaced: ${quote(stderr.toString().trim(), 200)}`;
    throw new ThumbwrightError('COMMAND_FAILED', cause, 'Push it under another name.');
  } catch (error) {
    await device.shell(['rm', '-f', draft], { timeoutMs: REMOVE_MS }).catch(() => undefined);
    throw error;
  }
}

/** A file on the device that is known to be there. */
export interface RemoteFile {
  path: string;
  size: number;
}

export async function findFile(
  device: AdbDevice,
  path: string,
  signal: AbortSignal,
): Promise<RemoteFile> {
  const info = await statFile(device, path, signal);
  if (info?.kind === 'file') return { path, size: info.size };
  throw info
    ? badArgument(`${quote(path, 200)} is not a file`, 'Name one file.')
    : new ThumbwrightError(
        'NOT_FOUND',
        `the device has no readable file ${quote(path, 200)}`,
        'Check the path; shell can list its folder with ls.',
      );
}

export async function pullToMemory(
  device: AdbDevice,
  file: RemoteFile,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Buffer> {
  const checkSize = (bytes: number): void => {
    if (bytes <= maxBytes) return;
    const cause = `${quote(file.path, 200)} is over ${maxBytes} bytes`;
    throw new ThumbwrightError('TOO_LARGE', cause, 'Pull it to a local_path.');
  };
  checkSize(file.size);
  const chunks: Buffer[] = [];
  let size = 0;
  const keep = (chunk: Buffer): void => {
    checkSize((size += chunk.length));
    chunks.push(chunk);
  };
  await device.pull(file.path, keep, { signal, timeoutMs: timeFor(file.size) });
  return Buffer.concat(chunks);
}

/** Pulls a file and gives its size. `target` changes only once the whole file has arrived. */
export async function pullToDisk(
  device: AdbDevice,
  file: RemoteFile,
  target: string,
  signal: AbortSignal,
): Promise<number> {
  let size = 0;
  try {
    const pull = (append: (chunk: Buffer) => Promise<void>): Promise<void> => {
      const write = (chunk: Buffer): Promise<void> => {
        size += chunk.length;
        return append(chunk);
      };
      return device.pull(file.path, write, { signal, timeoutMs: timeFor(file.size) });
    };
    await writeFileAtomic(target, pull, { mkdir: true });
    return size;
  } catch (error) {
    if (error instanceof ThumbwrightError) throw error;
    const cause = `${quote(target, 200)} could not be written: ${messageOf(error)}`;
    throw new ThumbwrightError(
      'STORAGE_FAILED',
      cause,
      'Choose a path that can be written, on a disk with free space.',
    );
  }
}
