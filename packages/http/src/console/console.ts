import type { Host } from '@thumbwright/runtime';
import type { WebSocket } from 'ws';
import type { Mount, Web } from '../serve.ts';
import type { Grant } from '../tokens.ts';
import { Dashboard } from './dashboard.ts';
import { Feeds } from './feed.ts';
import { pageRoutes } from './page.ts';
import type { Welcome } from './protocol.ts';
import { acceptSockets } from './socket.ts';
import { Viewer } from './viewer.ts';

export interface ConsoleOptions extends Omit<Welcome, 'now'> {
  /** The folder of the built page: `dist` of `@thumbwright/console`. */
  page: string;
}

/** Give `mount` to `serveWeb`, and what that gives to `attach`. */
export class ConsoleServer {
  readonly mount: Mount;
  readonly #host: Host;
  readonly #options: ConsoleOptions;
  readonly #feeds: Feeds;
  readonly #viewers = new Set<Viewer>();
  #dashboard: Dashboard | undefined;
  #dashboardClosed: Promise<unknown> | undefined;
  #closed = false;

  constructor(host: Host, options: ConsoleOptions) {
    this.mount = pageRoutes(options.page);
    this.#host = host;
    this.#options = options;
    this.#feeds = new Feeds(host);
  }

  attach(web: Web): void {
    acceptSockets(web, (socket, grant) => this.#welcome(socket, grant));
  }

  /** Call it before the host is closed, so that fingers can still be lifted. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([...this.#viewers].map((viewer) => viewer.disconnect()));
    await this.#dashboardClosed;
  }

  #welcome(socket: WebSocket, grant: Grant): void {
    if (this.#closed) return socket.terminate();
    const dashboard = (this.#dashboard ??= new Dashboard(this.#host, (update) => {
      for (const viewer of this.#viewers) viewer.sendUpdate(update);
    }));
    const shared = { host: this.#host, feeds: this.#feeds, published: dashboard.published };
    const viewer = new Viewer(socket, grant, { ...this.#options, ...shared });
    this.#viewers.add(viewer);
    for (const update of dashboard.current) viewer.sendUpdate(update);
    const leave = (): void => {
      this.#viewers.delete(viewer);
      if (this.#viewers.size > 0) return;
      this.#dashboard = undefined;
      this.#dashboardClosed = dashboard.close();
    };
    viewer.closed.then(leave, leave);
  }
}
