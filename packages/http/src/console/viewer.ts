import type { Host, PublishedElements } from '@thumbwright/runtime';
import type { WebSocket } from 'ws';
import type { Update } from './dashboard.ts';
import type { Feeds, Watcher } from './feed.ts';
import { LiveOverlay } from './live-overlay.ts';
import { keepAlive, timesFor } from './heartbeat.ts';
import { readMessage } from './messages.ts';
import type { Operator } from './operator.ts';
import type { ClientMessage, ConsoleKind, DisplayAddress, ServerMessage } from './protocol.ts';
import type { Tab } from './tabs.ts';
import { problemOf } from './text.ts';

/** Frames never pile up, but other updates could. A tab that is cut off reconnects and starts afresh. */
const MAX_UNSENT = 8 * 1024 * 1024;
const POLICY_VIOLATION = 1008;

export interface ViewerOptions extends ConsoleKind {
  host: Host;
  feeds: Feeds;
  published: PublishedElements;
}

/** One connection of a browser tab. */
export class Viewer {
  readonly #socket: WebSocket;
  readonly #shared: ViewerOptions;
  readonly #operator: Operator;
  #view: { id: number; watcher: Watcher; stop: () => void } | undefined;
  #overlay: LiveOverlay | undefined;
  #devices: Update | undefined;

  constructor(socket: WebSocket, tab: Tab, shared: ViewerOptions) {
    const { host, mode, cannotApprove } = shared;
    this.#socket = socket;
    this.#shared = shared;
    this.#operator = tab.operator;
    tab.operator.onChange = () => {
      if (this.#devices) this.sendUpdate(this.#devices);
    };
    socket.on('message', (data) => {
      const message = readMessage(data);
      if (message) this.#receive(message);
      else socket.close(POLICY_VIOLATION, 'That is no message of the console.');
    });
    socket.once('close', () => this.#unwatch());
    const timeoutMs = host.settings.consoleTimeoutMs;
    keepAlive(socket, timeoutMs, () => this.#send({ type: 'beat', clock: performance.now() }));
    const times = {
      now: Date.now(),
      clock: performance.now(),
      beatMs: timesFor(timeoutMs).beatMs,
      timeoutMs,
    };
    this.#send({ type: 'welcome', mode, cannotApprove, tab: tab.id, ...times });
  }

  /** Passes on the part that this token may see. */
  sendUpdate(update: Update): void {
    const visible = ({ device }: { device?: string }): boolean => this.#operator.maySee(device);
    if (update.type === 'steps') this.#send({ ...update, steps: update.steps.filter(visible) });
    else if (update.type === 'approvals') {
      this.#send({ ...update, approvals: update.approvals.filter(visible) });
    } else if (update.type === 'devices') {
      this.#devices = update;
      const devices = update.devices
        .filter(({ id }) => visible({ device: id }))
        .map((row) => ({
          ...row,
          driver: this.#driverOf(row.id),
          ended: this.#operator.ended(row.id),
        }));
      this.#send({ ...update, devices });
    } else this.#send(update);
  }

  #driverOf(id: string): 'you' | 'other' | undefined {
    if (this.#operator.has(id)) return 'you';
    const lease = this.#shared.host.leases.list().find(({ device }) => device === id);
    return lease?.operator === undefined ? undefined : 'other';
  }

  #receive(message: ClientMessage): void {
    if (message.type === 'watch') this.#watch(message);
    else if (message.type === 'unwatch') this.#unwatch();
    else if (message.type === 'drawn') {
      if (this.#view?.id === message.view) this.#view.watcher.ready = true;
    } else {
      const { id, at, command } = message;
      this.#operator.run(command, at).then(
        (text) => this.#send({ type: 'done', id, text }),
        (error: unknown) => this.#send({ type: 'done', id, problem: problemOf(error) }),
      );
    }
  }

  #watch({ view, fps, ...place }: DisplayAddress & { view: number; fps: number }): void {
    this.#unwatch();
    if (!this.#operator.maySee(place.device)) {
      const problem = {
        code: 'NO_DEVICE',
        message: 'this token has no such device',
        hint: 'Choose one from the list.',
      };
      return this.#send({ type: 'view', view, displays: [], problem });
    }
    const number = Buffer.alloc(4);
    number.writeUInt32BE(view);
    const live = (this.#overlay = LiveOverlay.of(place, this.#shared.published, this.#overlay));
    const watcher: Watcher = {
      fps,
      ready: true,
      onState: (state) => this.#send({ type: 'view', view, ...state }),
      onCapture: (frame, time) => live.see(frame, time),
      onFrame: (jpeg) => this.#write(Buffer.concat([number, jpeg])),
    };
    const leaveFeed = this.#shared.feeds.watch(place, watcher);
    const following = new AbortController();
    // The loop rejects only when it is stopped.
    live
      .follow((overlay) => this.#send({ type: 'overlay', view, overlay }), following.signal)
      .catch(() => undefined);
    const stop = (): void => {
      leaveFeed();
      following.abort();
    };
    this.#view = { id: view, watcher, stop };
  }

  #unwatch(): void {
    this.#view?.stop();
    this.#view = undefined;
  }

  #send(message: ServerMessage): void {
    this.#write(JSON.stringify(message));
  }

  #write(data: string | Buffer): void {
    if (this.#socket.bufferedAmount > MAX_UNSENT) this.#socket.terminate();
    else this.#socket.send(data, () => undefined);
  }
}
