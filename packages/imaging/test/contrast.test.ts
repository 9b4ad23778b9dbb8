import { rectOf, type Frame } from '@thumbwright/core';
import { diffPicture, drawMarks, measureContrast, type Contrast } from '@thumbwright/imaging';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { box, degraded, noise, painted, pixel, solid, svg } from './pictures.ts';

/** Strokes in place of a font, which a machine may lack. Their edges fall between pixels. */
const letters = (ink: string, stroke = 2.6) =>
  [0, 1, 2, 3, 4, 5]
    .map(
      (at) =>
        `<path d="M${90 + at * 22.3} 62 l7 -24 l7 24" fill="none" stroke="${ink}" stroke-width="${stroke}"/>`,
    )
    .join('');
const ground = (colour: string) => `<rect width="300" height="100" fill="${colour}"/>`;
const measure = (frame: Frame) => measureContrast(frame, rectOf(frame));
const measured = async (body: string) => measure(await svg(300, 100, body));

describe('measureContrast', () => {
  // The ratios are those that WCAG's formula is known for.
  test.each([
    ['#000000', '#ffffff', 21],
    ['#767676', '#ffffff', 4.54],
    ['#777777', '#ffffff', 4.48],
    ['#ffffff', '#0000ff', 8.59],
  ])('reads %s on %s through anti-aliasing', async (text, background, ratio) => {
    expect(await measured(ground(background) + letters(text))).toMatchObject({
      text,
      background,
      ratio: expect.closeTo(ratio, 2),
      letters: 6,
    });
  });

  test('recovers any two colours that differ', async () => {
    const colour = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);
    const red = (hex: string) => parseInt(hex.slice(1, 3), 16);
    await fc.assert(
      fc.asyncProperty(colour, colour, async (text, background) => {
        fc.pre(Math.abs(red(text) - red(background)) > 24);
        expect(await measured(ground(background) + letters(text))).toMatchObject({
          text,
          background,
        });
      }),
      { numRuns: 25 },
    );
  });

  test.each([
    ['fills its bounds', '<rect x="6" y="8" width="288" height="84" rx="40" fill="#ff9800"/>'],
    ['is a small pill', '<rect x="70" y="28" width="170" height="44" rx="20" fill="#ff9800"/>'],
  ])('measures against a button that %s, not the page', async (_name, plate) => {
    expect(await measured(ground('#000000') + plate + letters('#ffffff'))).toMatchObject({
      text: '#ffffff',
      background: '#ff9800',
    });
  });

  test('is not led by a dark icon, outline or underline beside pale text', async () => {
    const others = `<rect x="20" y="30" width="40" height="40"/><rect x="20" y="80" width="260" height="3"/>
      <rect x="4" y="4" width="292" height="92" fill="none" stroke="#000" stroke-width="2"/>`;
    expect(await measured(ground('#ffffff') + others + letters('#bbbbbb'))).toMatchObject({
      text: '#bbbbbb',
    });
  });

  test('errs on the high side through lossy compression, whose ringing overshoots', async () => {
    const frame = await degraded(await svg(300, 100, ground('#ffffff') + letters('#aaaaaa', 4)), 1);
    const { ratio } = measure(frame) as Contrast;
    expect(ratio).toBeGreaterThanOrEqual(2.32);
    expect(ratio).toBeLessThan(3.3);
  });

  test('gives no ratio for an empty box or a picture', async () => {
    expect(measure(solid(300, 100, [250, 250, 250]))).toBe('blank');
    expect(measure(noise(300, 100))).toBe('picture');
    const sunset = `<linearGradient id="g"><stop stop-color="#f80"/><stop offset="1" stop-color="#20a"/></linearGradient>`;
    expect(await measured(sunset + ground('url(#g)') + letters('#ffffff'))).toBe('picture');
  });
});

test('drawMarks boxes and tags a copy, and skips what is off the frame', () => {
  const frame = solid(200, 200, [9, 9, 9]);
  const colour = [200, 0, 0] as const;
  const drawn = drawMarks(frame, [{ bounds: box(50, 50, 80, 80), colour, label: 'e1' }]);
  expect(
    [pixel(drawn, 49, 90), pixel(drawn, 90, 90), pixel(frame, 49, 90)].map(([red]) => red),
  ).toEqual([200, 9, 9]);
  const other = drawMarks(frame, [{ bounds: box(50, 50, 80, 80), colour, label: 'e2' }]);
  expect(Buffer.compare(other.data, drawn.data)).not.toBe(0);
  const off = drawMarks(frame, [{ bounds: box(300, 0, 50, 50), colour, label: 'e3' }]);
  expect(Buffer.compare(off.data, frame.data)).toBe(0);
});

test('diffPicture tells changed, ignored and equal pixels apart', () => {
  const before = solid(100, 100, [255, 255, 255]);
  const after = painted(before, [0, 0, 0], box(10, 10, 10, 10), box(60, 60, 10, 10));
  const diff = diffPicture(before, after, { ignore: [box(50, 50, 50, 50)] });
  expect([pixel(diff, 15, 15), pixel(diff, 65, 65), pixel(diff, 40, 5)]).toEqual([
    [220, 0, 0, 255],
    [150, 175, 215, 255],
    [255, 255, 255, 255],
  ]);
  expect(() => diffPicture(before, solid(9, 9, [0, 0, 0]))).toThrow(/100x100 and 9x9/);
});
