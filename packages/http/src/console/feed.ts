import { sleep, withDeadline, type Display, type Frame } from '@thumbwright/core';
import { pickDisplay } from '@thumbwright/device';
import { encodeImage } from '@thumbwright/imaging';
import type { Host } from '@thumbwright/runtime';
import type { DisplayAddress, DisplayRow, Problem } from './protocol.ts';
import { plain, problemOf } from './text.ts';

const DISPLAYS_EVERY_MS = 2000;
const RETRY_MS = 1000;
const IDLE_MS = 15;
const CAPTURE_TIMEOUT_MS = 15_000;

/** One tab's view of a display. */
export interface Watcher {
  fps: number;
  /** The tab has drawn the last frame. Until then it is sent no other, so none can pile up. */
  ready: boolean;
  onState(state: { displays: DisplayRow[]; problem?: Problem }): void;
  /** Each capture that the tab is due, changed or not, with the `Date.now()` at which it began. */
  onCapture(frame: Frame, time: number): void;
  onFrame(jpeg: Buffer): void;
}

/** One feed for each display that someone is watching. */
export class Feeds {
  readonly #host: Host;
  readonly #feeds = new Map<string, Feed>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** Returns the function that stops the watching. */
  watch(place: DisplayAddress, watcher: Watcher): () => void {
    const key = `${place.display} ${place.device}`;
    const feed = this.#feeds.get(key) ?? new Feed(this.#host, place);
    this.#feeds.set(key, feed);
    feed.add(watcher);
    return () => {
      if (feed.remove(watcher)) this.#feeds.delete(key);
    };
  }
}

/** Pictures of one display, shared by all who watch it, and taken only when one of them is ready. */
class Feed {
  readonly #host: Host;
  readonly #place: DisplayAddress;
  readonly #watchers = new Map<Watcher, { dueAt: number; jpeg?: Buffer; state?: string }>();
  readonly #stop = new AbortController();
  #displays: Display[] = [];
  #displaysAt = -Infinity;
  #last: { frame: Frame; jpeg: Buffer } | undefined;

  constructor(host: Host, place: DisplayAddress) {
    this.#host = host;
    this.#place = place;
  }

  add(watcher: Watcher): void {
    this.#watchers.set(watcher, { dueAt: 0 });
    // The loop rejects only when it is stopped.
    if (this.#watchers.size === 1) this.#run(this.#stop.signal).catch(() => undefined);
  }

  /** Returns true when that was the last watcher, which ends the feed for good. */
  remove(watcher: Watcher): boolean {
    this.#watchers.delete(watcher);
    if (this.#watchers.size === 0) this.#stop.abort();
    return this.#stop.signal.aborted;
  }

  async #run(signal: AbortSignal): Promise<void> {
    for (;;) {
      const start = performance.now();
      if (![...this.#watchers].some(([{ ready }, { dueAt }]) => ready && dueAt <= start)) {
        await sleep(IDLE_MS, signal);
        continue;
      }
      const deadline = { what: 'the device', timeoutMs: CAPTURE_TIMEOUT_MS, signal };
      try {
        this.#deliver(await withDeadline(deadline, (within) => this.#capture(within)), start);
        // An agent may share the cable and the device, and gets at least half of their time.
        await sleep(performance.now() - start, signal);
      } catch (error) {
        this.#displaysAt = -Infinity;
        this.#tell(problemOf(error));
        await sleep(RETRY_MS, signal);
      }
    }
  }

  async #capture(signal: AbortSignal): Promise<Buffer> {
    const android = await this.#host.connection.android();
    const driver = android.driver(await android.select(this.#place.device, signal));
    const readDisplays = async (): Promise<void> => {
      this.#displays = (await driver.read({ detail: 'displays' }, signal)).displays;
      this.#displaysAt = performance.now();
    };
    if (performance.now() - this.#displaysAt > DISPLAYS_EVERY_MS) await readDisplays();
    const display = pickDisplay(this.#displays, this.#place.display);
    const frame = await driver.frame(display, signal, 'fastest');
    // The display has rotated, and clicks on the new picture need the new size.
    if (frame.width !== display.width) await readDisplays();
    const last = this.#last;
    if (last?.frame.width === frame.width && Buffer.compare(last.frame.data, frame.data) === 0) {
      return last.jpeg;
    }
    this.#last = { frame, jpeg: (await encodeImage(frame, { longEdge: 1280 })).data };
    return this.#last.jpeg;
  }

  #deliver(jpeg: Buffer, takenAt: number): void {
    this.#tell(undefined);
    for (const [watcher, sent] of this.#watchers) {
      if (!watcher.ready || sent.dueAt > performance.now()) continue;
      sent.dueAt = takenAt + 1000 / watcher.fps;
      if (this.#last) watcher.onCapture(this.#last.frame, Date.now() - performance.now() + takenAt);
      if (sent.jpeg === jpeg) continue;
      sent.jpeg = jpeg;
      watcher.ready = false;
      watcher.onFrame(jpeg);
    }
  }

  #tell(problem: Problem | undefined): void {
    const displays = this.#displays.map(({ id, name, width, height, on }) => ({
      id,
      name: plain(name),
      width,
      height,
      on,
    }));
    const state = JSON.stringify([displays, problem]);
    for (const [watcher, sent] of this.#watchers) {
      if (sent.state !== state) watcher.onState({ displays, problem });
      sent.state = state;
    }
  }
}
