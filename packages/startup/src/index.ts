export { openSimulator, simulatedDevice, simulatedScrcpy } from './connection.ts';
export { exitCodeOf, exitThrough } from './exit.ts';
export { Host, type HostOptions, type OpenOptions } from './host.ts';
export type { Log } from './log.ts';
export { approvalsIn } from './policy.ts';
export { runServer } from './server-main.ts';
export { start, type Running, type Saved } from './start.ts';
