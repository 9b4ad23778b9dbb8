import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import Tesseract from 'tesseract.js';
import type { Size } from '@thumbwright/core';
import { confidenceOf } from '../labels.ts';
import { enclose, heightOf, widthOf, type Grey } from '../pixels.ts';
import type { ScoredWord } from '../types.ts';
import { inkBlobs } from './strip.ts';
import { toWords } from './words.ts';

const MARGIN = 8;
const COPIES = 3;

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
  const readLine = async (strip: Grey): Promise<ScoredWord[]> => {
    const first = await read(strip, FIRST);
    const confidence = confidenceOf(first);
    const hopeless = first.length > 0 && confidence < 0.3;
    if (confidence >= 0.85 || hopeless) return first;
    const second = await read(strip, SECOND);
    return confidenceOf(second) > confidence ? second : first;
  };
  return async (strip) => {
    const words = await readLine(strip);
    const isSureDigit = confidenceOf(words) >= 0.85 && /^\d$/.test(words[0]?.text ?? '');
    if (isSureDigit || !isDigitShaped(strip)) return words;
    // The model reads a character by its neighbours, so a lone one is given copies of itself.
    const [row, ...more] = await read(repeated(strip, COPIES), FIRST);
    const digit = row?.text.charAt(0) ?? '';
    if (!row || more.length > 0 || !/\d/.test(digit) || row.text !== digit.repeat(COPIES))
      return words;
    const bounds = enclose(inkBlobs(strip).all);
    return row.confidence >= 0.9 ? [{ text: digit, bounds, confidence: row.confidence }] : words;
  };
}

/** One upright shape that is more than a bar. */
function isDigitShaped(strip: Grey): boolean {
  const [blob, ...others] = inkBlobs(strip).all;
  if (!blob || others.length > 0) return false;
  const [width, height] = [widthOf(blob), heightOf(blob)];
  return width > 0.3 * height && width < 0.95 * height && blob.area < 0.8 * width * height;
}

function repeated({ width, height, data }: Grey, copies: number): Grey {
  const step = width + Math.round(0.08 * height);
  const row = new Uint8Array(step * copies * height).fill(255);
  for (let y = 0; y < height; y++) {
    const line = data.subarray(y * width, (y + 1) * width);
    for (let copy = 0; copy < copies; copy++) row.set(line, (y * copies + copy) * step);
  }
  return { width: step * copies, height, data: row };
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
