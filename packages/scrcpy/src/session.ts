import type { Socket } from 'node:net';
import type { AdbDevice } from '@thumbwright/adb';
import {
  asError,
  quote,
  ThumbwrightError,
  withDeadline,
  type Frame,
  type Size,
  type TouchSink,
} from '@thumbwright/core';
import { Channel } from './control/channel.ts';
import { Clipboard } from './control/clipboard.ts';
import { Keyboard, needsPaste } from './control/keyboard.ts';
import type { KeyStroke } from './control/messages.ts';
import { ScrcpyTouch } from './control/touch.ts';
import { checkView } from './options.ts';
import { connectionLost, type Reader } from './reader.ts';
import { withServer, type ServerOptions, type ServerProcess } from './server.ts';
import { CaptureClock } from './video/clock.ts';
import { findFfmpeg } from './video/decoder.ts';
import { readPackets } from './video/packets.ts';
import { Video, type FrameRequest } from './video/video.ts';
import { within } from './wait.ts';

export interface SessionOptions extends ServerOptions {
  /** The decoder's name or path. By default, `ffmpeg` on the PATH. */
  ffmpeg?: string;
  /** Cancels the start. It has no effect on a session that is running. */
  signal?: AbortSignal;
  /** The deadline for the start. 20 s by default. */
  timeoutMs?: number;
}

export interface SessionStatus {
  running: boolean;
  version: string;
  display: number;
  /** The video's size. Absent when there is no video. */
  size?: Size;
  /** The display's size, as touches are scaled by it and frames to it. */
  displaySize?: Size;
  /** How many frames have arrived. A still screen sends none. */
  frames: number;
  lastFrameAgeMs?: number;
  /** `off` in a session for control alone. The warnings explain `missing` and `failed`. */
  decoder: 'ffmpeg' | 'off' | 'missing' | 'failed';
  warnings: string[];
  /** What ended the session, unless it was closed. */
  error?: ThumbwrightError;
}

const EXIT_MS = 1000;

/** The user's scrcpy server, running on one display of a device. It keeps no process alive. */
export class ScrcpySession {
  /** Gives what ended the session, or undefined after `close`. It never rejects. */
  readonly closed: Promise<ThumbwrightError | undefined>;
  readonly #run: ServerProcess;
  readonly #options: SessionOptions;
  readonly #channel: Channel;
  readonly #touch: ScrcpyTouch;
  readonly #keyboard: Keyboard;
  readonly #clipboard: Clipboard;
  readonly #video?: Video;
  #decoder: SessionStatus['decoder'] = 'off';
  #closing = false;
  #error?: ThumbwrightError;

  static async start(device: AdbDevice, options: SessionOptions): Promise<ScrcpySession> {
    checkView(options);
    const { display, timeoutMs = 20_000 } = options;
    const deadline = { what: 'the scrcpy server', timeoutMs, signal: options.signal };
    return withDeadline(deadline, async (signal) => {
      const clock = new CaptureClock(performance.now());
      const ffmpeg = options.video ? await findFfmpeg(options.ffmpeg) : undefined;
      if (ffmpeg) await clock.refresh(device, signal);
      return withServer(device, options, async (run, file) => {
        const sockets = await run.connect(file, signal);
        const video = sockets.video && new Video({ device, display, clock, ffmpeg });
        const session = new ScrcpySession(run, options, sockets, video);
        if (options.video) session.#decoder = ffmpeg ? 'ffmpeg' : 'missing';
        await video?.ready(signal);
        if (session.#channel.failure) throw session.#channel.failure;
        return session;
      });
    });
  }

  private constructor(
    run: ServerProcess,
    options: SessionOptions,
    sockets: { control: Socket; replies: Reader; video?: Reader },
    video: Video | undefined,
  ) {
    this.#run = run;
    this.#options = options;
    this.#video = video;
    this.#channel = new Channel(sockets.control, run.log);
    this.#touch = new ScrcpyTouch(this.#channel, options.display, video?.geometry);
    this.#clipboard = new Clipboard(this.#channel);
    this.#keyboard = new Keyboard(this.#channel, this.#clipboard);
    const ends = [
      this.#clipboard.listen(sockets.replies),
      run.exited.then(() => Promise.reject(connectionLost())),
    ];
    if (video && sockets.video) ends.push(video.follow(readPackets(sockets.video, run.version)));
    this.closed = Promise.race(ends).catch((error: unknown) => this.#end(asError(error)));
  }

  /** Ten fingers, in display pixels. Cancelling one cancels them all. */
  get touch(): TouchSink {
    return this.#touch;
  }

  /** On display 0, keys go to whichever display has the focus. */
  key(stroke: KeyStroke, signal?: AbortSignal): Promise<void> {
    return this.#keyboard.key(stroke, signal);
  }

  /** Types ASCII as keys. Other text is pasted, and the clipboard's text is put back. */
  type(text: string, signal?: AbortSignal): Promise<void> {
    return this.#keyboard.type(text, signal);
  }

  /** Whether `type` would paste this text. */
  pastes(text: string): boolean {
    return needsPaste(text);
  }

  /** Throws INPUT_DENIED on a device that would silently drop input. It changes nothing. */
  selfTest(signal?: AbortSignal): Promise<void> {
    return this.#keyboard.selfTest(signal);
  }

  /** Undefined when the clipboard holds no text. */
  getClipboard(signal?: AbortSignal): Promise<string | undefined> {
    return this.#clipboard.get(signal);
  }

  setClipboard(text: string, signal?: AbortSignal): Promise<void> {
    return this.#clipboard.set(text, signal);
  }

  /**
   * The newest picture, at the display's size, if it was surely captured after `newerThan`.
   * Otherwise undefined, and the caller takes a screenshot. Do not write to its bytes.
   */
  async frame(request: FrameRequest): Promise<Frame | undefined> {
    return this.#video?.frame(request);
  }

  status(): SessionStatus {
    const { received, decoderFailure, geometry } = this.#video ?? {};
    const warnings = this.#run.log.warnings.map((line) => `scrcpy said ${line}`);
    if (decoderFailure) warnings.push(decoderFailure);
    if (this.#decoder === 'missing') {
      const name = this.#options.ffmpeg ? quote(this.#options.ffmpeg) : 'ffmpeg';
      warnings.push(`${name} was not found or does not run, so the stream gives no frames`);
    }
    return {
      running: !this.#channel.failure,
      version: this.#run.version,
      display: this.#options.display,
      size: geometry?.sizes?.video,
      displaySize: geometry?.sizes?.display,
      frames: received?.number ?? 0,
      lastFrameAgeMs: received && Math.round(performance.now() - received.arrivedAt),
      decoder: decoderFailure ? 'failed' : this.#decoder,
      warnings,
      error: this.#error,
    };
  }

  /** Cancels the fingers, releases the keys and stops the server. */
  async close(): Promise<void> {
    await within(EXIT_MS, this.#clipboard.idle());
    if (!this.#channel.failure) {
      this.#closing = true;
      this.#releaseAndStop(
        new ThumbwrightError('STREAM_FAILED', 'the stream was stopped', 'Start it again.'),
      );
    }
    await within(EXIT_MS, this.closed);
    this.#run.stop();
    await within(EXIT_MS, this.closed);
  }

  #releaseAndStop(failure: ThumbwrightError): void {
    this.#channel.failure ??= failure;
    this.#channel.finish([...this.#touch.release(), ...this.#keyboard.release()]);
    this.#video?.stop();
  }

  async #end(cause: ThumbwrightError): Promise<ThumbwrightError | undefined> {
    // After bad video the control socket still works, and the server would leave fingers down.
    this.#releaseAndStop(cause);
    await within(EXIT_MS, this.#run.exited);
    this.#run.stop();
    if (this.#closing) return undefined;
    this.#error = this.#channel.failure = asError(await this.#run.explain(cause));
    return this.#error;
  }
}
