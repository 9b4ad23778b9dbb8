export { AgentClient, type AgentOptions } from './client.ts';
export { PatchedFrames } from './patched-frames.ts';
export type { AgentInput, AgentScreen, Capability, Focus, ReadOptions, Settle } from './types.ts';
