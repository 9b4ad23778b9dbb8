import { messageOf, quote, withScope, type Rect, type Size } from '@thumbwright/core';
import { boxFormatFor, boxPrompt, parseBox } from './box.ts';
import { VisionError } from './errors.ts';
import type { Answer, VisionImage, VisionOptions, VisionProvider } from './types.ts';

const SHORT_ANSWER =
  'Answer as briefly as you can: a word, a number or a short phrase. Do not explain.';
/** The default is enough for a model that thinks before it gives a one-word answer. */
const DEFAULT_MAX_TOKENS = 1024;
const DEFAULT_TIMEOUT_MS = 35_000;
const MAX_ANSWER_LENGTH = 2000;

export interface Located extends Answer {
  /** The box, in pixels of the image. Absent when the model says that the thing is not there. */
  bounds?: Rect;
}

/** Questions about an image. Every failure is a `VisionError`, which says what it cost. */
export class Vision {
  readonly name: string;
  readonly model: string | undefined;
  /** The variables that would set an unknown price. Pass it to the ledger with each call. */
  readonly missingPrice: string | undefined;
  readonly #provider: VisionProvider;
  readonly #options: VisionOptions;
  readonly #maxTokens: number;

  constructor(provider: VisionProvider, options: VisionOptions = {}) {
    this.name = options.name ?? 'custom';
    this.model = options.model;
    this.missingPrice = options.missingPrice;
    this.#provider = provider;
    this.#options = options;
    this.#maxTokens = options.maxTokens ?? DEFAULT_MAX_TOKENS;
  }

  /** Rejects with VISION_NOT_SET_UP if a key, a model or a module is missing. Sends nothing. */
  async check(): Promise<void> {
    await this.#options.check?.();
  }

  /** The most that `ask` or `locate` can cost with this text, or null when that is unknown. */
  estimateUsd(image: Size, question: string): number | null {
    // The prompt for a box is the longer of the two.
    const prompt = boxPrompt(question, boxFormatFor(this.model, image));
    return this.#options.estimateUsd?.({ image, prompt, maxTokens: this.#maxTokens }) ?? null;
  }

  ask(image: VisionImage, question: string, signal?: AbortSignal): Promise<Answer> {
    return this.#send(image, `${question}\n\n${SHORT_ANSWER}`, signal);
  }

  async locate(image: VisionImage, description: string, signal?: AbortSignal): Promise<Located> {
    const form = boxFormatFor(this.model, image);
    const answer = await this.#send(image, boxPrompt(description, form), signal);
    // A cut may fall inside a number, or before a second box.
    if (answer.text.endsWith('…')) {
      const cause = `the model's answer was cut short: ${quote(answer.text, 200)}`;
      throw new VisionError(cause, 'Raise VISION_MAX_TOKENS.', answer.costUsd);
    }
    const box = parseBox(answer.text, form, image);
    if (!('problem' in box)) return { ...box, ...answer };
    throw new VisionError(
      `the model's answer ${box.problem}: ${quote(answer.text, 200)}`,
      'Describe one thing more exactly, or use a model that can locate objects.',
      answer.costUsd,
    );
  }

  async #send(image: VisionImage, prompt: string, cancel?: AbortSignal): Promise<Answer> {
    const timeoutMs = this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    let sent = false;
    let timedOut = false;
    let timer: NodeJS.Timeout | undefined;
    try {
      return await withScope([cancel], async (signal, abort) => {
        timer = setTimeout(() => {
          timedOut = true;
          abort();
        }, timeoutMs);
        await untilAborted(this.check(), signal);
        signal.throwIfAborted();
        sent = true;
        const request = { image, prompt, maxTokens: this.#maxTokens, signal };
        return validateAnswer(await untilAborted(this.#provider(request), signal));
      });
    } catch (error) {
      if (error instanceof VisionError) throw error;
      const costUsd = sent ? costIn(error) : 0;
      if (timedOut) {
        const cause = `${this.name} gave no answer in ${timeoutMs} ms`;
        throw new VisionError(cause, 'Ask again, or use a faster model.', costUsd);
      }
      if (cancel?.aborted) {
        throw new VisionError('the question was cancelled', 'Ask again if need be.', costUsd);
      }
      const cause = `${this.name} failed: ${quote(messageOf(error), 300)}`;
      throw new VisionError(cause, 'Check the provider, then ask again.', costUsd);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Gives up on work that ignores the signal, one tick late so that work which heeds it can report. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const aborted = new Promise<never>((_resolve, reject) => {
    const stop = (): void => void setImmediate(reject, new Error('aborted'));
    if (signal.aborted) stop();
    else signal.addEventListener('abort', stop, { once: true });
  });
  return Promise.race([work, aborted]);
}

/** A custom provider is plain JavaScript, and may return anything. */
function validateAnswer(reply: Partial<Answer> | undefined): Answer {
  const costUsd = costIn(reply);
  const text = typeof reply?.text === 'string' ? reply.text.trim() : '';
  if (!text) {
    const hint = 'Ask again, and check that the provider returns { text, costUsd }.';
    throw new VisionError('the provider gave no answer', hint, costUsd);
  }
  const tooLong = text.length > MAX_ANSWER_LENGTH;
  return { text: tooLong ? `${text.slice(0, MAX_ANSWER_LENGTH)}…` : text, costUsd };
}

function costIn(value: unknown): number | null {
  const cost = (value as { costUsd?: unknown } | undefined)?.costUsd;
  return typeof cost === 'number' && Number.isFinite(cost) && cost >= 0 ? cost : null;
}
