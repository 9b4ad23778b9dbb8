import type { Size } from '@thumbwright/core';

/** An encoded image, such as a PNG or a JPEG, and its size in pixels. */
export interface VisionImage extends Size {
  data: Uint8Array;
  mimeType: string;
}

export interface VisionRequest {
  image: VisionImage;
  prompt: string;
  /** The most that the model may write, its thinking included. */
  maxTokens: number;
  /** Fires on cancellation and when time is up. */
  signal: AbortSignal;
}

export interface Answer {
  text: string;
  /** The cost in dollars, or null when it is unknown. */
  costUsd: number | null;
}

/** Asks a model about an image. Throw a `VisionError` to say what a failure cost. */
export type VisionProvider = (request: VisionRequest) => Promise<Answer>;

/** The most that a request can cost, or null when that is unknown. */
export type Estimator = (request: {
  image: Size;
  prompt: string;
  maxTokens: number;
}) => number | null;

export interface VisionOptions {
  name?: string;
  model?: string;
  estimateUsd?: Estimator;
  /** Set when the model's price is unknown and its replies name no cost: the variables that would give it. */
  missingPrice?: string;
  /** Rejects when the provider cannot be used. Runs before each question. */
  check?: () => Promise<void>;
  /** The default is 1,024. */
  maxTokens?: number;
  /** The deadline of a whole question, retries included. The default is 35 s. */
  timeoutMs?: number;
}

export type Env = Readonly<Record<string, string | undefined>>;

/** Reads one provider's variables. Throws VISION_NOT_SET_UP when they do not suffice. */
export type ProviderFactory = (
  env: Env,
  fetcher: typeof fetch,
) => VisionOptions & { provider: VisionProvider };
