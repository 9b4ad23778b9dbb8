import { areaOf, containsRect, rectOf } from '@thumbwright/core';
import { Vision, VisionError } from '@thumbwright/vision';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { failure, image } from './mock.ts';

const BOUNDS = { left: 50, top: 200, right: 150, bottom: 400 };

function locate(text: string, model?: string) {
  return new Vision(async () => ({ text, costUsd: 0.01 }), { model }).locate(image, 'the gem');
}

test.each([
  '{"bbox_2d": [100, 200, 300, 400]}',
  '```json\n[{"bbox_2d": [100, 200, 300, 400], "label": "gem, not visible in full"}]\n```',
  '{"box_2d": [200, 100, 400, 300]}',
  '{"top": 200, "left": 100, "bottom": 400, "right": 300}',
  'x_min=100, y_min=200, x_max=300, y_max=400',
  'The gem (1 of 1) is at ["100", "200", "300", "400"].',
  '<|box_start|>(100,200),(300,400)<|box_end|>',
  '[0.1, 0.2, 0.3, 0.4]',
])('reads %j', async (text) => {
  expect(await locate(text)).toEqual({ bounds: BOUNDS, text, costUsd: 0.01 });
});

test.each([
  ['google/gemini-3.5-flash-lite', image, /ymin, xmin.*0-1000/, '[200, 100, 400, 300]'],
  ['claude-haiku-5-5', image, /pixels of this 500x1000/, '[50, 200, 150, 400]'],
  ['claude-haiku-5-5', { width: 1000, height: 2000 }, /x1, y1.*0-1000/, '[50, 100, 150, 200]'],
])('asks %s in a form that it handles', async (model, size, form, text) => {
  const vision = new Vision(
    async ({ prompt }) => ({ text: form.test(prompt) ? text : prompt, costUsd: 0 }),
    { model },
  );
  expect((await vision.locate({ ...image, ...size }, 'the gem')).bounds).toEqual(BOUNDS);
});

test.each([
  '{"found": false}',
  '{"found": false, "bbox_2d": [1, 2, 3, 4]}',
  '{"bbox_2d": null}',
  '{"bbox_2d": [0, 0, 0, 0]}',
  '```json\n[]\n```',
  'None.',
  "I don't see a gem.",
])('%j means absent', async (text) => {
  expect(await locate(text)).toEqual({ text, costUsd: 0.01 });
});

test.each([
  ['[100, 200, 1300, 400]', /leaves the image/],
  ['[-5, 200, 300, 400]', /leaves the image/],
  ['[300, 200, 100, 400]', /inverted/],
  ['[[1, 2, 3, 4], [5, 6, 7, 8]]', /several/],
  ['{"bbox_2d": [100, 200, 300]}', /no box/],
  ['[100, 200, 300, 400, 500]', /no box/],
  ['Near the top.', /no box/],
])('%j is an error that carries the cost', async (text, message) => {
  expect(await failure(locate(text))).toMatchObject({
    message: expect.stringMatching(message),
    costUsd: 0.01,
  });
});

test('whatever the model writes, bounds have an area and lie inside the image', async () => {
  const value = fc.oneof(fc.integer({ min: -20, max: 1100 }), fc.double({ min: 0, max: 1 }));
  const list = fc.array(value, { minLength: 3, maxLength: 5 }).map((box) => JSON.stringify(box));
  await fc.assert(
    fc.asyncProperty(fc.string(), list, fc.constantFrom('claude', 'gemini', 'm'), (a, b, model) =>
      locate(a + b, model).then(
        ({ bounds }) => !bounds || (areaOf(bounds) > 0 && containsRect(rectOf(image), bounds)),
        (error: unknown) => error instanceof VisionError && error.costUsd === 0.01,
      ),
    ),
    { numRuns: 1000 },
  );
});
