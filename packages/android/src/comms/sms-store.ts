import type { AdbDevice } from '@thumbwright/adb';
import { runReadOnly } from '../commands.ts';

export interface StoredSms {
  id: string;
  body: string;
}

/** Telephony.TextBasedSmsColumns.MESSAGE_TYPE_SENT. */
const SENT = '2';

/**
 * The messages that were sent since a time, or none if the shell user may not read them. Android
 * shows the shell only sent and received rows, so one that waits or has failed is simply absent.
 * SmsProvider.query: https://github.com/aosp-mirror/platform_packages_providers_telephonyprovider/blob/bca387f/src/com/android/providers/telephony/SmsProvider.java#L148
 */
export async function readSent(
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
      return type === SENT ? [{ id, body }] : [];
    });
}
