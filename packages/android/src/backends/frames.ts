import {
  asError,
  hasCode,
  throwIfAborted,
  type Display,
  type Frame,
  type FrameQuality,
} from '@thumbwright/core';
import { decodeImage, isBlack } from '@thumbwright/imaging';
import type { Backends } from './backends.ts';

/** A still screen sends no video, so a frame that is not there by then is not coming. */
const STREAM_WAIT_MS = 100;
const JPEG_QUALITY = 90;
/** Room for the system bars, which stay visible over a secure window. */
const BAR_SHARE = 0.1;

/** A frame from the stream or the on-device agent. On undefined, the caller uses `screencap`. */
export async function fastFrame(
  backends: Backends,
  display: Display,
  quality: FrameQuality,
  signal?: AbortSignal,
): Promise<Frame | undefined> {
  if (quality === 'exact') return undefined;
  const fits = (frame: Frame | undefined): frame is Frame =>
    frame?.width === display.width && frame.height === display.height;
  try {
    const stream = quality === 'fastest' ? await backends.streamOf(display.id, signal) : undefined;
    const streamed = await stream?.frame({
      newerThan: backends.lastInputAt,
      timeoutMs: STREAM_WAIT_MS,
      signal,
    });
    if (fits(streamed)) return streamed;
    const agent = await backends.agentFor('frames', signal);
    const taken = await agent
      ?.frame(display.id, { quality: JPEG_QUALITY }, signal)
      .catch((error: unknown) => {
        // The supervisor reports an agent that has died, and a dark display gives no picture.
        if (agent.alive && display.on && !signal?.aborted)
          backends.failed('frames', asError(error));
        throw error;
      });
    if (taken) backends.worked('frames');
    const frame = taken && (await decodeImage(taken.jpeg));
    return fits(frame) ? frame : undefined;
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
