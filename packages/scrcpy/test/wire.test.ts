import { execFileSync } from 'node:child_process';
import { Readable } from 'node:stream';
import { needs } from '#testing';
import { ThumbwrightError } from '@thumbwright/core';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as messages from '../src/control/messages.ts';
import { Reader } from '../src/reader.ts';
import { parseFormat } from '../src/video/format.ts';
import { readPackets, type Packet } from '../src/video/packets.ts';
import { toRgba } from '../src/video/rgba.ts';

const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const readerOf = (...chunks: Buffer[]) => new Reader(Readable.from(chunks));
const HELLO = '0000000d 68656c6c6f2c20776f726c6421';

// The bytes are those that scrcpy's own tests expect (app/tests), except where noted.
describe('control messages', () => {
  test('key', () => {
    expect(messages.keyMessage({ action: 'up', code: 66, repeat: 5, meta: 0x41 })).toEqual(
      hex('00 01 00000042 00000005 00000041'),
    );
  });

  test('text', () => {
    expect(messages.textMessage('hello, world!')).toEqual(hex(`01 ${HELLO}`));
  });

  test('touch, where a finger has none of the mouse buttons', () => {
    const size = { width: 1080, height: 1920 };
    expect(messages.touchMessage('down', 0x1234567887654321n, { x: 100, y: 200 }, size)).toEqual(
      hex('02 00 1234567887654321 00000064 000000c8 0438 0780 ffff 00000000 00000000'),
    );
  });

  test('clipboard', () => {
    expect(messages.getClipboardMessage(true)).toEqual(hex('08 01'));
    expect(messages.setClipboardMessage(0x0102030405060708n, 'hello, world!', true)).toEqual(
      hex(`09 0102030405060708 01 ${HELLO}`),
    );
  });

  test('replies', async () => {
    const reader = readerOf(hex('00 00000003 414243 01 0102030405060708'));
    expect(await messages.readReply(reader)).toEqual({ text: 'ABC' });
    expect(await messages.readReply(reader)).toEqual({ sequence: 0x0102030405060708n });
  });

  test.each(['07', '00 7fffffff'])('the reply %s is refused', async (bytes) => {
    await expect(messages.readReply(readerOf(hex(bytes)))).rejects.toMatchObject({
      code: 'STREAM_FAILED',
    });
  });
});

async function packetsOf(version: string, ...chunks: Buffer[]) {
  const packets: Packet[] = [];
  try {
    for await (const packet of readPackets(readerOf(...chunks), version)) packets.push(packet);
  } catch (error) {
    return { packets, end: (error as ThumbwrightError).code };
  }
  throw new Error('The packets ended without an error');
}

// Laid out as scrcpy's doc/develop.md draws them.
describe('video packets', () => {
  const OLD = `68323634 00000438 00000960 8000000000000000 00000004 00000167
    4000000100000002 00000004 00000165 0000000100000003 00000004 00000141`;
  const NEW = `68323634 80000000 00000438 00000960 4000000000000000 00000004 00000167
    2000000100000002 00000004 00000165 0000000100000003 00000004 00000141`;

  test.each([
    ['2.4', OLD],
    ['3.3.4', OLD],
    ['4.0', NEW],
  ])('of %s are read however the bytes are split', async (version, text) => {
    const bytes = hex(text.replaceAll('\n', ''));
    const packets = [
      { kind: 'size', size: { width: 1080, height: 2400 } },
      { kind: 'config', data: hex('00000167') },
      { kind: 'frame', data: hex('00000165'), pts: 2 ** 32 + 2, key: true },
      { kind: 'frame', data: hex('00000141'), pts: 2 ** 32 + 3, key: false },
    ];
    await fc.assert(
      fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
        const edges = [0, ...cuts.sort((a, b) => a - b)];
        const chunks = edges.map((at, index) => bytes.subarray(at, edges[index + 1]));
        expect(await packetsOf(version, ...chunks)).toEqual({ packets, end: 'CONNECTION_LOST' });
      }),
    );
  });

  test.each([
    ['another codec', '68323635'],
    ['no size', '68323634 80000000 00000000 00000960'],
    ['a huge size', '68323634 80000000 00010000 00000960'],
    ['an empty packet', '68323634 0000000000000001 00000000'],
    ['a huge packet', '68323634 0000000000000001 01000001'],
    ['no start code', '68323634 0000000000000001 00000004 deadbeef'],
  ])('%s ends the stream', async (_name, text) => {
    expect(await packetsOf('4.1', hex(text))).toEqual({ packets: [], end: 'STREAM_FAILED' });
  });
});

test('any parameter set gives a sane size or a coded error', async () => {
  await fc.assert(
    fc.property(fc.constantFrom(66, 100), fc.uint8Array({ maxLength: 60 }), (profile, rest) => {
      try {
        const { width, height } = parseFormat(Buffer.of(0, 0, 1, 0x67, profile, ...rest));
        return [width, height].every((side) => side > 0 && side <= 8192 && side % 2 === 0);
      } catch (error) {
        return error instanceof ThumbwrightError && error.code === 'STREAM_FAILED';
      }
    }),
    { numRuns: 2000 },
  );
});

describe.skipIf(!needs.ffmpeg)('what x264 encodes', () => {
  const ffmpeg = (args: string, input?: Buffer) =>
    execFileSync('ffmpeg', `-loglevel error ${args} pipe:1`.split(' '), { input });

  test.each([
    [1080, 234, 'bt709', 'tv', '-profile:v baseline -colorspace bt709'],
    [326, 720, 'bt601', 'tv', '-profile:v main -colorspace smpte170m -aspect 7:13'],
    [64, 48, 'bt709', 'pc', '-profile:v high -colorspace bt709 -color_range pc -x264opts cqm=jvt'],
    [64, 48, 'bt2020', 'tv', '-colorspace bt2020nc'],
    [64, 48, 'bt601', 'tv', '-profile:v high'],
  ])(
    'at %ix%i in %s %s comes back in its size and colour',
    (width, height, matrix, range, more) => {
      const video = ffmpeg(
        `-f rawvideo -pix_fmt rgb24 -s ${width}x${height} -i pipe:0 -pix_fmt yuv420p -qp 5 ` +
          `-vf scale=out_color_matrix=${matrix}:out_range=${range} ${more} -f h264`,
        Buffer.alloc(width * height * 3, Buffer.of(220, 40, 90)),
      );
      const format = parseFormat(video);
      expect(format).toMatchObject({ width, height, fullRange: range === 'pc' });
      const { data } = toRgba(ffmpeg('-f h264 -i pipe:0 -f rawvideo', video), format, format);
      for (const [index, wanted] of [220, 40, 90, 255].entries()) {
        expect(Math.abs(data.at(index - 4)! - wanted)).toBeLessThanOrEqual(2);
      }
    },
  );
});
