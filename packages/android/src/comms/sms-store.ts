import type { AdbDevice } from '@thumbwright/adb';
import { read } from '../commands.ts';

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

/** The outgoing messages since a time. None, too, where the shell user may not read them. */
export async function readOutgoing(
  device: AdbDevice,
  sinceMs: number,
  signal: AbortSignal,
): Promise<StoredSms[]> {
  const query = ['--projection', '_id:type:body', '--where', `date>=${sinceMs}`];
  const argv = ['content', 'query', '--uri', 'content://sms', ...query];
  const { stdout } = await read(device, argv, { signal });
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
