import type { Frame, Rect } from '@thumbwright/core';
import { cropFrame, findTemplate, type TemplateOptions } from '@thumbwright/imaging';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { box, degraded, noise, painted, solid, svg } from './pictures.ts';

const ground = (colour: string) => `<rect width="100%" height="100%" fill="${colour}"/>`;
const at = (x: number, y: number, body: string, scale = 1) =>
  `<g transform="translate(${x} ${y}) scale(${scale})">${body}</g>`;

/** 64 pixels each way. */
const gem = (colour: string) =>
  `<path d="M32 0 64 24 32 64 0 24Z" fill="${colour}"/><path d="M32 6 44 24 32 50 20 24Z" fill="#fff" opacity=".6"/>`;

/** 32 pixels each way. */
const ICONS = {
  play: '<path d="M8 4 28 16 8 28Z"/>',
  plus: '<path d="M14 4h4v10h10v4H18v10h-4V18H4v-4h10Z"/>',
  pause: '<path d="M7 5h6v22H7ZM19 5h6v22h-6Z"/>',
  menu: '<path d="M4 7h24v3H4ZM4 15h24v3H4ZM4 23h24v3H4Z"/>',
  ring: '<circle cx="16" cy="16" r="11" fill="none" stroke="#000" stroke-width="3"/>',
};

// Strokes rather than text, as a machine may have no fonts.
const LETTERS: Record<string, string> = {
  P: 'M0 30V0h16v15H0',
  L: 'M0 0v30h16',
  A: 'M0 30 8 0l8 30M3 20h10',
  Y: 'M0 0l8 15 8-15M8 15v15',
  N: 'M0 30V0l16 30V0',
  '3': 'M0 0h16v30H0M4 15h12',
  '8': 'M0 0h16v30H0ZM0 15h16',
};

/** 300 by 90. */
function button(word: string): string {
  const letters = Array.from(word, (letter, i) =>
    at(
      90 + i * 26,
      30,
      `<path d="${LETTERS[letter]}" fill="none" stroke="#fff" stroke-width="4"/>`,
    ),
  );
  return `<rect x="4" y="4" width="292" height="82" rx="18" fill="#3a6" stroke="#fd5" stroke-width="6"/>${letters.join('')}`;
}

/** The matches must be these boxes, in this order, once scaled. */
async function expectFound(
  screen: Frame,
  template: Frame,
  boxes: Rect[],
  scale = 1,
  options?: TemplateOptions,
) {
  const { matches } = await findTemplate(screen, template, options);
  expect(matches).toHaveLength(boxes.length);
  for (const [index, { bounds }] of matches.entries()) {
    for (const side of ['left', 'top', 'right', 'bottom'] as const) {
      expect(Math.abs(bounds[side] - boxes[index]![side] * scale)).toBeLessThanOrEqual(2 + scale);
    }
  }
}

describe.each([0.41, 0.73, 1, 1.37, 2.48])('at %f times the size, with JPEG noise', (scale) => {
  test('tells flat 32 pixel icons apart', async () => {
    const icons = Object.values(ICONS);
    const row = await svg(
      400,
      100,
      ground('#eee') + icons.map((icon, i) => at(21 + i * 75, 33, icon)).join(''),
    );
    const screen = await degraded(row, scale);
    for (const index of icons.keys()) {
      const place = box(21 + index * 75, 33, 32, 32);
      await expectFound(screen, cropFrame(row, place), [place], scale);
    }
  });

  test('tells a red gem from blue, orange, grey and dimmed ones', async () => {
    const colours = ['#22d', '#d22', '#e82', '#666', '#611'];
    const row = await svg(
      500,
      100,
      ground('#223') + colours.map((c, i) => at(20 + i * 95, 18, gem(c))).join(''),
    );
    const red = box(115, 18, 64, 64);
    await expectFound(await degraded(row, scale), cropFrame(row, red), [red], scale);
  });

  test('tells buttons apart by their word', async () => {
    const words = ['PLAN3', 'PLAY8', 'PLAY3', 'PLAY', ''];
    const menu = await svg(
      400,
      600,
      ground('#234') + words.map((w, i) => at(50, 20 + i * 115, button(w))).join(''),
    );
    const wanted = box(50, 250, 300, 90);
    await expectFound(await degraded(menu, scale), cropFrame(menu, wanted), [wanted], scale);
  });

  test('finds a transparent sprite on any ground, without its margin', async () => {
    const grounds = ['#fff', '#000', '#3c3'];
    const tiles = grounds.map((c, i) => at(i * 100, 0, ground(c) + at(18, 18, gem('#d22'))));
    const screen = await degraded(await svg(300, 100, tiles.join('')), scale);
    const sprite = await svg(100, 100, at(25, 10, gem('#d22')));
    await expectFound(
      screen,
      sprite,
      grounds.map((_, i) => box(18 + i * 100, 18, 64, 64)),
      scale,
    );
  });
});

test('lists every tile of a full board in reading order', async () => {
  const places = Array.from({ length: 81 }, (_, i) =>
    box((i % 9) * 64, Math.floor(i / 9) * 64, 64, 64),
  );
  const isRed = (_: unknown, i: number) => i % 4 !== 0;
  const tiles = places.map((place, i) =>
    at(place.left, place.top, gem(isRed(place, i) ? '#d22' : '#d2d')),
  );
  const board = await svg(576, 576, ground('#223') + tiles.join(''));
  await expectFound(
    await degraded(board, 0.9),
    cropFrame(board, places[1]!),
    places.filter(isRed),
    0.9,
  );
});

test('finds the one button of a long list that has the word', async () => {
  const rows = Array.from({ length: 40 }, (_, i) =>
    at((i % 2) * 310, Math.floor(i / 2) * 97, button(i === 33 ? 'PLAY3' : 'PLAY8')),
  );
  const template = await svg(300, 90, ground('#234') + button('PLAY3'));
  await expectFound(await svg(620, 1940, ground('#234') + rows.join('')), template, [
    box(310, 1552, 300, 90),
  ]);
});

test('finds a sprite at any place and scale, up to the edges', async () => {
  const template = await svg(64, 64, ground('#223') + gem('#d22'));
  const share = fc.integer({ min: 0, max: 20 }).map((n) => n / 20);
  const finds = fc.asyncProperty(
    share,
    share,
    fc.integer({ min: 26, max: 160 }),
    async (x, y, side) => {
      const place = box(x * (240 - side), y * (200 - side), side, side);
      const screen = await svg(
        240,
        200,
        ground('#223') + at(place.left, place.top, gem('#d22'), side / 64),
      );
      await expectFound(screen, template, [place]);
    },
  );
  await fc.assert(finds, { numRuns: 30 });
});

describe('options', () => {
  const scene = async () => ({
    screen: await svg(
      500,
      240,
      ground('#223') + at(10, 10, gem('#d22')) + at(100, 10, gem('#d22'), 2),
    ),
    template: await svg(64, 64, ground('#223') + gem('#d22')),
  });
  const small = box(10, 10, 64, 64);
  const large = box(100, 10, 128, 128);

  test('a region limits the search, and bounds stay in the frame', async () => {
    const { screen, template } = await scene();
    await expectFound(screen, template, [small, large]);
    await expectFound(screen, template, [large], 1, { region: box(90, 5, 900, 900) });
    await expectFound(screen, template, [small], 1, { region: small });
    await expectFound(screen, template, [], 1, { region: box(10, 10, 5, 5) });
  });

  test('a hint is tried first, may lie outside the usual range, and may be wrong', async () => {
    const { screen, template } = await scene();
    await expectFound(screen, template, [large], 1, { scaleHint: 2 });
    await expectFound(screen, template, [small, large], 1, { scaleHint: 0.6 });
    await expectFound(await degraded(screen, 1.7), template, [large], 1.7, { scaleHint: 3.4 });
    await expect(findTemplate(screen, template, { scaleHint: 0 })).rejects.toMatchObject({
      code: 'BAD_ARGUMENT',
    });
  });

  test('a signal that fires during the search stops it', async () => {
    const stop = new AbortController();
    const search = findTemplate(noise(1000, 2000), noise(32, 32), { signal: stop.signal });
    setImmediate(() => stop.abort());
    await expect(search).rejects.toMatchObject({ code: 'CANCELLED' });
  });
});

test('a near miss is reported as the best, and not as a match', async () => {
  const screen = await svg(400, 200, ground('#234') + at(50, 60, button('PLAY8')));
  const { matches, best } = await findTemplate(
    screen,
    await svg(300, 90, ground('#234') + button('PLAY3')),
  );
  expect(matches).toEqual([]);
  expect(best?.bounds).toEqual(box(50, 60, 300, 90));
  expect(best?.score).toBeLessThan(0.8);
});

test('refuses a template that is flat, tiny, invisible or a hairline', async () => {
  const cases: [Frame, RegExp][] = [
    [painted(solid(40, 40, [90, 90, 90]), [92, 92, 92], box(0, 0, 20, 40)), /flat colour/],
    [await svg(32, 32, ICONS.play), /flat colour/],
    [noise(60, 6), /only 60x6 pixels/],
    [solid(40, 40, [9, 9, 9], 0), /only 0x0 pixels/],
    [await svg(300, 300, '<path d="M0 0 300 300" stroke="red" stroke-width="2"/>'), /opaque/],
  ];
  for (const [template, message] of cases) {
    await expect(findTemplate(noise(99, 99), template)).rejects.toMatchObject({
      code: 'BAD_IMAGE',
      message: expect.stringMatching(message),
    });
  }
});
