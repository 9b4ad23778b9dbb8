import { parseJson } from '@thumbwright/core';
import type { RawData } from 'ws';
import * as z from 'zod';
import type { ClientMessage } from './protocol.ts';

export const MAX_TEXT = 10_000;

const whole = z
  .int()
  .min(0)
  .max(2 ** 31);
const name = z.string().min(1).max(300);
const place = { device: name, display: whole };
const point = { ...place, x: whole, y: whole };

const COMMAND = z.discriminatedUnion('type', [
  z.object({ type: z.literal('tap'), ...point }),
  z.object({
    type: z.literal('touch'),
    action: z.enum(['down', 'move', 'up', 'cancel']),
    ...point,
  }),
  z.object({ type: z.literal('key'), key: name, ...place }),
  // The tools judge lengths and addresses, so that a person's slip gets an answer.
  z.object({ type: z.literal('text'), text: z.string(), ...place }),
  z.object({ type: z.literal('read'), ...place }),
  z.object({ type: z.enum(['take', 'give']), device: name }),
  z.object({ type: z.literal('answer'), approval: name, approve: z.boolean() }),
  z.object({ type: z.literal('connect'), address: z.string(), code: z.string().optional() }),
]);

const MESSAGE = z.discriminatedUnion('type', [
  z.object({ type: z.literal('watch'), view: whole, fps: z.number().min(1).max(30), ...place }),
  z.object({ type: z.literal('unwatch') }),
  z.object({ type: z.literal('drawn'), view: whole }),
  z.object({ type: z.literal('command'), id: whole, at: z.number(), command: COMMAND }),
]);

/** Undefined for anything that our page would not send. */
export function readMessage(data: RawData): ClientMessage | undefined {
  return Buffer.isBuffer(data) ? MESSAGE.safeParse(parseJson(data.toString())).data : undefined;
}
