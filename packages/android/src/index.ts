export { Android } from './android.ts';
export { connect, type ConnectOptions } from './connect.ts';
export { AndroidDriver } from './driver.ts';
export type { InputCapabilities } from './input/help.ts';
export type { LogLevel, LogQuery, Logs } from './logs/read.ts';
export type { DeviceDescription } from './device-info.ts';
