import type { ClientMessage, Command, Problem, ServerMessage } from '@thumbwright/http';
import { INITIAL, reduce, type State } from './state.ts';
import { askAccess, findToken, keepToken, protocolsFor } from './token.ts';

const RETRY_MS = { first: 500, last: 5000 };
const LOST: Problem = {
  code: 'CONNECTION_LOST',
  message: 'the server cannot be reached',
  hint: 'Try again once the console has reconnected.',
};

export interface Outcome {
  text?: string;
  problem?: Problem;
}

export type Received = ServerMessage | { type: 'frame'; view: number; jpeg: Blob };

/** The connection to the server, kept up by itself, and the state that has come over it. */
export class Connection {
  state: State = INITIAL;
  onChange?: (state: State) => void;
  readonly #listeners = new Set<(message: Received) => void>();
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #socket: WebSocket | undefined;
  #lastId = 0;
  #attempt = 0;
  #retryMs = RETRY_MS.first;
  #retry: number | undefined;

  constructor() {
    this.connect();
    // A new link to the same server changes only the fragment, so the page does not load again.
    addEventListener('hashchange', () => this.connect());
  }

  connect(newToken?: string): void {
    if (newToken) keepToken(newToken);
    const token = findToken();
    if (this.state.status === 'open') return;
    clearTimeout(this.#retry);
    const attempt = ++this.#attempt;
    void askAccess(token).then((access) => {
      if (attempt !== this.#attempt) return;
      if (access === 'granted') this.#open(token);
      else if (access === 'lost') this.#lost();
      else this.#set({ ...INITIAL, status: access });
    });
  }

  listen(listener: (message: Received) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  send(message: ClientMessage): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Never rejects. Nothing is kept for later, since late input would land on another screen. */
  run(command: Command): Promise<Outcome> {
    if (this.state.status !== 'open') return Promise.resolve({ problem: LOST });
    const id = ++this.#lastId;
    this.send({ type: 'command', id, command });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #open(token: string | undefined): void {
    this.#socket?.close();
    const url = new URL('console/socket', location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = new WebSocket(url, protocolsFor(token));
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      this.#receive(decode(data));
    socket.onclose = () => {
      if (socket === this.#socket) this.#lost();
    };
  }

  #receive(message: Received): void {
    if (message.type === 'welcome') this.#retryMs = RETRY_MS.first;
    if (message.type === 'done') {
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    }
    if (message.type !== 'frame') this.#set(reduce(this.state, message));
    for (const listener of this.#listeners) listener(message);
  }

  #lost(): void {
    for (const answer of this.#waiting.values()) answer({ problem: LOST });
    this.#waiting.clear();
    this.#set({ ...this.state, status: 'lost' });
    this.#retry = setTimeout(() => this.connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.last);
  }

  #set(state: State): void {
    if (state === this.state) return;
    this.state = state;
    this.onChange?.(state);
  }
}

function decode(data: string | ArrayBuffer): Received {
  if (typeof data === 'string') return JSON.parse(data) as ServerMessage;
  const jpeg = new Blob([new Uint8Array(data, 4)], { type: 'image/jpeg' });
  return { type: 'frame', view: new DataView(data).getUint32(0), jpeg };
}
