import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { consumeFault } from '../faults.ts';
import { spawnEncoder } from '../scrcpy/encoder.ts';
import { fail, option, pause, type Command, type Context } from '../shell/command.ts';
import type { Display } from '../system/display.ts';
import { rgbaOf } from '../system/screen-capture.ts';

const FPS = 5;
const MAX_SECONDS = 180;

/** Writes a real MP4, for which it needs ffmpeg on the host. */
export const screenrecord: Command = async (args, context) => {
  const { phone, err } = context;
  const path = args.length % 2 === 1 ? args.at(-1) : undefined;
  if (path === undefined) return fail(err, 2, 'Must specify output file (see --help).');
  const seconds = Number(option(args, '--time-limit') ?? MAX_SECONDS);
  if (!(seconds >= 0) || (phone.api < 34 && (seconds === 0 || seconds > MAX_SECONDS))) {
    return fail(err, 2, `Time limit ${seconds}s outside acceptable range [1,${MAX_SECONDS}]`);
  }
  const id = option(args, '--display-id') ?? phone.main.panel.physicalId;
  const display = phone.displays.find(
    ({ panel }) => panel.physicalId === id && panel.type !== 'VIRTUAL',
  );
  if (!display) return fail(err, 2, 'Invalid physical display ID');
  if (!phone.files.write(path, Buffer.alloc(0))) {
    return fail(err, 1, `Unable to open '${path}': Read-only file system`);
  }

  const file = await record(display, seconds || Infinity, context);
  if (!file)
    return fail(err, 1, 'ERROR: unable to create video/avc codec (the simulator needs ffmpeg)');
  const cut = consumeFault(phone.faults, 'screenrecordTruncated');
  // A file that was removed meanwhile does not come back.
  if (phone.files.read(path)) phone.files.write(path, cut ? file.subarray(0, -100) : file);
  return 0;
};

/** A hang-up ends the recording early and cleanly. */
async function record(
  display: Display,
  seconds: number,
  context: Context,
): Promise<Buffer | undefined> {
  const { size } = display;
  const folder = await mkdtemp(join(tmpdir(), 'thumbwright-record-'));
  const path = join(folder, 'screen.mp4');
  const even = { width: size.width & ~1, height: size.height & ~1 };
  const child = spawnEncoder(size, even, FPS, [path]);
  let running = true;
  const exit = once(child, 'close')
    .catch(() => [])
    .finally(() => (running = false));
  try {
    const start = performance.now();
    let frame = context.phone.screenCapture.capture(display);
    for (let count = 1; count <= seconds * FPS && running && !context.signal.aborted; count++) {
      // The video keeps its size, so a turned screen shows as a still.
      const sameSize = display.size.width === size.width && display.size.height === size.height;
      if (sameSize) frame = context.phone.screenCapture.capture(display);
      child.stdin.write(await rgbaOf(frame));
      await pause(context, start + (count * 1000) / FPS - performance.now()).catch(() => undefined);
    }
    child.stdin.end();
    return (await exit)[0] === 0 ? await readFile(path) : undefined;
  } finally {
    child.kill('SIGKILL');
    await rm(folder, { recursive: true, force: true });
  }
}
