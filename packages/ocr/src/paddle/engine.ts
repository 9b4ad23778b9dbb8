import type { Frame, Rect } from '@thumbwright/core';
import { inReadingOrder, toLabels } from '../labels.ts';
import { collide, crop, grow, heightOf, moveWord } from '../pixels.ts';
import { cachedByContent } from '../region-cache.ts';
import { toPhrases } from '../shapes/phrases.ts';
import { findRows } from '../shapes/rows.ts';
import type { Engine, PaddleModels, TextLine } from '../types.ts';
import { BoxStabiliser } from './box-stabiliser.ts';
import { startDetector } from './detect.ts';
import { withMargin } from './margin.ts';
import { startRecogniser } from './recognise.ts';

const MAX_SHORT_LABELS = 200;

export async function startPaddle(runtime: string, models: PaddleModels): Promise<Engine> {
  const detect = await startDetector(runtime, models.detection);
  const recognise = cachedByContent(await startRecogniser(runtime, models));
  const stabiliser = new BoxStabiliser();
  return withMargin(async (frame) => {
    const lines: TextLine[] = [];
    const read = async (box: Rect): Promise<TextLine[]> => {
      const words = (await recognise(crop(frame, box))).map((word) => moveWord(word, box));
      return toLabels(words, frame);
    };
    const boxes = stabiliser.stabilise(await detect(frame), frame);
    for (const box of boxes) lines.push(...(await read(box)));
    for (const box of shortLabels(frame)) {
      if (lines.some(({ bounds }) => collide(bounds, box))) continue;
      const found = await read(grow(box, 0.3 * heightOf(box), 0.25 * heightOf(box), frame));
      lines.push(
        ...found.filter(({ text, confidence }) => confidence >= 0.9 && /^[!-~]+$/.test(text)),
      );
    }
    return inReadingOrder(lines);
  });
}

/** The detection model often overlooks a label of a character or two, such as a digit on a key. */
function shortLabels(frame: Frame): Rect[] {
  return findRows(frame)
    .flatMap(({ row }) => toPhrases(row))
    .filter(
      ({ letters }) => letters.length <= 2 && letters.every(({ stability }) => stability >= 80),
    )
    .slice(0, MAX_SHORT_LABELS)
    .map(({ box }) => box);
}
