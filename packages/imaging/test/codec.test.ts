import {
  contactSheet,
  cropFrame,
  decodeImage,
  encodeImage,
  encodePng,
  frameChange,
} from '@thumbwright/imaging';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { box, noise, painted, pixel, solid } from './pictures.ts';

describe('encodeImage', () => {
  test.each([
    [1080, 2400, {}, 706, 1568],
    [2400, 1080, { longEdge: 4000 }, 1568, 706],
    [1600, 1600, {}, 768, 768],
    [1080, 2400, { longEdge: 800 }, 360, 800],
    [300, 200, { longEdge: 1000 }, 300, 200],
    [4000, 1, {}, 1568, 1],
    [1080, 2400, { crop: box(1000, -50, 500, 150) }, 80, 100],
  ])('%ix%i with %j becomes %ix%i', async (across, down, options, width, height) => {
    const image = await encodeImage(solid(across, down, [9, 9, 9]), options);
    expect(image).toMatchObject({ width, height, mimeType: 'image/jpeg' });
    expect(await sharp(image.data).metadata()).toMatchObject({ width, height, format: 'jpeg' });
  });

  test.each(['jpeg', 'png', 'webp'] as const)(
    'keeps pure noise under 700 KB as %s',
    async (format) => {
      const image = await encodeImage(noise(768, 1568), { format, quality: 100 });
      expect(image.data.length).toBeLessThanOrEqual(700_000);
      expect(await sharp(image.data).metadata()).toMatchObject({ format, width: image.width });
      if (format === 'jpeg') expect(image.width).toBe(768);
    },
  );

  test('keeps the colours of a capture whose fourth byte is zero', async () => {
    const image = await encodeImage(solid(90, 90, [200, 30, 60], 0), {
      format: 'png',
      longEdge: 40,
    });
    expect(pixel(await decodeImage(image.data), 20, 20)).toEqual([200, 30, 60, 255]);
  });

  test.each([{ quality: 0 }, { longEdge: NaN }, { crop: box(50, 0, 5, 5) }])(
    'refuses %j',
    async (options) => {
      await expect(encodeImage(noise(9, 9), options)).rejects.toMatchObject({
        code: 'BAD_ARGUMENT',
      });
    },
  );
});

describe('decodeImage', () => {
  test('reads back every pixel that encodePng wrote', async () => {
    const frame = noise(61, 47);
    const crop = box(3, 5, 20, 30);
    const decoded = await decodeImage(await encodePng(frame, crop));
    expect([...decoded.data]).toEqual([...cropFrame(frame, crop).data]);
    expect(pixel(decoded, 19, 29)).toEqual(pixel(frame, 22, 34));
  });

  test.each(['b-w', 'rgb16'])('gives RGBA for a %s PNG with alpha', async (space) => {
    const background = { r: 255, g: 255, b: 255, alpha: 0.2 };
    const image = sharp({ create: { width: 4, height: 3, channels: 4, background } });
    const frame = await decodeImage(await image.toColourspace(space).png().toBuffer());
    expect(frame.data).toHaveLength(48);
    expect(pixel(frame, 3, 2)).toEqual([255, 255, 255, 51]);
  });

  test('refuses what is empty, not an image, cut short or huge', async () => {
    const cut = (await encodePng(noise(200, 200))).subarray(0, 5000);
    const huge = '<svg xmlns="http://www.w3.org/2000/svg" width="9000" height="9000"/>';
    for (const bytes of [Buffer.alloc(0), Buffer.from('hello'), cut, Buffer.from(huge)]) {
      await expect(decodeImage(bytes)).rejects.toMatchObject({ code: 'BAD_IMAGE' });
    }
  });
});

describe('contactSheet', () => {
  test.each([
    [2, 540, 1200],
    [7, 1200, 540],
    [16, 540, 1200],
  ])('shows %i frames of %ix%i in order, within the limits', async (count, width, height) => {
    const frames = Array.from({ length: count }, (_, i) => ({
      frame: solid(width, height, [100 + i, 0, 0]),
      label: `#${i + 1} +${i * 120}ms`,
    }));
    const sheet = await contactSheet(frames);
    expect(await encodeImage(sheet)).toMatchObject({ width: sheet.width, height: sheet.height });
    const reds = sheet.data.filter((_, at) => at % 4 === 0 && sheet.data[at + 1] === 0);
    expect([...new Set(reds)]).toEqual(frames.map((_, i) => 100 + i));
    expect(reds.length).toBeGreaterThan(400_000);
  });

  test('draws every character differently, and above its frame', async () => {
    const frame = painted(solid(60, 60, [0, 0, 200]), [0, 200, 0], box(0, 0, 9, 9));
    const sheetWith = (label: string) =>
      contactSheet([
        { frame, label },
        { frame, label: '' },
      ]);
    const sheets = await Promise.all(Array.from(' 0123456789+msf#', sheetWith));
    expect(new Set(sheets.map(({ data }) => Buffer.from(data).toString('hex'))).size).toBe(16);
    const [ink] = frameChange(sheets[0]!, sheets[9]!).regions;
    expect(ink!.bottom - ink!.top).toBe(21);
    expect(pixel(sheets[9]!, ink!.left, ink!.bottom + 6)).toEqual([0, 200, 0, 255]);
  });

  test('refuses too few frames, too many, and a label that it cannot draw', async () => {
    const one = { frame: noise(9, 9), label: '1' };
    for (const frames of [
      [one],
      Array.from({ length: 17 }, () => one),
      [one, { ...one, label: 'é' }],
    ]) {
      await expect(contactSheet(frames)).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
    }
  });
});
