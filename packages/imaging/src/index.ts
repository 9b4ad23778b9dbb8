export { isBlack } from './black.ts';
export { frameChange, type FrameChange } from './change.ts';
export {
  decodeImage,
  encodeImage,
  encodePng,
  encodeWithOriginal,
  type EncodedImage,
  type EncodeOptions,
  type ImageFormat,
} from './codec.ts';
export { contactSheet } from './contact-sheet.ts';
export { measureContrast, type Contrast, type NoContrast } from './contrast/measure.ts';
export { diffPicture } from './diff-picture.ts';
export { cropFrame } from './frame.ts';
export { inkIn, type Ink } from './ink.ts';
export { likeness } from './likeness.ts';
export { drawMarks, paintOver, type Mark } from './marks.ts';
export { fromRgb, packPixels } from './rgb.ts';
export { digestOfFrame, isBlank, rowChange } from './row-change.ts';
export type { Tag } from './tags/draw.ts';
export { findTemplate, type TemplateOptions, type TemplateResult } from './template/find.ts';
export type { TemplateMatch } from './template/search.ts';
export { drawAsText, type TextMode, type TextOptions, type TextPicture } from './text/draw.ts';
