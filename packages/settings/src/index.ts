export type { FlagOptions, FlagValues } from './flags.ts';
export { settingsHelp } from './help.ts';
export { didYouMean } from './near.ts';
export { loadSettings, settingsArgv, type Loaded, type LoadOptions } from './load.ts';
export type { Settings } from './table.ts';
