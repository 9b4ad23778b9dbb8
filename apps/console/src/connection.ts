import type { ClientMessage, Command, Problem, ServerMessage } from '@thumbwright/http';
import { Heartbeat } from './heartbeat.ts';
import { keep, recall } from './kept.ts';
import { controlled, INITIAL, lose, reduce, type State } from './state.ts';
import { askAccess, findToken, keepToken, protocolsFor } from './token.ts';

const RETRY_MS = { first: 500, last: 5000 };
const LOST: Problem = {
  code: 'CONNECTION_LOST',
  message: 'the server cannot be reached, so that was not sent',
  hint: 'Try again once the console has reconnected.',
};

const UNCONFIRMED: Problem = {
  code: 'CONNECTION_LOST',
  message: 'the connection was lost before your last action was confirmed',
  hint: 'If it had not arrived, it is dropped and never played late.',
};

/** What a page leaves for the one that a reload puts in its place. */
interface Left {
  tab?: string;
  controlled: string[];
}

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
  readonly #heartbeat = new Heartbeat(() => this.#lost());
  #socket: WebSocket | undefined;
  #tab: string | undefined;
  #lastId = 0;
  #attempt = 0;
  #retryMs = RETRY_MS.first;
  #retry: number | undefined;

  constructor() {
    const left = recall<Left>('left');
    this.#tab = left?.tab;
    const ended = Object.fromEntries(left?.controlled.map((id) => [id, 'away' as const]) ?? []);
    this.state = { ...INITIAL, ended };
    // It is stored only while the page is away, since a duplicated tab gets a copy of the storage.
    keep('left', undefined);
    addEventListener('pageshow', () => keep('left', undefined));
    addEventListener('pagehide', () =>
      keep('left', { tab: this.#tab, controlled: controlled(this.state) } satisfies Left),
    );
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
    this.send({ type: 'command', id, at: this.#heartbeat.clock, command });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #open(token: string | undefined): void {
    this.#hangUp();
    const url = new URL('console/socket', location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = new WebSocket(url, protocolsFor(token, this.#tab));
    this.#heartbeat.restart();
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      this.#receive(decode(data));
    socket.onclose = () => this.#lost();
  }

  /** Over a dead link, closing takes long, and what still arrives is old. */
  #hangUp(): void {
    this.#heartbeat.stop();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #receive(message: Received): void {
    if (message.type === 'welcome') {
      this.#retryMs = RETRY_MS.first;
      this.#tab = message.tab;
      this.#heartbeat.beat(message.clock, message);
    }
    if (message.type === 'beat') this.#heartbeat.beat(message.clock);
    this.#heartbeat.restart();
    if (message.type === 'done') {
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    }
    if (message.type !== 'frame') this.#set(reduce(this.state, message));
    for (const listener of this.#listeners) listener(message);
  }

  #lost(): void {
    this.#hangUp();
    for (const answer of this.#waiting.values()) answer({ problem: UNCONFIRMED });
    this.#waiting.clear();
    this.#set(lose(this.state));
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
