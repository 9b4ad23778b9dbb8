import { randomUUID } from 'node:crypto';
import type { AdbDevice } from '@thumbwright/adb';

const REMOVE_TIMEOUT_MS = 2000;
const MAX_REMOVED_AT_ONCE = 100;

/** Names scratch files on the device, and removes those whose command did not get to do so. */
export class TempFiles {
  readonly #device: AdbDevice;
  readonly #running = new Set<Promise<unknown>>();
  /** Paths still to be removed. One whose removal is cut off goes with the next. */
  readonly #toRemove = new Set<string>();

  constructor(device: AdbDevice) {
    this.#device = device;
  }

  /** Gives `work` a new path. If it succeeds, it has removed what it wrote there. */
  use<T>(ending: string, work: (path: string) => Promise<T>): Promise<T> {
    const path = `/data/local/tmp/thumbwright-${randomUUID()}${ending}`;
    const result = work(path);
    const removeIfFailed = (): void => {
      this.#toRemove.add(path);
      this.#track(this.#remove());
      // A command that was cut off may yet write its file, so the next removal names it again.
      this.#toRemove.add(path);
    };
    this.#track(result.catch(removeIfFailed));
    return result;
  }

  /** Resolves once the work that was started has ended and its files are gone. */
  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
    if (this.#toRemove.size > 0) await this.#remove();
  }

  #track(work: Promise<unknown>): void {
    const tracked: Promise<unknown> = work.then(() => this.#running.delete(tracked));
    this.#running.add(tracked);
  }

  #remove(): Promise<unknown> {
    const paths = [...this.#toRemove].slice(0, MAX_REMOVED_AT_ONCE);
    for (const path of paths) this.#toRemove.delete(path);
    return this.#device
      .shell(['rm', '-rf', ...paths], { timeoutMs: REMOVE_TIMEOUT_MS })
      .catch(() => paths.map((path) => this.#toRemove.add(path)));
  }
}
