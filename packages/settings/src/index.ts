export { takesValue, type FlagOptions, type FlagValues } from './flags.ts';
export { settingsHelp } from './help.ts';
export { readJsonFile } from './json-file.ts';
export { loadSettings, settingsArgv, type Loaded, type LoadOptions } from './load.ts';
export { exitCodeOf, exitThrough } from './process/exit.ts';
export { createLog, type Log } from './process/log.ts';
export { runServer } from './process/server-main.ts';
export { serverVariables } from './server-variables.ts';
export type { Settings } from './table.ts';
