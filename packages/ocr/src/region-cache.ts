import { createHash } from 'node:crypto';
import type { Grey } from './pixels.ts';
import type { ScoredWord } from './types.ts';

const CAPACITY = 4000;

type Recognise = (image: Grey) => Promise<ScoredWord[]>;

/** Recognises each picture of a line once, so text that stays or only moves reads the same. */
export function cachedByContent(recognise: Recognise): Recognise {
  const known = new Map<string, ScoredWord[]>();
  return async (image) => {
    const key = `${image.width}:${createHash('sha256').update(image.data).digest('base64')}`;
    const words = known.get(key) ?? (await recognise(image));
    // A Map keeps the order of insertion, so the first key is the one unused for longest.
    known.delete(key);
    known.set(key, words);
    const [oldest] = known.keys();
    if (known.size > CAPACITY && oldest) known.delete(oldest);
    return words;
  };
}
