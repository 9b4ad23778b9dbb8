import { asError } from '@thumbwright/core';
import type { Problem } from './protocol.ts';

const MAX_LENGTH = 400;
/** Bidi controls, which would reverse the page's own words. */
const BIDI_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** Text from a device or an agent, at a length that a page can show. */
export function plain(text: string): string {
  const kept = text.slice(0, MAX_LENGTH).replace(BIDI_CONTROLS, '\ufffd');
  return text.length > MAX_LENGTH ? `${kept}…` : kept;
}

export function problemOf(thrown: unknown): Problem {
  const { code, message, hint } = asError(thrown);
  return { code, message: plain(message), hint };
}
