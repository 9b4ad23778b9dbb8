export { isBlack } from './black.ts';
export { frameChange, type FrameChange } from './change.ts';
export { decodeImage, encodeImage, encodePng } from './codec.ts';
export type { EncodedImage, EncodeOptions, ImageFormat } from './codec.ts';
export { cropFrame } from './frame.ts';
export { contactSheet } from './sheet.ts';
export { drawAsText, type TextMode, type TextOptions, type TextPicture } from './text/draw.ts';
