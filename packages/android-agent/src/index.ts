export { AgentClient, type AgentOptions } from './client.ts';
export type { AgentInput, AgentScreen, Capability, ReadOptions, Settle } from './types.ts';
