import type { AdbDevice } from '@thumbwright/adb';
import { ThumbwrightError } from '@thumbwright/core';
import type { ScrcpySession } from '@thumbwright/scrcpy';
import { isLocked } from '../screen.ts';

/** From this level SystemUI shows each new clip for 6 s, and scrcpy cannot ask it not to. */
const PREVIEW_API = 33;

interface Paste {
  device: AdbDevice;
  session: ScrcpySession;
  api: number;
  /** The text must not show on the screen. */
  secret: boolean;
}

/** Refuses a paste through scrcpy that would lose the user's clip, or show it or a secret. */
export async function checkPaste(
  { device, session, api, secret }: Paste,
  signal?: AbortSignal,
): Promise<void> {
  if (await isLocked(device, signal)) {
    const harm = 'the clipboard of a locked device cannot be read, and so not put back';
    throw refusal(harm, 'Unlock the device, then retry.');
  }
  if (api < PREVIEW_API) return;
  const agent = 'Use the on-device agent (--backend auto; see doctor)';
  if (secret) throw refusal('Android would show the password on the screen', `${agent}.`);
  if (await session.getClipboard(signal)) {
    const harm = "Android would show the clipboard's own text on the screen as it is put back";
    throw refusal(harm, `${agent}, or empty the clipboard.`);
  }
}

function refusal(harm: string, hint: string): ThumbwrightError {
  const cause = `scrcpy has to paste this text, and ${harm}`;
  return new ThumbwrightError('UNTYPEABLE_TEXT', cause, hint, { delivery: 'not_sent' });
}
