import { randomBytes } from 'node:crypto';
import type { Host } from '@thumbwright/runtime';
import type { Grant } from '../tokens.ts';
import { Operator } from './operator.ts';

/** A browser tab. It outlasts its socket while its page reloads, and so does what it has taken over. */
export interface Tab {
  /** Only the tab knows it, and gives it when it connects again. */
  readonly id: string;
  readonly grant: Grant;
  readonly operator: Operator;
  /** Set while its page is away. */
  grace?: NodeJS.Timeout;
  /** Cuts off its socket. */
  disconnect?: () => void;
}

export class Tabs {
  readonly #host: Host;
  readonly #cannotApprove: string | undefined;
  readonly #onEmpty: () => void;
  readonly #tabs = new Map<string, Tab>();
  readonly #ending = new Set<Promise<void>>();

  constructor(host: Host, cannotApprove: string | undefined, onEmpty: () => void) {
    this.#host = host;
    this.#cannotApprove = cannotApprove;
    this.#onEmpty = onEmpty;
  }

  /** The tab with this id if it is reloading, or else a new one. */
  enter(grant: Grant, id = ''): Tab {
    const known = this.#tabs.get(id);
    const own = known?.grant.name === grant.name ? known : undefined;
    if (own?.grace) {
      clearTimeout(own.grace);
      own.grace = undefined;
      return own;
    }
    const operator = new Operator(this.#host, grant, this.#cannotApprove);
    const tab = { id: randomBytes(16).toString('hex'), grant, operator };
    this.#tabs.set(tab.id, tab);
    // The page has given up on a connection that still looks alive from here.
    if (own) this.#end(own);
    return tab;
  }

  /** A page that has `unloaded` may be back in a moment, since a reload looks like closing the tab. */
  leave(tab: Tab, unloaded: boolean): void {
    if (!unloaded || !this.#tabs.has(tab.id)) return this.#end(tab);
    tab.operator.letGo();
    tab.grace = setTimeout(() => this.#end(tab), this.#host.settings.consoleTimeoutMs).unref();
  }

  /** Resolves when every device has been handed back. */
  async close(): Promise<void> {
    for (const tab of this.#tabs.values()) this.#end(tab);
    await Promise.all(this.#ending);
  }

  #end(tab: Tab): void {
    if (!this.#tabs.delete(tab.id)) return;
    clearTimeout(tab.grace);
    tab.disconnect?.();
    const ending = tab.operator
      .close()
      .catch((err: unknown) => this.#host.log('debug', 'console', { err }))
      .finally(() => this.#ending.delete(ending));
    this.#ending.add(ending);
    if (this.#tabs.size === 0) this.#onEmpty();
  }
}
