import { hasCode, sameRect, type Frame, type Rect } from '@thumbwright/core';
import { windowKey, type Device, type Glance, type Screen } from '@thumbwright/device';
import { secretAreasOn, type KnownSecrets } from './secret-areas.ts';

/** A frame with the areas to paint over, or why no picture may be kept. */
export type MaskedFrame = { frame: Frame; hidden: Rect[] } | { withheld: string };

const SECURE = { withheld: 'the app forbids screenshots' };
const UNREAD = { withheld: 'the screen could not be checked for secrets' };

/**
 * Takes a frame between two readings, and keeps it only if both put the secrets in the same places.
 * `read` is the reading that the call has just made, if it made one.
 */
export async function takeMaskedFrame(
  device: Device,
  { display, read }: { display: number; read?: Screen },
  secrets: KnownSecrets,
  signal: AbortSignal,
): Promise<MaskedFrame> {
  const before = read ?? (await device.glance({ display, signal }));
  if (!before) return UNREAD;
  if (before.window.secure) return SECURE;
  const frame = await device.driver.frame(before.display, signal, 'steady').catch((error) => {
    if (hasCode(error, 'SECURE_SCREEN')) return undefined;
    throw error;
  });
  if (!frame) return SECURE;
  const elements = before.elements.filter(({ source }) => source === 'tree');
  const earlier = secretAreasOn({ ...before, elements }, secrets);
  // With no secret so far and no field to type one into, a second reading would only cost time.
  if (!secrets.any && earlier.length === 0) return { frame, hidden: [] };

  const after = await device.glance({ display, signal });
  if (!after) return UNREAD;
  if (after.window.secure) return SECURE;
  const hidden = secretAreasOn(after, secrets);
  const still =
    windowKey(before) === windowKey(after) &&
    frame.width === after.display.width &&
    earlier.every((area) => hidden.some((other) => sameRect(area, other))) &&
    hidden.every((area) => earlier.some((other) => sameRect(area, other)));
  if (!still) return { withheld: 'the screen changed meanwhile, and may show a secret' };
  if (hasUnlocatedSecret(after, secrets)) return UNREAD;
  return { frame, hidden };
}

function hasUnlocatedSecret({ window, toast, complete }: Glance, secrets: KnownSecrets): boolean {
  const lostKeyboard = window.keyboard && !window.covers.some(({ kind }) => kind === 'keyboard');
  return lostKeyboard || (secrets.any && !complete) || secrets.within(toast);
}
