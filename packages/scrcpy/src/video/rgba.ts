import type { Frame, Size } from '@thumbwright/core';
import type { Format } from './format.ts';

// The shares of red and blue in luma.
const BT601 = { red: 0.299, blue: 0.114 };
const BT709 = { red: 0.2126, blue: 0.0722 };
const BT2020 = { red: 0.2627, blue: 0.0593 };
const MATRICES = new Map([
  [1, BT709],
  [5, BT601],
  [6, BT601],
  [9, BT2020],
]);

const ONE = 1 << 16;

/** For each pixel along a side of the display, the nearest one in the video. */
function sources(from: number, to: number): Int32Array {
  return Int32Array.from({ length: to }, (_, index) => ((index + 0.5) * from) / to);
}

const toByte = (value: number): number => (value < 0 ? 0 : value >= 255 * ONE ? 255 : value >> 16);

/** Turns planar 4:2:0 into RGBA at `size`, as the encoder rounds or shrinks the display's size. */
export function toRgba(planes: Uint8Array, format: Format, size: Size): Frame {
  const { width, height, fullRange } = format;
  // A stream that names no matrix gets roughly Android's default, which goes by width and height.
  // ColorUtils::setDefaultCodecColorAspectsIfNeeded: https://github.com/LineageOS/android_frameworks_av/blob/34fa5d1/media/module/foundation/ColorUtils.cpp#L388
  const guess = width * height <= 720 * 576 ? BT601 : BT709;
  const { red, blue } = MATRICES.get(format.matrix) ?? guess;
  const black = fullRange ? 0 : 16;
  const lumaGain = Math.round(ONE * (fullRange ? 1 : 255 / 219));
  const chromaGain = 2 * ONE * (fullRange ? 1 : 255 / 224);
  const redByV = Math.round(chromaGain * (1 - red));
  const blueByU = Math.round(chromaGain * (1 - blue));
  const greenByV = Math.round((redByV * red) / (1 - red - blue));
  const greenByU = Math.round((blueByU * blue) / (1 - red - blue));

  const columns = sources(width, size.width);
  const chromaBytes = (width * height) >> 2;
  const pixels = new Int32Array(size.width * size.height);
  let out = 0;
  for (const row of sources(height, size.height)) {
    const lumaRow = row * width;
    const chromaRow = width * height + (row >> 1) * (width >> 1);
    for (let x = 0; x < columns.length; x++) {
      const column = columns[x] ?? 0;
      const chroma = chromaRow + (column >> 1);
      const y = ((planes[lumaRow + column] ?? 0) - black) * lumaGain + ONE / 2;
      const u = (planes[chroma] ?? 0) - 128;
      const v = (planes[chroma + chromaBytes] ?? 0) - 128;
      // Little-endian, so red is the first byte.
      pixels[out++] =
        toByte(y + redByV * v) |
        (toByte(y - greenByU * u - greenByV * v) << 8) |
        (toByte(y + blueByU * u) << 16) |
        (255 << 24);
    }
  }
  return { width: size.width, height: size.height, data: new Uint8Array(pixels.buffer) };
}
