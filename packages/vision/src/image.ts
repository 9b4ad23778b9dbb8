import type { VisionImage } from './types.ts';

export function base64({ data }: VisionImage): string {
  return Buffer.from(data).toString('base64');
}

export function dataUri(image: VisionImage): string {
  return `data:${image.mimeType};base64,${base64(image)}`;
}
