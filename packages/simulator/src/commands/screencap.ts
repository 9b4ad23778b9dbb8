import { crc32 } from 'node:zlib';
import { consumeFault } from '../faults.ts';
import { fail, simulateLatency, type Command } from '../shell/command.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';

const WARNING =
  '[Warning] Multiple displays were found, but no display id was specified! Defaulting to the ' +
  'first display found, however this default is not guaranteed to be consistent across captures. ' +
  'A display id should be specified.\n' +
  'A display ID can be specified with the [-d display-id] option.\n' +
  'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.\n';

/** A chunk's length, type and checksum. The last chunk of a PNG has nothing else. */
const CHUNK_BYTES = 12;

/** Our flat screens compress far better than real ones. A chunk that decoders skip adds the rest. */
function padPng(png: Buffer, bytes: number): Buffer {
  const length = bytes - png.length - CHUNK_BYTES;
  if (length <= 0) return png;
  const chunk = Buffer.alloc(CHUNK_BYTES + length);
  chunk.writeUInt32BE(length);
  chunk.write('paDd', 4);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([png.subarray(0, -CHUNK_BYTES), chunk, png.subarray(-CHUNK_BYTES)]);
}

function displayFor(phone: Phone, id: string): Display | undefined {
  return phone.displays.find(({ panel }) => {
    // Up to API 31 a layer stack, which equals the logical id, also names a display.
    if (phone.api <= 31 && String(panel.id) === id) return true;
    return panel.physicalId === id && (panel.type !== 'VIRTUAL' || phone.api >= 34);
  });
}

export const screencap: Command = async (args, context) => {
  const { phone, out, err } = context;
  let png = false;
  let id: string | undefined;
  let path: string | undefined;
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '-p') png = true;
    else if (arg.startsWith('-d')) id = arg.slice(2) || rest.shift();
    else if (!arg.startsWith('-')) path = arg;
    else return fail(err, 1, 'usage: screencap [-hp] [-d display-id] [FILENAME]');
  }
  png ||= path?.endsWith('.png') ?? false;

  const panels = phone.displays.filter(({ panel }) => panel.type !== 'VIRTUAL');
  if (id === undefined && panels.length > 1 && phone.api >= 35) err(WARNING);
  const display = id === undefined ? phone.main : displayFor(phone, id);
  if (!display) {
    if (phone.api >= 34) err(`Failed to take screenshot. Display Id '${id}' is not valid.\n`);
    if (phone.api >= 35) err('Capturing failed.\n');
    return 1;
  }
  // Later versions black the window out instead.
  if (phone.api <= 33 && phone.windows.visible(display).some(({ page }) => page?.secure)) {
    const message = 'FB is protected: PERMISSION_DENIED';
    phone.log.add({ level: 'W', tag: 'SurfaceFlinger', pid: 431, message });
    return 1;
  }

  const { timings } = phone;
  const frame = phone.screenCapture.capture(display);
  const [whole] = await Promise.all([
    png ? frame.png().then((file) => padPng(file, timings.screencapPngBytes)) : frame.raw(),
    simulateLatency(context, png ? timings.screencapPngMs : timings.screencapRawMs),
  ]);
  const image = consumeFault(phone.faults, 'screencapTruncated')
    ? whole.subarray(0, whole.length >> 1)
    : whole;
  if (path === undefined) out(image);
  else if (!phone.files.write(path, image)) {
    return fail(err, 1, `Error opening file: ${path} (Read-only file system)`);
  }
  return 0;
};
