import type { Socket } from 'node:net';
import type { Parser } from '@devicefarmer/adbkit';
import { abortError, messageOf, quote, ThumbwrightError } from '@thumbwright/core';
import { refusalError } from './devices.ts';

/** Made once, since an error's stack is slow to make and no caller sees this one's. */
const CLOSED = new Error('the socket closed');

/** The server answered FAIL, so the device never saw the request. */
export class RefusedError extends ThumbwrightError {
  constructor({ code, message, hint }: ThumbwrightError) {
    super(code, message, hint);
  }
}

/** One socket to the adb server. It is destroyed when its signal fires. */
export class Connection {
  readonly socket: Socket;
  readonly #parser: Parser;
  readonly #signal: AbortSignal;
  readonly #where: string;
  // adbkit's reads wait for ever on a socket that was destroyed or reset.
  readonly #closed = new AbortController();

  constructor(socket: Socket, parser: Parser, where: string, signal: AbortSignal) {
    this.socket = socket;
    this.#parser = parser;
    this.#where = where;
    this.#signal = signal;
    socket.once('close', () => this.#closed.abort(CLOSED));
  }

  /** Asks for a service and waits for the OKAY. `serial` names the device in a refusal. */
  async request(service: string, serial?: string): Promise<void> {
    if (!(await this.send(service)))
      throw new RefusedError(refusalError(await this.readValue(), serial));
  }

  /** Asks for a service. After a FAIL, which gives false, the reason is still to be read. */
  async send(service: string): Promise<boolean> {
    const body = Buffer.from(service);
    const length = body.length.toString(16).padStart(4, '0');
    this.socket.write(Buffer.concat([Buffer.from(length), body]));
    const status = (await this.read(4)).toString('latin1');
    if (status === 'OKAY' || status === 'FAIL') return status === 'OKAY';
    throw notAdbError(this.#where, `answered ${quote(status)}`);
  }

  /** Reads a text that follows its length, which the caller may have read already. */
  async readValue(length?: string): Promise<string> {
    length ??= (await this.read(4)).toString('latin1');
    if (!/^[0-9a-f]{4}$/i.test(length)) throw notAdbError(this.#where, `answered ${quote(length)}`);
    return (await this.read(Number.parseInt(length, 16))).toString();
  }

  /** The error for a stream that ended early. */
  lostError(cause: unknown): ThumbwrightError {
    if (this.#signal.aborted) return abortError(this.#signal);
    return new ThumbwrightError(
      'CONNECTION_LOST',
      `the adb connection ended early (${messageOf(cause)})`,
      'Check the cable or the network, then retry.',
      { cause },
    );
  }

  async read(length: number): Promise<Buffer> {
    if (length === 0) return Buffer.alloc(0);
    try {
      return await this.#parser.readBytes(length, this.#closed.signal);
    } catch (error) {
      throw this.lostError(error);
    }
  }
}

export function notAdbError(where: string, behaviour: string): ThumbwrightError {
  return new ThumbwrightError(
    'NOT_ADB',
    `the program at ${where} is not a working adb server: it ${behaviour}`,
    'Stop that program, or set ANDROID_ADB_SERVER_PORT to a free port.',
  );
}
