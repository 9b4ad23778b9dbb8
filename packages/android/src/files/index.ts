export {
  findFile,
  lookAtFile,
  pullToDisk,
  pullToMemory,
  pushChecked,
  pushOver,
} from './transfer.ts';
