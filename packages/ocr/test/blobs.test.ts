import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findBlobs, runsOf } from '../src/blobs.ts';

const SIDE = 9;
const place = (i: number) => [i % SIDE, Math.floor(i / SIDE)] as const;

test('blobs are the regions that a flood fill finds', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.boolean(), { minLength: SIDE ** 2, maxLength: SIDE ** 2 }),
      (pixels) => {
        const blobs = findBlobs(runsOf(SIDE, SIDE, (i) => pixels[i]!));
        const unseen = new Set(pixels.flatMap((set, i) => (set ? [i] : [])));
        let regions = 0;
        for (const start of unseen) {
          const region = [start];
          unseen.delete(start);
          for (const reached of region) {
            const [x, y] = place(reached);
            for (const i of unseen) {
              if (
                Math.abs(place(i)[0] - x) <= 1 &&
                Math.abs(place(i)[1] - y) <= 1 &&
                unseen.delete(i)
              )
                region.push(i);
            }
          }
          const found = new Set(region.map((i) => blobs.at(...place(i))));
          expect([...found]).toMatchObject([{ area: region.length, top: place(start)[1] }]);
          regions++;
        }
        expect(blobs.all).toHaveLength(regions);
      },
    ),
  );
});
