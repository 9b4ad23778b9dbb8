export { findFile, pullToDisk, pullToMemory, pushChecked, pushOver, statFile } from './transfer.ts';
