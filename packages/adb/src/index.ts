export type { Address } from './address.ts';
export { AdbClient, type AdbDevice } from './client.ts';
export { findAdb } from './find-adb.ts';
export { quoteArgs } from './quote.ts';
export type { AdbOptions } from './server.ts';
export type { ShellOptions, ShellResult } from './shell.ts';
export type { DeviceListener } from './track.ts';
