export { appendLineSync } from './append-line.ts';
export { writeFileAtomic } from './atomic-write.ts';
export {
  abortable,
  abortError,
  sleep,
  throwIfAborted,
  withDeadline,
  withScope,
} from './deadline.ts';
export type * from './driver.ts';
export * from './errors.ts';
export { findProgram, programFolders, resolveProgram } from './find-program.ts';
export * from './geometry.ts';
export { didYouMean, findIntended, findSimilar } from './near.ts';
export { panesOf } from './panes.ts';
export { Queue } from './queue.ts';
export type { ReplayLocator, ResolvedTarget } from './resolved-target.ts';
export type * from './screen.ts';
export * from './target.ts';
export { decodeText, quote } from './text.ts';
export { Warnings, type WarningListener } from './warnings.ts';
