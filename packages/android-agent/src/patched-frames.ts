import {
  Queue,
  sizeOf,
  type Display,
  type Frame,
  type Rect,
  type RestRequest,
  type TimedFrame,
} from '@thumbwright/core';
import type { AgentClient } from './client.ts';
import { agentFailed } from './errors.ts';
import type { Patch } from './types.ts';

/** A patch has a margin of 16 pixels. The outer half lacks the neighbours that JPEG blends in. */
const RIM = 8;

/** One display's frames, each made from the last and the patches that the agent sends. */
export class PatchedFrames {
  readonly agent: AgentClient;
  readonly #display: number;
  readonly #quality: number;
  readonly #decode: (jpeg: Buffer) => Promise<Frame>;
  /** The agent holds one base for a display, so requests take turns. */
  readonly #queue = new Queue();
  #last: { id: number; frame: Frame } | undefined;

  constructor(
    agent: AgentClient,
    display: number,
    quality: number,
    decode: (jpeg: Buffer) => Promise<Frame>,
  ) {
    this.agent = agent;
    this.#display = display;
    this.#quality = quality;
    this.#decode = decode;
  }

  /** The frame has the pixels that a whole JPEG of it would give. */
  next(rest?: RestRequest, signal?: AbortSignal): Promise<TimedFrame & { display: Display }> {
    return this.#queue.run(async () => {
      const request = { base: this.#last?.id, quality: this.#quality, rest };
      const reply = await this.agent.patches(this.#display, request, signal);
      const { id, display, patches, ageMs } = reply;
      const at = performance.now() - ageMs;
      const frame = await this.#apply(this.#last?.frame, patches, display);
      this.#last = { id, frame };
      return { frame, at, display };
    }, signal);
  }

  /** Callers keep frames, so the last one is copied and never changed. */
  async #apply(last: Frame | undefined, patches: Patch[], display: Display): Promise<Frame> {
    const { width, height } = display;
    const parts = await Promise.all(
      patches.map(async ({ bounds, jpeg }) => {
        const [part, size] = [await this.#decode(jpeg), sizeOf(bounds)];
        if (part.width === size.width && part.height === size.height) return { bounds, part };
        throw agentFailed('the agent sent a patch of the wrong size');
      }),
    );
    const whole = parts.find(({ part }) => part.width === width && part.height === height);
    if (whole) return whole.part;
    if (last?.width !== width || last.height !== height) {
      throw agentFailed('the agent sent patches to a frame that it had not sent');
    }
    if (parts.length === 0) return last;
    const frame = { width, height, data: new Uint8Array(last.data) };
    for (const { bounds, part } of parts) paste(part, bounds, frame);
    return frame;
  }
}

function paste(part: Frame, bounds: Rect, frame: Frame): void {
  const left = bounds.left > 0 ? RIM : 0;
  const right = part.width - (bounds.right < frame.width ? RIM : 0);
  const bottom = part.height - (bounds.bottom < frame.height ? RIM : 0);
  for (let y = bounds.top > 0 ? RIM : 0; y < bottom; y++) {
    const row = part.data.subarray(4 * (y * part.width + left), 4 * (y * part.width + right));
    frame.data.set(row, 4 * ((bounds.top + y) * frame.width + bounds.left + left));
  }
}
