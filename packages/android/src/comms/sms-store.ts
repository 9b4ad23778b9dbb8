import type { AdbDevice } from '@thumbwright/adb';
import { runReadOnly } from '../commands.ts';

export interface StoredSms {
  id: string;
  state: 'sent' | 'failed' | 'waiting';
  body: string;
}

/** Telephony.TextBasedSmsColumns. The other types are received messages and drafts. */
const STATES: Record<string, StoredSms['state']> = {
  2: 'sent',
  4: 'waiting',
  5: 'failed',
  6: 'waiting',
};

/**
 * The outgoing messages since a time, or none if the shell user may not read them. Stock Android
 * shows the shell only sent and received rows, so `waiting` and `failed` never appear there.
 * SmsProvider.query: https://github.com/aosp-mirror/platform_packages_providers_telephonyprovider/blob/bca387f/src/com/android/providers/telephony/SmsProvider.java#L148
 */
export async function readOutgoing(
  device: AdbDevice,
  sinceMs: number,
  signal: AbortSignal,
): Promise<StoredSms[]> {
  const query = ['--projection', '_id:type:body', '--where', `date>=${sinceMs}`];
  const argv = ['content', 'query', '--uri', 'content://sms', ...query];
  const { stdout } = await runReadOnly(device, argv, { signal });
  return stdout
    .toString()
    .split(/^Row: \d+ /m)
    .flatMap((row) => {
      const [, id = '', type = '', body = ''] =
        /^_id=(\d+), type=(\d+), body=(.*)$/s.exec(row) ?? [];
      const state = STATES[type];
      return state ? [{ id, state, body }] : [];
    });
}
