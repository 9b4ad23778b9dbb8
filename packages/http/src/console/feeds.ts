import type { Host } from '@thumbwright/runtime';
import { Feed, type Watcher } from './feed.ts';
import type { DisplayAddress } from './protocol.ts';

/** One feed for each display that someone is watching. */
export class Feeds {
  readonly #host: Host;
  readonly #feeds = new Map<string, Feed>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** Returns the function that stops the watching. */
  watch({ device, display }: DisplayAddress, watcher: Watcher): () => void {
    const key = `${display} ${device}`;
    const feed =
      this.#feeds.get(key) ??
      new Feed(async (signal) => {
        const android = await this.#host.connection.android();
        return android.driver(await android.select(device, signal));
      }, display);
    this.#feeds.set(key, feed);
    feed.add(watcher);
    return () => {
      if (feed.remove(watcher)) this.#feeds.delete(key);
    };
  }
}
