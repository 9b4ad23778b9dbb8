// Takes checksums of a display's rows on the device, so that no frame has to cross the link.
import { sh, type AdbDevice } from '@thumbwright/adb';
import type { DigestRequest, Display, RowDigest } from '@thumbwright/core';
import { runReadOnly } from './commands.ts';
import { gunzipOutput } from './joined-commands.ts';
import type { TempFiles } from './temp-files.ts';

const HEADER_BYTES = 16;
const PIXEL_BYTES = 4;

interface Request extends DigestRequest {
  display: Display;
  /** The command that captures the display. */
  screencap: readonly string[];
}

/** Undefined if the capture failed, or is not of 4 bytes a pixel. */
export async function digestRows(
  device: AdbDevice,
  files: TempFiles,
  { display, screencap, rows, detail }: Request,
  signal?: AbortSignal,
): Promise<RowDigest | undefined> {
  const { width, height } = display;
  const bandBytes = rows * width * PIXEL_BYTES;
  const frameBytes = HEADER_BYTES + height * width * PIXEL_BYTES;
  const bands = Array.from({ length: Math.ceil(frameBytes / bandBytes) }, (_, band) => band);
  const wanted = bands.filter((band) =>
    detail.some(({ top, bottom }) => top < (band + 1) * rows && band * rows <= bottom),
  );
  const sendPixels = wanted.length > 0 ? sh`&& cat ${wanted.map(nameOf)} | gzip -1` : sh``;
  const result = await files.use('', (folder) => {
    // toybox can hash only whole files. They are gone before the kernel would write them to flash,
    // and with the hang-up ignored that holds for a cancelled call too.
    const script = sh`trap '' HUP; ${screencap} | (mkdir -m 700 ${folder} && cd ${folder} && split -b ${String(bandBytes)} && md5sum x* ${sendPixels}); rm -rf ${folder}`;
    return runReadOnly(device, script.argv, {
      name: 'screencap',
      signal,
      maxBytes: 2 * frameBytes + 65_536,
    });
  });

  const hashes = result.stdout.toString('latin1').match(/^[0-9a-f]{32}(?= +x[a-z]{2}$)/gm) ?? [];
  if (hashes.length !== bands.length) return undefined;
  const bytes = wanted.length > 0 ? await gunzipOutput(result, frameBytes) : undefined;
  const pixels = new Map<number, Uint8Array>();
  for (const [at, band] of wanted.entries()) {
    // The header shifts each file by four pixels. The end of a band's last row stays black.
    const file = bytes?.subarray(at * bandBytes + HEADER_BYTES, (at + 1) * bandBytes);
    if (file) pixels.set(band, Buffer.concat([file], bandBytes));
  }
  return { width, height, rows, hashes, pixels };
}

/** `split` names its files xaa, xab and so on. */
function nameOf(band: number): string {
  return `x${String.fromCharCode(97 + Math.floor(band / 26), 97 + (band % 26))}`;
}
