import type { Host } from '@thumbwright/runtime';
import type { WebSocket } from 'ws';
import type { Mount, Web } from '../serve.ts';
import type { Grant } from '../tokens.ts';
import { Board } from './board.ts';
import { Feeds } from './feeds.ts';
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
  #board: Board | undefined;
  #boardClosed: Promise<unknown> | undefined;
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
    await this.#boardClosed;
  }

  #welcome(socket: WebSocket, grant: Grant): void {
    if (this.#closed) return socket.terminate();
    const board = (this.#board ??= new Board(this.#host, (news) => {
      for (const viewer of this.#viewers) viewer.tell(news);
    }));
    const shared = { host: this.#host, feeds: this.#feeds, sightings: board.sightings };
    const viewer = new Viewer(socket, grant, { ...this.#options, ...shared });
    this.#viewers.add(viewer);
    for (const news of board.soFar) viewer.tell(news);
    const leave = (): void => {
      this.#viewers.delete(viewer);
      if (this.#viewers.size > 0) return;
      this.#board = undefined;
      this.#boardClosed = board.close();
    };
    viewer.closed.then(leave, leave);
  }
}
