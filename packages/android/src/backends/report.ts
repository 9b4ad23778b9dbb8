import type { Capability } from '@thumbwright/android-agent';
import { messageOf } from '@thumbwright/core';
import type { Backends } from './backends.ts';

export interface BackendUse {
  capability: 'tree' | 'input' | 'frames';
  backend: 'agent' | 'scrcpy' | 'adb';
  /** Why a faster backend is not in use. */
  why?: string;
}

/** Starts the backends that are allowed, and says which one serves each capability. */
export async function reportBackends(
  backends: Backends,
  signal?: AbortSignal,
): Promise<BackendUse[]> {
  const agent = await backends.agentFor(undefined, signal);
  const whyNotAgent = (capability: Capability): string =>
    backends.allowsAgent
      ? `agent: ${(agent?.info.faults[capability] ?? backends.agent.failure)?.message ?? 'not running'}`
      : `--backend ${backends.choice}`;
  const use = (capability: BackendUse['capability']): BackendUse =>
    backends.runningAgent(capability)
      ? { capability, backend: 'agent' }
      : { capability, backend: 'adb', why: whyNotAgent(capability) };

  const [tree, input, frames] = [use('tree'), use('input'), use('frames')];
  if (input.backend === 'adb' && (backends.choice === 'auto' || backends.choice === 'scrcpy')) {
    if (await backends.scrcpyFor(0, signal)) input.backend = 'scrcpy';
    else
      input.why = `${input.why}; scrcpy: ${await backends.scrcpyInstall().then(() => 'it did not start', messageOf)}`;
  }
  const streaming = backends.streams.some(
    ({ supervisor }) => supervisor.current?.status().decoder === 'ffmpeg',
  );
  return [tree, input, streaming ? { capability: 'frames', backend: 'scrcpy' } : frames];
}
