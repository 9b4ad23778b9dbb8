export { Ocr } from './ocr.ts';
export type { OcrOptions, OcrResult, ReadOptions, TextLine, Word } from './types.ts';
