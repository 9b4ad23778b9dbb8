export { VisionError } from './errors.ts';
export { visionFromEnv } from './from-env.ts';
export type { Answer, VisionImage, VisionOptions, VisionProvider, VisionRequest } from './types.ts';
export { Vision, type Located } from './vision.ts';
