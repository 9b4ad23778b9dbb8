import type { Host } from '@thumbwright/runtime';
import type { WebSocket } from 'ws';
import type { Mount, Web } from '../serve.ts';
import type { Grant } from '../tokens.ts';
import { Dashboard } from './dashboard.ts';
import { Feeds } from './feed.ts';
import { pageRoutes } from './page.ts';
import type { ConsoleKind } from './protocol.ts';
import { acceptSockets } from './socket.ts';
import { Tabs } from './tabs.ts';
import { Viewer } from './viewer.ts';

/** The code with which a browser closes the sockets of a page that it unloads. */
const GOING_AWAY = 1001;

export interface ConsoleOptions extends ConsoleKind {
  /** The folder of the built page: `dist` of `@thumbwright/console`. */
  page: string;
}

/** Give `mount` to `serveWeb`, and what that gives to `attach`. */
export class ConsoleServer {
  readonly mount: Mount;
  readonly #host: Host;
  readonly #options: ConsoleOptions;
  readonly #feeds: Feeds;
  readonly #tabs: Tabs;
  readonly #viewers = new Set<Viewer>();
  #dashboard: Dashboard | undefined;
  #dashboardClosed: Promise<unknown> | undefined;
  #closed = false;

  constructor(host: Host, options: ConsoleOptions) {
    this.mount = pageRoutes(options.page);
    this.#host = host;
    this.#options = options;
    this.#feeds = new Feeds(host);
    this.#tabs = new Tabs(host, options.cannotApprove, () => {
      this.#dashboardClosed = this.#dashboard?.close();
      this.#dashboard = undefined;
    });
  }

  attach(web: Web): void {
    acceptSockets(web, (socket, grant, tab) => this.#welcome(socket, grant, tab));
  }

  /** Call it before the host is closed, so that fingers can still be lifted. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#tabs.close();
    await this.#dashboardClosed;
  }

  #welcome(socket: WebSocket, grant: Grant, tabId?: string): void {
    if (this.#closed) return socket.terminate();
    const dashboard = (this.#dashboard ??= new Dashboard(this.#host, (update) => {
      for (const viewer of this.#viewers) viewer.sendUpdate(update);
    }));
    const shared = { host: this.#host, feeds: this.#feeds, published: dashboard.published };
    const tab = this.#tabs.enter(grant, tabId);
    tab.disconnect = () => socket.terminate();
    const viewer = new Viewer(socket, tab, { ...this.#options, ...shared });
    this.#viewers.add(viewer);
    for (const update of dashboard.current) viewer.sendUpdate(update);
    socket.once('close', (code) => {
      this.#viewers.delete(viewer);
      this.#tabs.leave(tab, code === GOING_AWAY);
    });
  }
}
