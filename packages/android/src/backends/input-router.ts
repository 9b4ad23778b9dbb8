import type { AgentInput } from '@thumbwright/android-agent';
import { asError } from '@thumbwright/core';
import type { ScrcpySession } from '@thumbwright/scrcpy';
import type { AgentReader } from './agent-reader.ts';
import type { Backends } from './backends.ts';

/** One way for input to reach a display. */
export type Route = { alive: () => boolean } & (
  | { name: 'agent'; send: (input: AgentInput, signal?: AbortSignal) => Promise<void> }
  | { name: 'scrcpy'; session: ScrcpySession }
  | { name: 'adb' }
);

export const ADB_ROUTE: Route = { name: 'adb', alive: () => true };

/** Picks the route for input: the on-device agent, then scrcpy's control socket, then `input`. */
export class InputRouter {
  readonly backends: Backends;
  readonly #agentReader: AgentReader;

  constructor(backends: Backends, agentReader: AgentReader) {
    this.backends = backends;
    this.#agentReader = agentReader;
  }

  /** The best route among the backends that are running now. */
  get expected(): Route['name'] {
    if (this.backends.runningAgent('input')) return 'agent';
    const { choice } = this.backends;
    return choice !== 'adb' && choice !== 'agent' && this.backends.runningScrcpy(0)
      ? 'scrcpy'
      : 'adb';
  }

  /** Picks the route for a display, and starts its backend if necessary. */
  async choose(display: number, signal?: AbortSignal): Promise<Route> {
    const agent = await this.backends.agentFor('input', signal);
    if (agent) {
      return {
        name: 'agent',
        alive: () => agent.alive,
        send: (input, within) => this.#agentReader.send(agent, input, within),
      };
    }
    const session = await this.backends.scrcpyFor(display, signal);
    return session ? { name: 'scrcpy', session, alive: () => session.status().running } : ADB_ROUTE;
  }

  /** Runs `work` on the best route, and on another only if that died and surely sent nothing. */
  async send<T>(
    display: number,
    signal: AbortSignal | undefined,
    work: (route: Route) => Promise<T>,
  ): Promise<T> {
    const route = await this.choose(display, signal);
    try {
      return await this.sendVia(route, work);
    } catch (error) {
      if (route.alive() || asError(error).delivery !== 'not_sent') throw error;
      return this.sendVia(await this.choose(display, signal), work);
    }
  }

  async sendVia<T>(route: Route, work: (route: Route) => Promise<T>): Promise<T> {
    this.#agentReader.beforeInput();
    try {
      return await work(route);
    } finally {
      this.backends.lastInputAt = performance.now();
    }
  }
}
