import type { Frame, Rect } from '@thumbwright/core';
import { findBlobs, runsOf } from '../blobs.ts';
import { enclose, grow, heightOf, sharedHeight, sharedWidth, widthOf } from '../pixels.ts';
import { loadModel } from './runtime.ts';

const MAX_PIXELS = 800_000;
const IMAGENET = { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] };

/** Loads the model that marks where rows of text lie. */
export async function startDetector(
  runtime: string,
  path: string,
): Promise<(frame: Frame) => Promise<Rect[]>> {
  const model = await loadModel(runtime, path, IMAGENET);
  return async (frame) => {
    const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (frame.width * frame.height)));
    // The network halves its input five times.
    const side = (length: number): number => 32 * Math.max(1, Math.round((length * scale) / 32));
    const [width, height] = [side(frame.width), side(frame.height)];
    const { data } = await model(frame, { width, height });
    const [scaleX, scaleY] = [frame.width / width, frame.height / height];
    const boxes = findBlobs(runsOf(width, height, (i) => (data[i] ?? 0) > 0.3))
      .all.filter((blob) => heightOf(blob) >= 3 && widthOf(blob) >= 3)
      .map((blob) => {
        // The model marks each row shrunk by a margin that follows from the area and the perimeter.
        const margin =
          (1.6 * widthOf(blob) * heightOf(blob)) / (2 * (widthOf(blob) + heightOf(blob)));
        const box = {
          left: blob.left * scaleX,
          top: blob.top * scaleY,
          right: blob.right * scaleX,
          bottom: blob.bottom * scaleY,
        };
        return grow(box, margin * scaleX, margin * scaleY, frame);
      });
    return joinNeighbours(boxes);
  };
}

/** Large or widely spaced text is marked word by word. */
function joinNeighbours(boxes: Rect[]): Rect[] {
  const rows: Rect[] = [];
  for (const box of boxes.sort((a, b) => a.left - b.left)) {
    const index = rows.findIndex((row) => {
      const height = Math.max(heightOf(row), heightOf(box));
      return sharedHeight(row, box) > 0.65 * height && sharedWidth(row, box) > -0.25 * height;
    });
    rows.push(enclose([box, ...(index < 0 ? [] : rows.splice(index, 1))]));
  }
  return rows;
}
