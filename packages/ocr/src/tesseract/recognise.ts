import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import Tesseract from 'tesseract.js';
import type { Size } from '@thumbwright/core';
import { confidenceOf } from '../labels.ts';
import type { Grey } from '../pixels.ts';
import type { ScoredWord } from '../types.ts';
import { inkBlobs } from './strip.ts';
import { toWords } from './words.ts';

const MARGIN = 8;

interface Attempt {
  mode: Tesseract.PSM;
  /** What the strip is scaled to. */
  height: number;
  /** Interface fonts are set tighter than print; widening them brings back spaces and colons. */
  stretch: number;
}

const FIRST: Attempt = { mode: Tesseract.PSM.SINGLE_LINE, height: 32, stretch: 1.2 };
// Raw mode skips the search for a baseline, which fails on very short labels.
const SECOND: Attempt = { mode: Tesseract.PSM.RAW_LINE, height: 36, stretch: 1 };

/** Starts Tesseract, to read pictures of one black line on white. */
export async function startRecogniser(): Promise<(strip: Grey) => Promise<ScoredWord[]>> {
  const read = await startWorker();
  return async (strip) => {
    const first = await read(strip, FIRST);
    const confidence = confidenceOf(first);
    const hopeless = first.length > 0 && confidence < 0.3;
    if (confidence >= 0.85 || hopeless) return first;
    const second = await read(strip, SECOND);
    return confidenceOf(second) > confidence ? second : first;
  };
}

async function startWorker(): Promise<(strip: Grey, attempt: Attempt) => Promise<ScoredWord[]>> {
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
  await worker.setParameters({ tessedit_do_invert: '0', user_defined_dpi: '300' });
  return async (strip, attempt) => {
    const scale = (attempt.stretch * attempt.height) / strip.height;
    const size = { width: Math.max(1, Math.round(strip.width * scale)), height: attempt.height };
    await worker.setParameters({ tessedit_pageseg_mode: attempt.mode });
    const image = await toPgm(strip, size);
    const { blocks } = (await worker.recognize(image, {}, { text: false, blocks: true })).data;
    const words = (blocks ?? [])
      .flatMap((block) => block.paragraphs)
      .flatMap((paragraph) => paragraph.lines)
      .flatMap((line) => line.words);
    return toWords(words, inkBlobs(strip).all, (x) => (x - MARGIN) / scale);
  };
}

/** PGM is raw bytes behind a header, so neither side spends time on a codec. */
async function toPgm({ width, height, data }: Grey, size: Size): Promise<Buffer> {
  const { data: pixels, info } = await sharp(data, { raw: { width, height, channels: 1 } })
    .resize(size.width, size.height, { fit: 'fill' })
    .extend({ top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN, background: 'white' })
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return Buffer.concat([Buffer.from(`P5\n${info.width} ${info.height}\n255\n`), pixels]);
}
