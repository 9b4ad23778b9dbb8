import type { Android } from '@thumbwright/android';
import { hasCode, throwIfAborted, ThumbwrightError, withDeadline } from '@thumbwright/core';
import { timeoutMs, whole, type ArgsOf, type Context } from '@thumbwright/runtime';
import * as z from 'zod';

const QUEUE_MS = 30_000;
/** The whole queue waits for each answer. */
const PROBE_MS = 3000;

export const LEASE_ARGS = {
  device: z.string().min(1).optional().describe('Default: any free one that fits'),
  model: z.string().min(1).optional().describe('Part of the model name'),
  min_api: whole(1, 1000).optional(),
  max_api: whole(1, 1000).optional(),
  timeout_ms: timeoutMs.describe('How long to queue. Default 30000'),
};
type Wanted = ArgsOf<typeof LEASE_ARGS>;

/** Leases a device that fits, in its turn. It fails at once if no attached device could ever do. */
export async function lease(wanted: Wanted, context: Context): Promise<string> {
  const { signal, session } = context;
  const { leased } = session;
  const allowed = session.options.devices;
  const android = await context.android();
  const named = wanted.device && (await android.select(wanted.device, signal, allowed));
  const pick = async (ready: string[]): Promise<string[]> => {
    const ids = ready.filter((id) => (named ?? id) === id && (allowed?.includes(id) ?? true));
    const fitting = await Promise.all(ids.map((id) => fits(android, id, wanted)));
    return ids.filter((_, at) => fitting[at]);
  };

  const ready = (await android.list(signal)).filter(({ state }) => state === 'device');
  const candidates = await pick(ready.map(({ id }) => id));
  if (candidates.length === 0) {
    const cause = 'no device that is ready fits what was asked for';
    throw new ThumbwrightError('NO_DEVICE', cause, 'See list_devices, and ask for less.');
  }
  const claim = async (id: string): Promise<string> => {
    (await leased.admit(id, true, signal)).permit.done();
    return id;
  };
  const own = candidates.find((id) => leased.holds(id));
  if (own !== undefined) return claim(own);

  const { timeout_ms: queueMs = QUEUE_MS } = wanted;
  const given = await withDeadline({ what: 'the queue', timeoutMs: queueMs, signal }, (waiting) =>
    leased.leases.wait(leased, pick, waiting),
  ).catch(() => throwIfAborted(signal));
  if (given) return claim(given);

  // One last try at each, which also finds out who has it.
  const refusals: string[] = [];
  for (const id of candidates) {
    try {
      return await claim(id);
    } catch (error) {
      if (!hasCode(error, 'DEVICE_BUSY', 'DEVICE_TAKEN_OVER')) throw error;
      refusals.push(error.message);
    }
  }
  const [first, ...details] = refusals;
  const hint = 'Call again with a longer timeout_ms, or ask for another device.';
  throw new ThumbwrightError('DEVICE_BUSY', `after ${queueMs} ms in the queue, ${first}`, hint, {
    details,
  });
}

async function fits(android: Android, id: string, wanted: Wanted): Promise<boolean> {
  const { model, min_api: least, max_api: most } = wanted;
  if ((model ?? least ?? most) === undefined) return true;
  const plain = (text = ''): string => text.toLowerCase().replaceAll('_', ' ');
  const found = await withDeadline({ what: id, timeoutMs: PROBE_MS }, (signal) =>
    android.driver(id).describe(signal),
  ).catch(() => undefined);
  if (!found) return false;
  const inRange = found.api >= (least ?? 0) && found.api <= (most ?? Infinity);
  return inRange && plain(found.model).includes(plain(model));
}
