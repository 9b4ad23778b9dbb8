import { ThumbwrightError } from '@thumbwright/core';

export class VisionError extends ThumbwrightError {
  /** 0 when the call was surely not billed, and null when it may have been. */
  readonly costUsd: number | null;

  constructor(
    message: string,
    hint: string,
    costUsd: number | null,
    code: 'VISION_FAILED' | 'VISION_NOT_SET_UP' = 'VISION_FAILED',
  ) {
    super(code, message, hint);
    this.costUsd = costUsd;
  }
}

export function notSetUp(message: string, hint: string): VisionError {
  return new VisionError(message, hint, 0, 'VISION_NOT_SET_UP');
}
