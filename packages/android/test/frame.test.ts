import { expect, test } from 'vitest';
import { scripted } from './scripted-device.ts';

const panel = { name: 'Screen', width: 2, height: 1, rotation: 0, density: 160, on: true };
const display = { ...panel, id: 0, physicalId: '7', virtual: false };

function raw(header: number[], pixels: number[]) {
  const words = Buffer.alloc(header.length * 4);
  header.forEach((word, at) => words.writeUInt32LE(word, at * 4));
  return Buffer.concat([words, Buffer.from(pixels)]);
}
const rgba = raw([2, 1, 1, 1], [255, 0, 0, 0, 0, 255, 255, 128]);

test.each([
  ['RGBA', rgba],
  ['RGBX with the short header', raw([2, 1, 2], [255, 0, 0, 9, 0, 255, 255, 9])],
  ['RGB 888', raw([2, 1, 3, 0], [255, 0, 0, 0, 255, 255])],
  ['RGB 565', raw([2, 1, 4, 0], [0x00, 0xf8, 0xff, 0x07])],
  ['RGBA after a warning', Buffer.concat([Buffer.from('[Warning] one\ntwo\n'), rgba])],
])('%s becomes opaque RGBA', async (_, screencap) => {
  const { width, height, data } = await scripted({ screencap }).driver.frame(display);
  expect([width, height, ...data]).toEqual([2, 1, 255, 0, 0, 255, 0, 255, 255, 255]);
});

test.each([
  ['nothing', Buffer.alloc(0)],
  ['text', Buffer.from('Capturing failed.\n')],
  ['a short picture', rgba.subarray(0, -1)],
  ['an unknown format', raw([2, 1, 43, 0], [1, 2, 3, 4, 5, 6, 7, 8])],
])('%s is no picture', async (_, screencap) => {
  await expect(scripted({ screencap }).driver.frame(display)).rejects.toMatchObject({
    code: 'CAPTURE_FAILED',
  });
});

test('a display with no physical id is captured by layer stack, or not at all', async () => {
  const cast = { ...panel, id: 5, virtual: true };
  const listed = `Display 5:
  mBaseDisplayInfo=DisplayInfo{"Cast", displayId 5, real 2 x 1, rotation 0, type VIRTUAL, uniqueId "virtual:cast", density 160}`;
  const script = { screencap: rgba, 'dumpsys display': listed };
  const old = scripted(script, { api: 31 });
  await old.driver.frame(cast);
  expect(old.lines('screencap')).toEqual(['-d 5']);
  const recent = scripted(script, { api: 33 });
  await expect(recent.driver.frame(cast)).rejects.toMatchObject({ code: 'CAPTURE_FAILED' });
});
