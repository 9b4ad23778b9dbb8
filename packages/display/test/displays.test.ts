import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { containsPoint } from '@thumbwright/core';
import {
  fromPicture,
  parseDisplays,
  parseSurfaceFlingerDisplays,
  pointAtShare,
  sameGeometry,
} from '@thumbwright/display';

function logical(id: number, name: string, uniqueId: string, current = '1080 x 2340', turns = 0) {
  const type = uniqueId.startsWith('local') ? 'INTERNAL' : 'VIRTUAL';
  const info = (size: string, rotation: number, density: number) =>
    `DisplayInfo{"${name}", displayId ${id}, real ${size}, rotation ${rotation}, state ON, ` +
    `type ${type}, uniqueId "${uniqueId}", app ${size}, density ${density} (400.0 x 400.0) dpi}`;
  return `  Display ${id}:\r
    mBaseDisplayInfo=${info('1080 x 2340', 0, 440)}\r
    mOverrideDisplayInfo=${info(current, turns, 220)}\r\n`;
}

test('size, rotation and density are the ones in force', () => {
  expect(parseDisplays(logical(0, 'Screen', 'local:129', '1170 x 540', 3))).toMatchObject([
    { id: 0, physicalId: '129', width: 1170, height: 540, rotation: 3, density: 220 },
  ]);
});

test('virtual displays match by unique id, then by a name that only one has', () => {
  const dump = [
    logical(5, 'scrcpy', 'virtual:shell,2000,scrcpy,7'),
    logical(6, 'scrcpy', 'virtual:shell,2000,scrcpy,8'),
    logical(7, 'Cast, "TV"', 'virtual:cast:1'),
    logical(8, 'Twin', 'virtual:twin:1'),
    logical(9, 'Twin', 'virtual:twin:2'),
  ].join('');
  const composited = parseSurfaceFlingerDisplays(`
Display 11529215049274064658 (Virtual display): displayName="scrcpy" uniqueId="virtual:shell,2000,scrcpy,8"
Display 11529215049274064657 (Virtual display): displayName="scrcpy" uniqueId="virtual:shell,2000,scrcpy,7"
Display 3 (Virtual display): displayName="Cast, "TV""
Display 4 (Virtual display): displayName="Twin"`);
  expect(parseDisplays(dump, composited).map(({ physicalId }) => physicalId)).toEqual([
    '11529215049274064657',
    '11529215049274064658',
    '3',
    undefined,
    undefined,
  ]);
});

test('the two landscapes are different geometries', () => {
  const left = { width: 2400, height: 1080, rotation: 1 };
  expect(sameGeometry(left, { ...left })).toBe(true);
  expect(sameGeometry(left, { ...left, rotation: 3 })).toBe(false);
});

test('shares and picture pixels become device pixels', () => {
  const rect = { left: 100, top: 200, right: 200, bottom: 600 };
  expect(pointAtShare(rect, { x: 0.29, y: 0.5 })).toEqual({ x: 129, y: 400 });
  expect(pointAtShare(rect, { x: 0, y: 1 })).toEqual({ x: 100, y: 599 });
  expect(containsPoint(rect, pointAtShare(rect, { x: 1.2, y: 0 }))).toBe(false);
  expect(fromPicture({ x: 10, y: 0 }, { width: 25, height: 100 }, rect)).toEqual({
    x: 142,
    y: 202,
  });
});

test('every pixel of a picture lands inside the area that it shows', async () => {
  const length = fc.integer({ min: 1, max: 4000 });
  await fc.assert(
    fc.property(fc.nat(2000), length, length, fc.nat(), (left, shown, width, pick) => {
      const shows = { left, top: left, right: left + shown, bottom: left + shown };
      const point = fromPicture({ x: pick % width, y: width - 1 }, { width, height: width }, shows);
      expect(containsPoint(shows, point)).toBe(true);
    }),
  );
});
