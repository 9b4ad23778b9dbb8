import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import Tesseract from 'tesseract.js';
import { grow, type Grey } from '../pixels.ts';
import type { ScoredWord } from '../types.ts';

const TEXT_HEIGHT = 32;
const MARGIN = 8;

/** Starts Tesseract, to read pictures of one black line on white. */
export async function startRecogniser(): Promise<(strip: Grey) => Promise<ScoredWord[]>> {
  const data = dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng'));
  const worker = await Tesseract.createWorker('eng', Tesseract.OEM.LSTM_ONLY, {
    langPath: join(data, '4.0.0_best_int'),
    // The default writes a copy of the language data into the working directory.
    cacheMethod: 'none',
    // Without a handler, a failure to start leaves the promise pending.
    errorHandler: (error: unknown) => {
      throw new Error(String(error));
    },
  });
  await worker.setParameters({
    tessedit_pageseg_mode: Tesseract.PSM.RAW_LINE,
    tessedit_do_invert: '0',
    user_defined_dpi: '300',
  });
  return async (strip) => {
    const scale = TEXT_HEIGHT / strip.height;
    const { data: page } = await worker.recognize(
      await toPgm(strip, scale),
      {},
      { text: false, blocks: true },
    );
    const lines = (page.blocks ?? [])
      .flatMap((block) => block.paragraphs)
      .flatMap((part) => part.lines);
    return lines
      .flatMap((line) => line.words)
      .map(({ text, confidence, bbox }) => {
        const [left, right] = [(bbox.x0 - MARGIN) / scale, (bbox.x1 - MARGIN) / scale];
        const bounds = grow({ left, top: 0, right, bottom: strip.height }, 0, 0, strip);
        return { text, confidence: confidence / 100, bounds };
      })
      .filter(({ bounds }) => bounds.right > bounds.left);
  };
}

/** PGM is raw bytes behind a header, so neither side spends time on a codec. */
async function toPgm({ width, height, data }: Grey, scale: number): Promise<Buffer> {
  const { data: pixels, info } = await sharp(data, { raw: { width, height, channels: 1 } })
    .resize(Math.max(1, Math.round(width * scale)), TEXT_HEIGHT, { fit: 'fill' })
    .extend({ top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN, background: 'white' })
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return Buffer.concat([Buffer.from(`P5\n${info.width} ${info.height}\n255\n`), pixels]);
}
