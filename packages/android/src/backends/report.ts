import type { AgentClient, Capability } from '@thumbwright/android-agent';
import { hasCode, messageOf, throwIfAborted } from '@thumbwright/core';
import type { Backends } from './backends.ts';

const TEST_FRAME_EDGE = 400;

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
  const use = async (capability: BackendUse['capability']): Promise<BackendUse> => {
    const running = backends.runningAgent(capability);
    if (!running) return { capability, backend: 'adb', why: whyNotAgent(capability) };
    try {
      await attempt(running, capability, signal);
    } catch (error) {
      throwIfAborted(signal);
      // Plain adb would find the automation slot taken too.
      if (!hasCode(error, 'AUTOMATION_BUSY')) {
        return { capability, backend: 'adb', why: `agent: ${messageOf(error)}` };
      }
    }
    return { capability, backend: 'agent' };
  };

  const [tree, frames, input] = [await use('tree'), await use('frames'), await use('input')];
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

/** The self-test was at the agent's start, and walked no tree. */
async function attempt(
  agent: AgentClient,
  capability: Capability,
  signal?: AbortSignal,
): Promise<void> {
  if (capability === 'tree') await agent.read({}, signal);
  if (capability !== 'frames') return;
  // A dark display gives no picture, which says nothing against capture.
  const [main] = await agent.displays(signal);
  if (main?.on) await agent.frame(main.id, { maxEdge: TEST_FRAME_EDGE }, signal);
}
