import { quote, ThumbwrightError } from '@thumbwright/core';
import type { Call } from './types.ts';

/** Refuses a call that the cap could not count, while no limit on calls is set. */
export class UnknownPriceError extends ThumbwrightError {
  constructor({
    provider,
    model,
    missingPrice,
  }: Pick<Call, 'provider' | 'model' | 'missingPrice'>) {
    const price = missingPrice === undefined ? '' : `${missingPrice} (0 if it is free), or `;
    super(
      'SPEND_CAP',
      `the price of ${quote(model ?? provider, 80)} is unknown, so the spend cap cannot count its calls`,
      `Ask the user to set ${price}VISION_MAX_CALLS, and restart.`,
    );
  }
}
