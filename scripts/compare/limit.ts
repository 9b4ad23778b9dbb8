// The limit of a call: the input's own time, the app's own reaction, and one read.
import { rectOf } from '@thumbwright/core';
import { Ocr } from '@thumbwright/ocr';
import { SimulatedDevice } from '@thumbwright/simulator';
import type { Call } from './calls.ts';
import { frameOf, touch } from './screen.ts';
import type { Side } from './side.ts';
import { median } from './statistics.ts';

/** The long edge of a screenshot for the model. */
const SCREENSHOT_EDGE = 1568;
/** The timing model's `screencap | gzip -1` on Wi-Fi, in all. */
const GZIP_FRAME_MS = 800;
const OCR_SAMPLES = 3;

let ocrTimes: Promise<Map<string, number>> | undefined;

/** One pass of a warm engine over each scene that the calls lead to, with none of it cached. */
async function timeOcr(): Promise<Map<string, number>> {
  const phone = new SimulatedDevice({ displays: 1 });
  phone.open('controls');
  const warmUp = await frameOf(phone);
  phone.open('game');
  const scenes = new Map([['menu', await frameOf(phone)]]);
  for (const label of ['Shop', 'gear']) {
    await touch(phone, label);
    scenes.set(phone.game.screen, await frameOf(phone));
    await phone.shell('input keyevent BACK');
  }
  const times = new Map([...scenes.keys()].map((scene) => [scene, [] as number[]]));
  for (let sample = 0; sample < OCR_SAMPLES; sample++) {
    const ocr = new Ocr({ engine: 'tesseract' });
    await ocr.read(warmUp);
    for (const [at, [scene, frame]] of [...scenes].entries()) {
      // A frame of another width is read whole, and not by the rows that differ from the last.
      const region = { ...rectOf(frame), right: frame.width - 1 - at };
      const start = performance.now();
      await ocr.read(frame, { region });
      times.get(scene)?.push(performance.now() - start);
    }
    await ocr.close();
  }
  return new Map([...times].map(([scene, list]) => [scene, median(list)]));
}

/** Measures what the limit of this call needs from the host, before anything is timed. */
export async function prepareLimit(call: Call): Promise<void> {
  if (call.screen === 'game') await (ocrTimes ??= timeOcr());
}

async function readMs({ phone: device, options }: Side, call: Call): Promise<number> {
  const { timings, link, main } = device.phone;
  const { width, height } = main.size;
  const transfer = (bytes: number): number => (bytes / 1e6) * timings.megabyteMs;
  const mirrored = (bytes: number): number =>
    link.roundTripMs + timings.warmMirrorFrameMs + transfer(bytes);
  if (call.screen === 'game') {
    const ocrMs = (await ocrTimes)?.get(device.game.screen) ?? NaN;
    return mirrored(width * height * timings.gameJpegPixelBytes) + ocrMs;
  }
  if (call.kind !== 'screenshot') {
    if (options.backend === 'agent') return link.roundTripMs + timings.treeWalkMs;
    return timings.shellMs + timings.dumpStartMs + timings.dumpQuietMs + timings.treeWalkMs;
  }
  if (options.backend === 'agent') {
    const scale = SCREENSHOT_EDGE / Math.max(width, height);
    return mirrored(width * height * scale ** 2 * timings.scaledAppJpegPixelBytes);
  }
  const raw = timings.shellMs + timings.screencapRawMs + transfer(4 * width * height);
  return Math.min(raw, GZIP_FRAME_MS);
}

/** The limit of the call that has just ended. A tap and its read share one round trip. */
export async function limitMs(side: Side, call: Call): Promise<number> {
  const { timings, link } = side.phone.phone;
  const plain = side.options.backend === 'adb';
  const inputMs = plain ? timings.inputMs : timings.agentTapMs;
  if (call.kind === 'point') return inputMs + (plain ? timings.shellMs : link.roundTripMs);
  const read = await readMs(side, call);
  return call.kind === 'tap' ? inputMs + side.phone.reactionMs + read : read;
}
