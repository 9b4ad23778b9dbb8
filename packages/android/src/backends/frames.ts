import { PatchedFrames } from '@thumbwright/android-agent';
import {
  asError,
  hasCode,
  throwIfAborted,
  type Display,
  type Frame,
  type FrameQuality,
  type RestRequest,
  type TimedFrame,
} from '@thumbwright/core';
import { decodeImage, isBlack } from '@thumbwright/imaging';
import type { Backends } from './backends.ts';

/** A still screen sends no video, so a frame that is not there by then is not coming. */
const STREAM_WAIT_MS = 100;
const JPEG_QUALITY = 90;
/** A frame takes 10 MB, so the base for patches goes when the agent's mirror does. */
const KEEP_BASE_MS = 30_000;
/** Room for the system bars, which stay visible over a secure window. */
const BAR_SHARE = 0.1;

const fits = (frame: Frame | undefined, display: Display): frame is Frame =>
  frame?.width === display.width && frame.height === display.height;

/** Frames from the stream or the on-device agent. On undefined, the caller uses `screencap`. */
export class FastFrames {
  readonly #backends: Backends;
  readonly #patched = new Map<number, { frames: PatchedFrames; expiry: NodeJS.Timeout }>();
  /** Each display as the agent saw it with its last frame, if that came from the agent. */
  readonly #displays = new Map<number, Display>();

  constructor(backends: Backends) {
    this.#backends = backends;
  }

  displayAtLastFrame(id: number): Display | undefined {
    return this.#displays.get(id);
  }

  async take(
    display: Display,
    quality: FrameQuality,
    signal?: AbortSignal,
  ): Promise<Frame | undefined> {
    const backends = this.#backends;
    this.#displays.delete(display.id);
    if (quality === 'exact') return undefined;
    return orNothing(signal, async () => {
      const stream =
        quality === 'fastest' ? await backends.streamOf(display.id, signal) : undefined;
      const streamed = await stream?.frame({
        newerThan: backends.lastInputAt,
        timeoutMs: STREAM_WAIT_MS,
        signal,
      });
      if (fits(streamed, display)) return streamed;
      // Steady frames come in runs. A lone screenshot is not worth keeping as a base.
      const taking =
        quality === 'steady' || this.#patched.has(display.id)
          ? this.#patch(display, undefined, signal).then((taken) => taken?.frame)
          : this.#whole(display, signal);
      return taking.catch((error: unknown) => {
        // The supervisor reports an agent that has died, and a dark display gives no picture.
        if (backends.runningAgent() && display.on && !signal?.aborted)
          backends.failed('frames', asError(error));
        throw error;
      });
    });
  }

  atRest(
    display: Display,
    rest: RestRequest,
    signal?: AbortSignal,
  ): Promise<TimedFrame | undefined> {
    return orNothing(signal, () => this.#patch(display, rest, signal));
  }

  async #whole(display: Display, signal?: AbortSignal): Promise<Frame | undefined> {
    const agent = await this.#backends.agentFor('frames', signal);
    if (!agent) return undefined;
    const { jpeg } = await agent.frame(display.id, { quality: JPEG_QUALITY }, signal);
    this.#backends.worked('frames');
    const frame = await decodeImage(jpeg);
    return fits(frame, display) ? frame : undefined;
  }

  async #patch(
    display: Display,
    rest: RestRequest | undefined,
    signal: AbortSignal | undefined,
  ): Promise<TimedFrame | undefined> {
    const { id } = display;
    const agent = await this.#backends.agentFor('frames', signal);
    if (!agent) return undefined;
    const known = this.#patched.get(id);
    const frames =
      known?.frames.agent === agent
        ? known.frames
        : new PatchedFrames(agent, id, JPEG_QUALITY, decodeImage);
    clearTimeout(known?.expiry);
    const expiry = setTimeout(() => this.#patched.delete(id), KEEP_BASE_MS).unref();
    this.#patched.set(id, { frames, expiry });
    const taken = await frames.next(rest, signal);
    this.#backends.worked('frames');
    if (!fits(taken.frame, display)) return undefined;
    this.#displays.set(id, taken.display);
    return taken;
  }
}

async function orNothing<T>(
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    throwIfAborted(signal);
    if (hasCode(error, 'INTERNAL')) throw error;
    return undefined;
  }
}

/** Whether a frame is black except at its edges, which is how a secure window is captured. */
export function looksSecure(frame: Frame): boolean {
  const { width, height } = frame;
  const edge = Math.round(BAR_SHARE * Math.max(width, height));
  const ignore = [
    { left: 0, top: 0, right: width, bottom: edge },
    { left: 0, top: height - edge, right: width, bottom: height },
    { left: 0, top: 0, right: edge, bottom: height },
    { left: width - edge, top: 0, right: width, bottom: height },
  ];
  return isBlack(frame, { ignore });
}
