import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeImage, encodePng, isBlack } from '@thumbwright/imaging';
import { decodeScreencap } from '../src/screencap.ts';
import { ScreencapReader } from '../src/screencap-reader.ts';

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

/** Every chunk passes through one buffer, as it does on a socket. */
function read(output, cuts, forEncoding) {
  const reader = new ScreencapReader(forEncoding);
  const shared = Buffer.alloc(output.length);
  for (let at = 0, turn = 0; at < output.length; turn++) {
    const length = output.copy(shared, 0, at, at + cuts[turn % cuts.length]);
    reader.add(shared.subarray(0, length));
    shared.fill(7);
    at += length;
  }
  return reader.frame();
}

const plain = (frame) => frame && { ...frame, data: [...frame.data] };

test('a capture in any pieces gives the frame that it gives whole, or none', async () => {
  const capture = fc.record({
    width: fc.integer({ min: 1, max: 9 }),
    height: fc.integer({ min: 1, max: 5 }),
    format: fc.constantFrom(1, 2, 3, 4),
    noise: fc.constantFrom('', '', 'WARNING: linker: unused entry\n'),
    extra: fc.constantFrom(0, 0, 0, -1, -3, 1, 8),
    bytes: fc.uint8Array({ minLength: 200, maxLength: 200 }),
    cuts: fc.array(fc.integer({ min: 1, max: 70 }), { minLength: 1, maxLength: 5 }),
    forEncoding: fc.boolean(),
  });
  await fc.assert(
    fc.property(capture, ({ width, height, format, noise, extra, bytes, cuts, forEncoding }) => {
      const length = width * height * [0, 4, 4, 3, 2][format] + extra;
      const header = words(width, height, format, 1);
      const output = Buffer.concat([
        Buffer.from(noise),
        header,
        bytes.subarray(0, Math.max(0, length)),
      ]);
      const frame = plain(read(output, cuts, forEncoding));
      expect(frame).toEqual(plain(decodeScreencap(Buffer.from(output))));
      expect(frame !== undefined).toBe(extra === 0);
    }),
    { numRuns: 500 },
  );
});

test('a frame that is kept without alpha encodes and reads like any other', async () => {
  const pixels = [0, 0, 0, 255, 9, 200, 31, 255];
  const frame = read(Buffer.concat([words(2, 1, 1, 1), Buffer.from(pixels)]), [5], true);
  expect(isBlack(frame)).toBe(false);
  expect(isBlack(frame, { ignore: [{ left: 1, top: 0, right: 2, bottom: 1 }] })).toBe(true);
  expect([...(await decodeImage(await encodePng(frame))).data]).toEqual(pixels);
  const right = { left: 1, top: 0, right: 2, bottom: 1 };
  expect([...(await decodeImage(await encodePng(frame, right))).data]).toEqual(pixels.slice(4));
});
