export { AgentClient, type AgentOptions } from './client.ts';
export type * from './types.ts';
