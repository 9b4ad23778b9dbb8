export { ConsoleServer, type ConsoleOptions } from './console.ts';
export type * from './protocol.ts';
