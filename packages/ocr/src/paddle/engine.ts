import { inReadingOrder, toLabels } from '../labels.ts';
import { crop, moveWord } from '../pixels.ts';
import { cachedByContent } from '../region-cache.ts';
import type { Engine, PaddleModels } from '../types.ts';
import { startDetector } from './detect.ts';
import { startRecogniser } from './recognise.ts';

export async function startPaddle(runtime: string, models: PaddleModels): Promise<Engine> {
  const detect = await startDetector(runtime, models.detection);
  const recognise = cachedByContent(await startRecogniser(runtime, models));
  return async (frame) => {
    const lines = [];
    for (const box of await detect(frame)) {
      const words = (await recognise(crop(frame, box))).map((word) => moveWord(word, box));
      lines.push(...toLabels(words, frame));
    }
    return inReadingOrder(lines);
  };
}
