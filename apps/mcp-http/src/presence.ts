import type { ServerResponse } from 'node:http';

/** Clients that are alive reopen their event stream well within this. */
const GONE_MS = 15_000;

interface Watchers {
  idleMs: number;
  /** No request has been open for `idleMs`. */
  onIdle: () => void;
  /** The client dropped its event stream and has not been heard from since, as when it is killed. */
  onGone: () => void;
}

/** Tells from a client's requests whether it is still there. */
export class Presence {
  readonly #watchers: Watchers;
  #timers: NodeJS.Timeout[] = [];
  #open = 0;
  #dropped = false;
  #stopped = false;

  constructor(watchers: Watchers) {
    this.#watchers = watchers;
  }

  add(response: ServerResponse, isEventStream = false): void {
    this.#open++;
    this.#dropped = false;
    this.#restart();
    const ended = (): void => {
      this.#open--;
      this.#dropped ||= isEventStream && response.statusCode === 200;
      this.#restart();
    };
    if (response.closed) ended();
    else response.once('close', ended);
  }

  stop(): void {
    this.#stopped = true;
    this.#restart();
  }

  #restart(): void {
    const { idleMs, onIdle, onGone } = this.#watchers;
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    if (this.#open > 0 || this.#stopped) return;
    this.#timers.push(setTimeout(onIdle, idleMs));
    if (this.#dropped) this.#timers.push(setTimeout(onGone, GONE_MS));
  }
}
