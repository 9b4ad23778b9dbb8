import type { Size } from '@thumbwright/core';
import { notSetUp } from './errors.ts';
import type { Env, Estimator } from './types.ts';
import { numberFrom } from './variables.ts';

/** Dollars for a million tokens. */
export interface Prices {
  input: number;
  output: number;
}

/** Roles, image markers and the like, which a chat template adds to the prompt. */
const TEMPLATE_TOKENS = 100;

const FREE: Prices = { input: 0, output: 0 };
/** Loopback hosts as `URL` writes them, whatever form they were given in. */
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * `<prefix>_PRICE_PER_1M_INPUT` and `_OUTPUT`, each falling back on the model's listed price. A model
 * with neither is free if its server is on this machine. Otherwise `missingPrice` names the variables.
 */
export function pricingFrom(
  env: Env,
  prefix: string,
  server: URL,
  listed?: Prices,
): { prices?: Prices; missingPrice?: string } {
  const input = numberFrom(env, `${prefix}_PRICE_PER_1M_INPUT`) ?? listed?.input;
  const output = numberFrom(env, `${prefix}_PRICE_PER_1M_OUTPUT`) ?? listed?.output;
  if (input !== undefined && output !== undefined) return { prices: { input, output } };
  const variables = `${prefix}_PRICE_PER_1M_INPUT and ${prefix}_PRICE_PER_1M_OUTPUT`;
  if (input !== undefined || output !== undefined) {
    throw notSetUp(`only one of ${variables} is set`, 'Set both, or neither.');
  }
  return LOOPBACK.test(server.hostname) ? { prices: FREE } : { missingPrice: variables };
}

/** A call's cost in dollars. Null unless the prices and both counts are known. */
export function costOf(
  prices: Prices | undefined,
  inputTokens: number | undefined,
  outputTokens: number | undefined,
): number | null {
  if (!prices) return null;
  if (prices.input === 0 && prices.output === 0) return 0;
  // Every request has input, so a count of zero comes from a server that does not count.
  if (!inputTokens || outputTokens === undefined) return null;
  return (inputTokens * prices.input + outputTokens * prices.output) / 1e6;
}

/** `imageTokens` is the most that the provider charges for an image of a size. */
export function estimator(
  prices: Prices | undefined,
  imageTokens: (size: Size) => number,
): Estimator {
  return ({ image, prompt, maxTokens }) => {
    // No token is shorter than a byte.
    const textTokens = Buffer.byteLength(prompt) + TEMPLATE_TOKENS;
    return costOf(prices, Math.ceil(imageTokens(image)) + textTokens, maxTokens);
  };
}

/** How many squares of a side cover the image. */
export function patches({ width, height }: Size, side: number): number {
  return Math.ceil(width / side) * Math.ceil(height / side);
}
