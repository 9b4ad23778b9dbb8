import { areaOf, containsPoint } from '@thumbwright/core';
import { frameChange, isBlack } from '@thumbwright/imaging';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { corpusNames, needs } from '#testing';
import { box, corpusFrame, painted, solid } from './pictures.ts';

const page = solid(400, 600, [250, 250, 250]);

describe('frameChange', () => {
  test('gives a caret and a distant change a tight box each', () => {
    const changes = [box(47, 30, 3, 40), box(200, 400, 100, 50)];
    expect(frameChange(page, painted(page, [0, 0, 0], ...changes))).toEqual({
      regions: changes,
      share: 5120 / 240_000,
    });
  });

  test('does not join the end of one row to the start of the next', () => {
    const after = painted(page, [0, 0, 0], box(398, 0, 2, 2), box(0, 17, 2, 2));
    expect(frameChange(page, after).regions).toHaveLength(2);
  });

  test('overlooks dithering and alpha, but not a pressed state', () => {
    expect(frameChange(page, solid(400, 600, [247, 253, 246], 0))).toEqual({
      regions: [],
      share: 0,
    });
    expect(frameChange(page, solid(400, 600, [235, 235, 235])).share).toBe(1);
  });

  test('reads unaligned data', () => {
    const { data } = painted(page, [0, 0, 0], box(5, 6, 7, 8));
    const shifted = { ...page, data: Buffer.concat([Buffer.alloc(1), data]).subarray(1) };
    expect(frameChange(page, shifted).regions).toEqual([box(5, 6, 7, 8)]);
  });

  test('calls another size a whole change, and refuses a truncated frame', () => {
    expect(frameChange(page, solid(600, 400, [0, 0, 0]))).toEqual({
      regions: [box(0, 0, 600, 400)],
      share: 1,
    });
    expect(() => frameChange(page, { ...page, data: page.data.subarray(4) })).toThrow(
      /not a 400x600/,
    );
  });

  test('merges a snowfall into few regions, and keeps a lone caret apart', () => {
    const flakes = Array.from({ length: 50 }, (_, i) =>
      box((i % 10) * 40, Math.floor(i / 10) * 40, 2, 2),
    );
    const { regions } = frameChange(page, painted(page, [0, 0, 0], ...flakes, box(90, 550, 2, 30)));
    expect(regions.length).toBeLessThanOrEqual(32);
    expect(regions).toContainEqual(box(90, 550, 2, 30));
  });

  test('counts and covers exactly the changed pixels that are not ignored', async () => {
    const rects = (least: number) => {
      const place = fc.integer({ min: least, max: 75 });
      return fc.array(
        fc.tuple(place, place, fc.nat(30), fc.nat(30)).map((sides) => box(...sides)),
        { maxLength: 4 },
      );
    };
    const before = solid(70, 50, [0, 0, 0]);
    const points = Array.from({ length: 3500 }, (_, i) => ({ x: i % 70, y: Math.floor(i / 70) }));
    await fc.assert(
      fc.property(rects(0), rects(-20), (changes, ignore) => {
        const { regions, share } = frameChange(before, painted(before, [0, 0, 99], ...changes), {
          ignore,
        });
        const changed = points.filter(
          (point) =>
            changes.some((rect) => containsPoint(rect, point)) &&
            !ignore.some((rect) => containsPoint(rect, point)),
        );
        expect(share).toBe(changed.length / 3500);
        expect(changed.every((point) => regions.some((rect) => containsPoint(rect, point)))).toBe(
          true,
        );
        expect(regions.every((rect) => areaOf(rect) > 0)).toBe(true);
      }),
    );
  });
});

describe('isBlack', () => {
  const black = solid(200, 300, [0, 0, 0]);

  test('looks only outside what is ignored', () => {
    const withClock = painted(black, [255, 255, 255], box(10, 5, 30, 10));
    expect(isBlack(withClock)).toBe(false);
    expect(isBlack(withClock, { ignore: [box(0, 0, 200, 24)] })).toBe(true);
  });

  test('tells a dark theme from a blocked capture', () => {
    expect(isBlack(solid(200, 300, [18, 18, 18]))).toBe(false);
    expect(isBlack(painted(black, [60, 60, 60], box(101, 151, 1, 1)))).toBe(false);
  });

  test.skipIf(!needs.corpus)('holds for only the switched-off screen of the corpus', async () => {
    const found = [];
    for (const name of corpusNames('screens', '.png')) {
      if (isBlack(await corpusFrame('screens', name))) found.push(name);
    }
    expect(found).toEqual(['lockscreen-screen-off-zh.png']);
  });
});
