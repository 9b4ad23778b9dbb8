import type { AgentInput } from '@thumbwright/android-agent';
import { asError } from '@thumbwright/core';
import type { ScrcpySession } from '@thumbwright/scrcpy';
import type { AgentLink } from './agent-link.ts';
import type { Backends } from './backends.ts';

/** One way for input to reach a display. */
export type Route = { alive: () => boolean } & (
  | { name: 'agent'; send: (input: AgentInput, signal?: AbortSignal) => Promise<void> }
  | { name: 'scrcpy'; session: ScrcpySession }
  | { name: 'adb' }
);

export const ADB_ROUTE: Route = { name: 'adb', alive: () => true };

/** Picks the best way for input: the agent, then scrcpy's control socket, then `input`. */
export class Router {
  readonly backends: Backends;
  readonly #link: AgentLink;

  constructor(backends: Backends, link: AgentLink) {
    this.backends = backends;
    this.#link = link;
  }

  /** The best that is running now. */
  get expected(): Route['name'] {
    if (this.backends.runningAgent('input')) return 'agent';
    const { choice } = this.backends;
    return choice !== 'adb' && choice !== 'agent' && this.backends.runningScrcpy(0)
      ? 'scrcpy'
      : 'adb';
  }

  /** Starts what it needs. */
  async choose(display: number, signal?: AbortSignal): Promise<Route> {
    const agent = await this.backends.agentFor('input', signal);
    if (agent) {
      return {
        name: 'agent',
        alive: () => agent.alive,
        send: (input, within) => this.#link.send(agent, input, within),
      };
    }
    const session = await this.backends.scrcpyFor(display, signal);
    return session ? { name: 'scrcpy', session, alive: () => session.status().running } : ADB_ROUTE;
  }

  /** Tries another route only when the first died and surely sent nothing. */
  async send<T>(
    display: number,
    signal: AbortSignal | undefined,
    work: (route: Route) => Promise<T>,
  ): Promise<T> {
    const route = await this.choose(display, signal);
    try {
      return await this.along(route, work);
    } catch (error) {
      if (route.alive() || asError(error).delivery !== 'not_sent') throw error;
      return this.along(await this.choose(display, signal), work);
    }
  }

  async along<T>(route: Route, work: (route: Route) => Promise<T>): Promise<T> {
    this.#link.dropAhead();
    try {
      return await work(route);
    } finally {
      this.backends.lastInputAt = performance.now();
    }
  }
}
