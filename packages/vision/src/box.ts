import { quote, type Rect, type Size } from '@thumbwright/core';
import { patches } from './pricing.ts';

/** How a model is asked to write a box. */
export interface BoxFormat {
  /** The coordinates of the image's bottom right corner. */
  extent: Size;
  yFirst: boolean;
}

export type ParsedBox = { bounds?: Rect } | { problem: string };

const GRID: Size = { width: 1000, height: 1000 };

const NUMBER = String.raw`(-?(?:\d+(?:\.\d+)?|\.\d+))`;
const LIST = new RegExp(
  String.raw`[[(]\s*${Array(4)
    .fill(`"?${NUMBER}"?`)
    .join(String.raw`[\s,()[\]]+`)}\s*[\])]`,
  'g',
);
const SIDES = ['left|x_?min|x1', 'top|y_?min|y1', 'right|x_?max|x2', 'bottom|y_?max|y2'].map(
  (names) => new RegExp(String.raw`\b(?:${names})["'*]*\s*[:=]\s*"?${NUMBER}`, 'gi'),
);
const FOUND_FALSE = /\bfound["']?\s*[:=]\s*"?false/i;
const ABSENT =
  /^\W*(none|null|no|absent)\b|\[\s*\]|:\s*null|(\bnot|n't) (found|visible|present|shown|there|in the)\b|\bthere is no\b|(\bnot|n't|cannot|unable to) (find|see|locate)\b/i;

/** Each family of models locates best in the form that it was trained on. */
export function boxFormatFor(model: string | undefined, image: Size): BoxFormat {
  if (/gemini|gemma/i.test(model ?? '')) return { extent: GRID, yFirst: true };
  // Claude answers in pixels of the image as it sees it, which is ours only if it is not shrunk.
  const seenWhole = patches(image, 28) <= 1568 && Math.max(image.width, image.height) <= 1568;
  const inPixels = seenWhole && /claude|qwen-?2\.5/i.test(model ?? '');
  return { extent: inPixels ? image : GRID, yFirst: false };
}

export function boxPrompt(description: string, { extent, yFirst }: BoxFormat): string {
  const box = yFirst ? '{"box_2d": [ymin, xmin, ymax, xmax]}' : '{"bbox_2d": [x1, y1, x2, y2]}';
  const units =
    extent === GRID
      ? 'normalized to 0-1000 on both axes'
      : `in pixels of this ${extent.width}x${extent.height} image`;
  return [
    `Find this in the image: ${quote(description)}.`,
    `Reply with only its bounding box as JSON, ${box}, ${units}, from the top left corner.`,
    'If it is not in the image, reply with only {"found": false}.',
  ].join('\n');
}

/** Takes the box from whatever surrounds it: prose, a code fence, other keys. */
export function parseBox(text: string, form: BoxFormat, image: Size): ParsedBox {
  if (FOUND_FALSE.test(text)) return {};
  const boxes = [...namedBoxes(text), ...listedBoxes(text, form)];
  const [box] = boxes;
  if (!box) return ABSENT.test(text) ? {} : { problem: 'holds no box' };
  if (new Set(boxes.map(String)).size > 1) return { problem: 'holds several boxes' };
  if (box.every((value) => value === 0)) return {};

  // LLaVA and similar models write shares of the image, whatever they are asked for.
  const { width, height } = box.every((value) => value <= 1)
    ? { width: 1, height: 1 }
    : form.extent;
  const [left = NaN, top = NaN, right = NaN, bottom = NaN] = box;
  if (!(left < right && top < bottom)) return { problem: 'holds an empty or inverted box' };
  if (left < 0 || top < 0 || right > width || bottom > height) {
    return { problem: 'holds a box that leaves the image' };
  }
  const bounds = {
    left: Math.floor((left * image.width) / width),
    top: Math.floor((top * image.height) / height),
    right: Math.ceil((right * image.width) / width),
    bottom: Math.ceil((bottom * image.height) / height),
  };
  return { bounds };
}

/** Boxes with named sides, each as left, top, right, bottom. */
function namedBoxes(text: string): number[][] {
  const sides = SIDES.map((side) => [...text.matchAll(side)].map((match) => Number(match[1])));
  const count = Math.min(...sides.map((values) => values.length));
  return Array.from({ length: count }, (_, index) => sides.map((values) => values[index] ?? NaN));
}

/** Lists of four numbers, each as left, top, right, bottom. */
function listedBoxes(text: string, form: BoxFormat): number[][] {
  return [...text.matchAll(LIST)].map((match) => {
    const [a = NaN, b = NaN, c = NaN, d = NaN] = match.slice(1).map(Number);
    // Gemini's key always has y first, and Qwen's x, whichever was asked for.
    const yFirst = /\bbox_2d/.test(text) || (form.yFirst && !text.includes('bbox_2d'));
    return yFirst ? [b, a, d, c] : [a, b, c, d];
  });
}
