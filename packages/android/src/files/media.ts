import { posix } from 'node:path';
import type { AdbDevice } from '@thumbwright/adb';
import { quote, ThumbwrightError } from '@thumbwright/core';
import { runReadOnly, summarizeFailure } from '../commands.ts';
import { pushChecked } from './transfer.ts';

/**
 * Android 11's scanner does not follow the link `/sdcard`, and takes any path outside `/storage`
 * for one of the system's own media (MediaProvider's FileUtils.getVolumeName).
 */
const SHARED_STORAGE = '/storage/emulated/0';
const PLACES = {
  picture: { folder: 'Pictures', table: 'content://media/external/images/media' },
  video: { folder: 'Movies', table: 'content://media/external/video/media' },
};
/** `content` starts a Java runtime each time, and a scan reads the file. */
const CONTENT_TIMEOUT_MS = 30_000;

export interface Media {
  name: string;
  kind: keyof typeof PLACES;
  data: Uint8Array;
}

/** Adds a file to the media store, where galleries and pickers find it, and gives its path. */
export async function addMedia(
  device: AdbDevice,
  { name, kind, data }: Media,
  signal: AbortSignal,
): Promise<string> {
  const { folder, table } = PLACES[kind];
  const path = await freePath(device, `${SHARED_STORAGE}/${folder}`, name, signal);
  await pushChecked(device, data, path, signal);
  const options = { signal, timeoutMs: CONTENT_TIMEOUT_MS };
  const scan = ['content', 'call', '--uri', 'content://media', '--method', 'scan_file'];
  await device.shell([...scan, '--arg', path], options);

  // `content` exits with 0 whatever happens, so only the row shows that the scan worked.
  const stored = posix.basename(path).replaceAll("'", "''");
  const where = `_display_name='${stored}' AND relative_path='${folder}/'`;
  const query = ['content', 'query', '--uri', table, '--projection', '_id', '--where', where];
  const result = await runReadOnly(device, query, options);
  if (/^Row: 0 /m.test(result.stdout.toString())) return path;
  throw new ThumbwrightError(
    'COMMAND_FAILED',
    `${quote(path, 200)} was copied, but the media store does not list it: ${summarizeFailure(result)}`,
    `Check that it is a ${kind} that Android can read.`,
    { delivery: 'sent' },
  );
}

/** Numbers a name that is taken, as the media store does, so that nobody's picture is replaced. */
async function freePath(
  device: AdbDevice,
  folder: string,
  given: string,
  signal: AbortSignal,
): Promise<string> {
  // Shared storage refuses the characters that FAT does, and a leading dot hides a file.
  const { name, ext } = posix.parse(given.replace(/^\.|["*/:<>?\\|\p{Cc}]/gu, '_'));
  for (let copy = 0; ; copy++) {
    const path = `${folder}/${name}${copy === 0 ? '' : ` (${copy})`}${ext}`;
    if (!(await device.stat(path, { signal }))) return path;
  }
}
