import { stripVTControlCharacters } from 'node:util';
import { drawAsText } from '@thumbwright/imaging';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { needs } from '#testing';
import { box, corpusFrame, noise, painted, solid } from './pictures.ts';

const MODES = ['palette', 'ramp', 'ansi'] as const;

describe('palette', () => {
  test('keeps a tiny accent in its true colour among many near-whites', async () => {
    let frame = solid(600, 800, [243, 241, 236]);
    for (let i = 0; i < 12; i++)
      frame = painted(frame, [244 + i, 243 + i, 238 + i], box(0, i * 50, 600, 50));
    frame = painted(frame, [229, 57, 53], box(301, 401, 4, 4));
    const { lines, legend } = await drawAsText(frame, { mode: 'palette', colors: 2, columns: 40 });
    expect(legend).toEqual(['. #f3f1ec 100.0%', '# #e53935 <0.1%']);
    expect(lines[13]![20]).toBe('#');
  });

  test('draws a crop of one colour, with cells twice as tall as wide', async () => {
    const frame = painted(noise(200, 200), [1, 2, 3], box(0, 0, 80, 80));
    expect(
      await drawAsText(frame, { mode: 'palette', crop: box(0, 0, 80, 80), columns: 4 }),
    ).toEqual({
      lines: ['....', '....'],
      legend: ['. #010203 100.0%'],
      width: 4,
      height: 2,
    });
  });

  test('shows strokes that are thinner than a cell', async () => {
    const frame = painted(solid(100, 40, [255, 255, 255]), [0, 0, 0], box(20, 4, 60, 3));
    expect((await drawAsText(frame, { mode: 'palette', columns: 10 })).lines).toEqual([
      '..######..',
      '..........',
    ]);
  });
});

describe('ramp', () => {
  test('is dense where the screen is dark', async () => {
    const frame = painted(solid(100, 20, [255, 255, 255]), [0, 0, 0], box(0, 0, 40, 20));
    expect((await drawAsText(frame, { mode: 'ramp', columns: 10 })).lines[0]).toMatch(
      /^@@@.. {5}$/,
    );
  });

  test.each([
    [247, 255],
    [18, 30],
  ])('tells a page of level %i from its card of level %i', async (page, card) => {
    const frame = painted(
      solid(200, 200, [page, page, page]),
      [card, card, card],
      box(60, 60, 80, 80),
    );
    const line = (await drawAsText(frame, { mode: 'ramp', columns: 20 })).lines[5]!;
    expect('@%#*+=-:. '.indexOf(line[10]!)).toBeGreaterThan('@%#*+=-:. '.indexOf(line[0]!));
  });
});

test('ansi writes a code only when a colour changes', async () => {
  const frame = painted(solid(4, 2, [0, 0, 255]), [255, 0, 0], box(0, 0, 2, 1));
  const { lines } = await drawAsText(frame, { mode: 'ansi' });
  expect(lines).toEqual(['\u001b[38;2;255;0;0;48;2;0;0;255m▀▀  \u001b[0m']);
});

describe.each(MODES)('%s', (mode) => {
  test('shrinks its default to fit, and refuses a size that cannot', async () => {
    const frame = noise(400, 900);
    const { lines } = await drawAsText(frame, { mode });
    expect(lines.join('\n').length).toBeLessThanOrEqual(24_000);
    await expect(drawAsText(frame, { mode, columns: 300 })).rejects.toMatchObject({
      code: 'TOO_LARGE',
      hint: expect.stringContaining('Crop'),
    });
    await expect(drawAsText(frame, { mode, columns: 0 })).rejects.toMatchObject({
      code: 'BAD_ARGUMENT',
    });
  });

  test('fills the grid that it reports, for any shape', async () => {
    const side = fc.integer({ min: 1, max: 50 });
    const fills = fc.asyncProperty(side, side, async (across, down) => {
      const { lines, width, height } = await drawAsText(noise(across, down), { mode });
      expect(lines.map((line) => stripVTControlCharacters(line).length)).toEqual(
        Array(height).fill(width),
      );
    });
    await fc.assert(fills, { numRuns: 25 });
  });
});

test.skipIf(!needs.corpus)('the palette of a real dialog names its button colour', async () => {
  const frame = await corpusFrame('screens', 'dialog-confirm-delete.png');
  const { legend } = await drawAsText(frame, { mode: 'palette' });
  expect(legend).toHaveLength(8);
  expect(legend.join()).toContain('#ff6d00');
});
