import { asError, rectOf, ThumbwrightError, type Frame, type Rect } from '@thumbwright/core';
import { fromPicture } from '@thumbwright/display';
import { encodeImage, isBlack, type EncodedImage } from '@thumbwright/imaging';
import { formatSpend, formatUsd, type Ledger } from '@thumbwright/ledger';
import { VisionError, type Vision } from '@thumbwright/vision';

export interface VisionAnswer {
  text: string;
  /** Null when the provider does not say and no price is set. */
  costUsd: number | null;
  todayUsd: number;
  /** Today's calls that `todayUsd` leaves out, as nothing is known of their cost. */
  uncountedCalls?: number;
  alert?: string;
  /** The path of the saved image that the model was sent. */
  screenshot?: string;
}

export interface MeteredVisionOptions {
  vision: Vision;
  ledger: Pick<Ledger, 'reserve' | 'report'>;
  /** The session id to record with each ledger row. */
  session?: string;
  /** Saves an image and returns its path. */
  save?: (image: EncodedImage) => Promise<string>;
}

export function formatCost(answer: VisionAnswer): string {
  const cost = answer.costUsd === null ? 'cost unknown' : formatUsd(answer.costUsd);
  return `${cost}, ${formatSpend(answer)} today`;
}

export function requireVision(vision: MeteredVision | undefined): MeteredVision {
  if (vision) return vision;
  const hint = 'Set VISION_PROVIDER and its key, then restart.';
  throw new ThumbwrightError('VISION_NOT_SET_UP', 'no vision provider is set', hint);
}

/** Asks the vision provider about a frame. Each call is first reserved in the ledger. */
export class MeteredVision {
  readonly #options: MeteredVisionOptions;

  constructor(options: MeteredVisionOptions) {
    this.#options = options;
  }

  get ledger(): MeteredVisionOptions['ledger'] {
    return this.#options.ledger;
  }

  ask(frame: Frame, question: string, signal?: AbortSignal): Promise<VisionAnswer> {
    const { vision } = this.#options;
    return this.#metered(frame, question, (image) => vision.ask(image, question, signal), signal);
  }

  /** `bounds` is in the frame's pixels, and absent when the model does not see the thing. */
  async locate(
    frame: Frame,
    description: string,
    signal?: AbortSignal,
  ): Promise<VisionAnswer & { bounds?: Rect }> {
    const locate = async (image: EncodedImage): Promise<ProviderReply & { bounds?: Rect }> => {
      const { bounds, ...reply } = await this.#options.vision.locate(image, description, signal);
      if (!bounds) return reply;
      const from = fromPicture({ x: bounds.left, y: bounds.top }, image, rectOf(frame));
      const to = fromPicture({ x: bounds.right - 1, y: bounds.bottom - 1 }, image, rectOf(frame));
      return { ...reply, bounds: { left: from.x, top: from.y, right: to.x + 1, bottom: to.y + 1 } };
    };
    return this.#metered(frame, `Locate: ${description}`, locate, signal);
  }

  async #metered<T extends ProviderReply>(
    frame: Frame,
    question: string,
    call: (image: EncodedImage) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T & VisionAnswer> {
    const { vision, ledger, session, save } = this.#options;
    await vision.check();
    if (isBlack(frame)) {
      const cause =
        'the picture is all black (a secure or sleeping screen), so no paid call was made';
      throw new ThumbwrightError('SECURE_SCREEN', cause, 'Use observe, which reads the tree.');
    }
    const image = await encodeImage(frame, { quality: 85 });
    const screenshot = await save?.(image);
    const estimateUsd = vision.estimateUsd(image, question);
    const { name: provider, model, missingPrice } = vision;
    const reservation = await ledger.reserve(
      { estimateUsd, missingPrice, provider, model, question, session },
      signal,
    );
    let reply: T;
    try {
      reply = await call(image);
    } catch (error) {
      const costUsd = error instanceof VisionError ? error.costUsd : null;
      await reservation.settle({ costUsd, error: asError(error).message, screenshot });
      throw error;
    }
    const spent = await reservation.settle({
      costUsd: reply.costUsd,
      answer: reply.text,
      screenshot,
    });
    return { ...reply, ...spent, screenshot };
  }
}

type ProviderReply = Pick<VisionAnswer, 'text' | 'costUsd'>;
