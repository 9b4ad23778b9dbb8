import type { Duplex } from 'node:stream';
import type { AdbDevice } from '@thumbwright/adb';
import {
  abortable,
  asError,
  REACTION_MS,
  ThumbwrightError,
  withDeadline,
  type Display,
  type Rect,
  type RestRequest,
  type TextRequest,
} from '@thumbwright/core';
import { Channel, type EndedRequest, type Request } from './channel.ts';
import { agentFailed, fromWire, type WireError } from './errors.ts';
import { planInput } from './input.ts';
import { launch, type AgentProcess } from './launch.ts';
import { patchesFrom, wireRest } from './patches.ts';
import {
  decodeWindows,
  displayFrom,
  displaysFrom,
  screenFrom,
  type Windows,
  type WireDisplay,
  type WireScreen,
} from './screen.ts';
import { linesOf } from './text-lines.ts';
import { rectFrom, type WireRect } from './tree.ts';
import type {
  AgentFrame,
  AgentInfo,
  AgentInput,
  AgentPatches,
  AgentScreen,
  Focus,
  FrameOptions,
  ReadOptions,
} from './types.ts';

export interface AgentOptions {
  /** Cancels the start. It has no effect afterwards. */
  signal?: AbortSignal;
  /** Each call's deadline, on top of the time for its input or settling. 10 s by default. */
  timeoutMs?: number;
  /** How long the on-device agent keeps the UiAutomation slot after a read. 20 s by default. */
  idleMs?: number;
  /** Called as each request ends, for a debug log. */
  onRequest?: (request: EndedRequest) => void;
}

const PROTOCOL = 1;
const TIMEOUT_MS = 10_000;
const SETTLE = { quietMs: 150, maxMs: 2000 };

/** A connection to one run of the on-device agent. Once it has ended, start another. */
export class AgentClient {
  readonly info: AgentInfo;
  /** Gives the reason that the connection ended, and never rejects. */
  readonly closed: Promise<ThumbwrightError>;
  readonly #channel: Channel;
  readonly #timeoutMs: number;
  readonly #process: AgentProcess | undefined;
  #cached: Windows | undefined;
  /** How long the inputs in flight may take. A new one waits behind them. */
  #queuedMs = 0;

  private constructor(channel: Channel, info: AgentInfo, timeoutMs: number, run?: AgentProcess) {
    this.#channel = channel;
    this.info = info;
    this.closed = channel.closed;
    this.#timeoutMs = timeoutMs;
    this.#process = run;
  }

  /** Pushes the on-device agent unless it is there, starts it, connects, and runs its self-test. */
  static async start(device: AdbDevice, options: AgentOptions = {}): Promise<AgentClient> {
    const timeoutMs = options.timeoutMs ?? TIMEOUT_MS;
    const deadline = { what: 'the start of the agent', timeoutMs, signal: options.signal };
    const run = await withDeadline(deadline, (signal) => launch(device, signal));
    try {
      const socket = await device.openSocket(run.socketName, { signal: options.signal, timeoutMs });
      const client = await AgentClient.#handshake(socket, run.token, options, run);
      void client.closed.then(run.stop);
      return client;
    } catch (error) {
      void run.stop();
      const { code, message } = asError(error);
      throw code === 'NOT_FOUND' ? agentFailed(`the agent started, but ${message}`) : error;
    }
  }

  /** Takes over a socket to an agent that is already running. */
  static connect(socket: Duplex, token: string, options: AgentOptions = {}): Promise<AgentClient> {
    return AgentClient.#handshake(socket, token, options);
  }

  static async #handshake(
    socket: Duplex,
    token: string,
    { signal, timeoutMs = TIMEOUT_MS, idleMs = 20_000, onRequest }: AgentOptions,
    run?: AgentProcess,
  ): Promise<AgentClient> {
    const channel = new Channel(socket, run?.recentOutput ?? (() => ''), onRequest);
    try {
      const message = { op: 'hello', protocol: PROTOCOL, token, idleMs };
      const info = await abortable(channel.send({ message, timeoutMs, decode: infoFrom }), signal);
      return new AgentClient(channel, info, timeoutMs, run);
    } catch (error) {
      channel.end(asError(error));
      throw error;
    }
  }

  get alive(): boolean {
    return this.#channel.alive;
  }

  /** Lists the displays. This does not need the UiAutomation slot. */
  async displays(signal?: AbortSignal): Promise<Display[]> {
    return this.#call({ op: 'displays' }, signal, (result) =>
      displaysFrom((result as { displays: WireDisplay[] }).displays),
    );
  }

  async read(options: ReadOptions = {}, signal?: AbortSignal): Promise<AgentScreen> {
    return this.#read(options, signal);
  }

  /**
   * Inputs run in the order of the calls. Cancelling one releases what it had pressed. A touch
   * gives the displays as they were at its end.
   */
  async input(input: AgentInput, signal?: AbortSignal): Promise<Display[] | undefined> {
    return this.#input(input, false, signal);
  }

  /**
   * Sends an input and the read that follows it in one round trip. It resolves once the input has
   * ended, so a failure of `screen` means that the input was sent.
   */
  async act(
    input: AgentInput,
    options: ReadOptions = {},
    signal?: AbortSignal,
  ): Promise<{ screen: Promise<AgentScreen>; displays?: Display[] }> {
    const [sent, screen] = this.#channel.together(() => {
      const acting = this.#input(input, true, signal);
      const read = async (): Promise<AgentScreen> =>
        this.#read({ settle: {}, ...options }, signal, this.#channel.lastId);
      return [acting, read()] as const;
    });
    // The caller may never await `screen`, and its failure must not go unhandled.
    screen.catch(() => undefined);
    return { screen, displays: await sent };
  }

  async frame(
    display: number,
    { maxEdge, quality = 80 }: FrameOptions = {},
    signal?: AbortSignal,
  ): Promise<AgentFrame> {
    return this.#call({ op: 'frame', display, maxEdge, quality }, signal, (result, jpeg) => {
      const wire = result as { width: number; height: number; display: WireDisplay };
      return { width: wire.width, height: wire.height, jpeg, display: displayFrom(wire.display) };
    });
  }

  /**
   * What has changed on a display since the frame `base`, or all of it if the agent holds no such
   * frame. With `rest`, the agent first waits for the picture to come to rest.
   */
  async patches(
    display: number,
    { base, quality, rest }: { base?: number; quality: number; rest?: RestRequest },
    signal?: AbortSignal,
  ): Promise<AgentPatches> {
    const message = { op: 'patches', display, base, quality, rest: rest && wireRest(rest) };
    return this.#call(message, signal, patchesFrom, rest ? rest.afterMs + rest.maxMs : 0);
  }

  /** Gives a box for each line of some words in a view's text. Empty if the view reports none. */
  async locateText(request: TextRequest, signal?: AbortSignal): Promise<Rect[]> {
    const { left, top, right, bottom } = request.bounds;
    const message = { op: 'locateText', ...request, bounds: [left, top, right, bottom] };
    return this.#call(message, signal, (result) =>
      linesOf((result as { characters: WireRect[] }).characters.map(rectFrom)),
    );
  }

  /** The clipboard's text. Empty when it holds none. */
  async clipboard(signal?: AbortSignal): Promise<string> {
    const decode = (result: unknown): string => (result as { text: string }).text;
    return this.#call({ op: 'getClipboard' }, signal, decode);
  }

  /** Frees the device's one UiAutomation slot until the next read, as `uiautomator dump` needs. */
  async releaseAutomation(signal?: AbortSignal): Promise<void> {
    return this.#call({ op: 'releaseAutomation' }, signal, () => undefined);
  }

  /** Resolves once the agent has released all input and exited. After 2 s it is killed. */
  async close(): Promise<void> {
    const hint = 'Connect to the device again.';
    this.#channel.end(new ThumbwrightError('CANCELLED', 'the agent was closed', hint));
    await this.#process?.stop();
  }

  #call<Result>(
    message: Request<Result>['message'],
    signal: AbortSignal | undefined,
    decode: Request<Result>['decode'],
    extraMs = 0,
  ): Promise<Result> {
    return this.#channel.send({ message, signal, decode, timeoutMs: this.#timeoutMs + extraMs });
  }

  /** With `watch`, the agent listens for events and toasts before it acts. */
  #input(
    input: AgentInput,
    watch: boolean,
    signal: AbortSignal | undefined,
  ): Promise<Display[] | undefined> {
    const { message, ms } = planInput(input);
    const sent = this.#channel.send({
      message: { ...message, watch },
      isInput: true,
      signal,
      timeoutMs: this.#timeoutMs + this.#queuedMs + ms,
      decode(result) {
        const { displays } = result as { displays?: WireDisplay[] };
        return displays && displaysFrom(displays);
      },
    });
    this.#queuedMs += ms;
    return sent.finally(() => (this.#queuedMs -= ms));
  }

  #read(
    { tree = true, settle, onFocus, ...more }: ReadOptions,
    signal: AbortSignal | undefined,
    after?: number,
  ): Promise<AgentScreen> {
    const cached = tree ? this.#cached : undefined;
    const wait = settle && {
      quietMs: settle.quietMs ?? SETTLE.quietMs,
      maxMs: settle.maxMs ?? SETTLE.maxMs,
      reactionMs: settle.reactionMs ?? (after === undefined ? 0 : REACTION_MS),
      leastMs: settle.leastMs,
      overlap: settle.overlap,
      still: settle.still,
    };
    const digest = cached?.digest;
    const message = {
      op: 'read',
      tree,
      settle: wait,
      ...more,
      after,
      digest,
      announce: onFocus && true,
    };
    const decode = (result: unknown, body: Buffer): AgentScreen => {
      const wire = result as WireScreen;
      // Another read may have brought the same windows meanwhile.
      const known = [this.#cached, cached].find((one) => one?.digest === wire.digest);
      const windows = known ?? decodeWindows(wire.digest, body);
      if (tree) this.#cached = windows;
      return screenFrom(wire, windows.listed, tree ? windows.trees : []);
    };
    const settleMs = wait
      ? wait.maxMs + wait.reactionMs + (wait.leastMs ?? 0) + (wait.still?.maxMs ?? 0)
      : 0;
    const waitMs = (after === undefined ? 0 : this.#queuedMs) + settleMs;
    const onNotice = (notice: unknown): void => onFocus?.(notice as Focus);
    const timeoutMs = this.#timeoutMs + waitMs;
    return this.#channel.send({ message, signal, decode, onNotice, timeoutMs });
  }
}

function infoFrom(result: unknown): AgentInfo {
  const wire = result as { protocol: number; api: number; faults: Record<string, WireError> };
  if (wire.protocol !== PROTOCOL) {
    throw agentFailed(`the agent speaks protocol ${wire.protocol}, not ${PROTOCOL}`);
  }
  const faults = Object.entries(wire.faults).map(([name, fault]) => [name, fromWire(fault)]);
  return { ...wire, faults: Object.fromEntries(faults) as AgentInfo['faults'] };
}
