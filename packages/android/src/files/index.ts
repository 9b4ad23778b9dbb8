export { findFile, pullToDisk, pullToMemory, pushChecked, pushOver, statFile } from './transfer.ts';
export { addMedia } from './media.ts';
