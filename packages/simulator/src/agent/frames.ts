import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import { rgbaOf, type Frame } from '../system/screen-capture.ts';
import type { Rect, Size } from '../ui/rect.ts';
import { until } from './automation.ts';
import { describeDisplay } from './descriptions.ts';
import { encodeJpeg, realPixelBytes } from './jpeg.ts';
import type { Mirrors } from './mirrors.ts';
import { scaled } from './pictures.ts';
import {
  badArgument,
  displayIn,
  durationIn,
  numberIn,
  RequestError,
  type Fields,
  type Job,
  type Reply,
} from './request.ts';
import { areaOf, changedPixels, changedTiles, patchesFor } from './tiles.ts';
import { corners } from './tree.ts';

interface Picture {
  frame: Frame;
  takenAt: number;
}

const geometryOf = ({ size, rotation }: Display): string => JSON.stringify([size, rotation]);

function areasIn(fields: Fields, name: string): Rect[] {
  const list = fields[name];
  if (!Array.isArray(list)) throw badArgument(`${name} must be a list`);
  return (list as number[][]).map(([left = 0, top = 0, right = 0, bottom = 0]) => ({
    left,
    top,
    right,
    bottom,
  }));
}

/**
 * The agent's JPEGs: whole and scaled, or as patches to the last frame. The simulator's own painting
 * and encoding run within the time that a phone would take.
 */
export class Frames {
  private readonly phone: Phone;
  private readonly mirrors: Mirrors;
  private readonly sent = new Map<number, { id: unknown; key: string; frame: Frame }>();
  private readonly wholes = new WeakMap<Frame, { key: string; jpeg: Promise<Buffer> }>();

  constructor(phone: Phone, mirrors: Mirrors) {
    this.phone = phone;
    this.mirrors = mirrors;
  }

  async frame({ fields, signal }: Job): Promise<Reply> {
    const { phone } = this;
    const { display, quality } = this.requestIn(fields);
    const edge = fields.maxEdge === undefined ? Infinity : numberIn(fields, 'maxEdge', 16, 16_384);
    const described = describeDisplay(display);
    const request = { whole: display.size, part: scaled(display, edge), quality };
    const { frame, takenAt } = await this.take(display, request.part);
    const key = JSON.stringify(request);
    const known = this.wholes.get(frame);
    const jpeg =
      known?.key === key
        ? known.jpeg
        : encodeJpeg(frame, request, realPixelBytes(phone, display, request));
    this.wholes.set(frame, { key, jpeg });
    const body = await jpeg;
    await until(takenAt + phone.timings.warmMirrorFrameMs, signal);
    return { ok: { ...request.part, display: described }, body };
  }

  async patches(job: Job): Promise<Reply> {
    const { phone } = this;
    const { fields, signal } = job;
    const { display, quality } = this.requestIn(fields);
    const [described, whole] = [describeDisplay(display), display.size];
    const key = `${geometryOf(display)} ${quality}`;
    const { frame, takenAt } = await (fields.rest
      ? this.awaitRest(display, fields.rest as Fields, signal)
      : this.take(display, whole));
    const base = this.sent.get(display.id);
    const last = base && base.id === fields.base && base.key === key ? base.frame : undefined;
    const tiles = last && changedTiles(await rgbaOf(last), await rgbaOf(frame), whole);
    const { mirrorCopyMs, tileDigestsMs, warmMirrorFrameMs, jpegStartMs } = phone.timings;
    let endsAt = takenAt + mirrorCopyMs + tileDigestsMs;
    const encoding = patchesFor(tiles, whole).map(async (part) => {
      const share = areaOf(part) / (whole.width * whole.height);
      endsAt += jpegStartMs + share * (warmMirrorFrameMs - mirrorCopyMs);
      const request = { whole, part, quality };
      const jpeg = await encodeJpeg(frame, request, realPixelBytes(phone, display, request));
      return { part, jpeg };
    });
    const encoded = await Promise.all(encoding);
    await until(endsAt, signal);
    this.sent.set(display.id, { id: fields.id, key, frame });
    const patches = encoded.map(({ part, jpeg }) => [...corners(part), jpeg.length]);
    const ageMs = Math.round(performance.now() - takenAt);
    const body = Buffer.concat(encoded.map(({ jpeg }) => jpeg));
    return { ok: { id: fields.id, patches, ageMs, display: described }, body };
  }

  private async awaitRest(display: Display, rest: Fields, signal: AbortSignal): Promise<Picture> {
    const { size } = display;
    const geometry = geometryOf(display);
    const start = performance.now();
    const gapMs = durationIn(rest, 'gapMs');
    const smallFrom = start + durationIn(rest, 'smallAfterMs');
    const deadline = start + durationIn(rest, 'maxMs');
    const pixelsIn = (name: string): number =>
      size.width * size.height * numberIn(rest, name, 0, 1);
    const [most, small] = [pixelsIn('share'), pixelsIn('smallShare')];
    const mostElsewhere = pixelsIn('shareElsewhere');
    const ignored = areasIn(rest, 'ignore');
    const known = [...areasIn(rest, 'moving'), ...ignored];
    const takeAt = async (time: number): Promise<Picture> => {
      await until(time, signal);
      return this.take(display, size, geometry);
    };
    let earlier = await takeAt(start + durationIn(rest, 'afterMs'));
    for (;;) {
      const [later, before] = await Promise.all([
        takeAt(earlier.takenAt + gapMs),
        rgbaOf(earlier.frame),
      ]);
      const after = await rgbaOf(later.frame);
      const changed = changedPixels(before, after, size, ignored);
      const atRest =
        changed <= most ||
        (changed < small &&
          (later.takenAt >= smallFrom ||
            changedPixels(before, after, size, known) <= mostElsewhere));
      if (atRest || later.takenAt >= deadline) return later;
      earlier = later;
    }
  }

  private async take(
    display: Display,
    size: Size,
    geometry = geometryOf(display),
  ): Promise<Picture> {
    const { ready } = this.mirrors.use(display, size);
    if (this.phone.realistic) await ready;
    if (geometryOf(display) !== geometry) {
      throw new RequestError('CAPTURE_FAILED', `display ${display.id} turned during the capture`);
    }
    return { takenAt: performance.now(), frame: this.phone.screenCapture.capture(display) };
  }

  private requestIn(fields: Fields): { display: Display; quality: number } {
    const display = displayIn(this.phone, fields);
    const quality = Math.round(numberIn(fields, 'quality', 1, 100));
    if (!display.isOn) throw new RequestError('CAPTURE_FAILED', `display ${display.id} is off`);
    return { display, quality };
  }
}
