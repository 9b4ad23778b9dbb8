import type { AdbDevice } from '@thumbwright/adb';
import { decodeText } from '@thumbwright/core';
import { runReadOnly, unreadable } from '../commands.ts';

export interface Notification {
  key: string;
  app: string;
  /** -1 for one that every user sees. */
  user: number;
  channel?: string;
  /** From 1 (silent and small) to 4 (pops up). */
  importance: number;
  ongoing: boolean;
  /** Whether it is the summary of a group of notifications. */
  summary: boolean;
  /** Milliseconds since 1970, on the device's clock. */
  postedAt?: number;
  title?: string;
  text?: string;
  /** The device gave the length of the text in place of the text. */
  redacted: boolean;
  actions: string[];
}

/** One record's own lines, and the values of its extras. */
interface Block {
  lines: string[];
  extras?: Map<string, string>;
}

// What follows the list repeats some of its records, and holds others that are not showing.
// NotificationManagerService.dumpImpl: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/notification/NotificationManagerService.java;l=7539
const END_OF_LIST =
  /^ {1,2}(Lights List:|Enqueued Notification List:|Snoozed notifications|mNotificationPulseEnabled=|mArchive=|Notification Preferences:)/;

export async function readNotifications(
  device: AdbDevice,
  signal?: AbortSignal,
): Promise<Notification[]> {
  const argv = ['dumpsys', 'notification', '--noredact'];
  const { stdout, stderr } = await runReadOnly(device, argv, { signal });
  const notifications = parseNotifications(stdout);
  if (notifications) return notifications;
  throw unreadable('notifications', stderr.toString() + stdout.toString());
}

/** Reads `dumpsys notification`. Undefined when the text is something else. */
export function parseNotifications(dump: string | Uint8Array): Notification[] | undefined {
  const text = decodeText(dump);
  if (!/^Current Notification Manager state/m.test(text)) return undefined;
  return blocksOf(text.split(/\r?\n/)).flatMap((block) => parseRecord(block) ?? []);
}

/** Android prints an app's text as it is, line breaks too, so nothing in the extras ends a record. */
function blocksOf(lines: string[]): Block[] {
  // NotificationRecord.dumpNotification: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/notification/NotificationRecord.java;l=642
  const blocks: Block[] = [];
  let open: { indent: string; extras: Map<string, string>; key: string } | undefined;
  for (const line of lines) {
    const block = blocks.at(-1);
    if (open) {
      const [, indent, key = '', value = ''] = /^( *)([^\s=]+)=(.*)/s.exec(line) ?? [];
      if (line === `${open.indent}}`) open = undefined;
      else if (indent === `${open.indent}    `) open.extras.set((open.key = key), value);
      else open.extras.set(open.key, `${open.extras.get(open.key)}\n${line}`);
    } else if (END_OF_LIST.test(line)) break;
    else if (line.startsWith('    NotificationRecord(')) blocks.push({ lines: [line] });
    else if (block && /^ +extras=\{$/.test(line)) {
      open = { indent: line.replace(/\S+/, ''), extras: new Map(), key: '' };
      // A second set belongs to the version for the lock screen.
      block.extras ??= open.extras;
    } else block?.lines.push(line);
  }
  return blocks;
}

function parseRecord({ lines, extras }: Block): Notification | undefined {
  const [head = '', ...rest] = lines;
  const [, app, user, importance] =
    /pkg=([\w.]+) user=UserHandle\{(-?\d+)\}.*? importance=(-?\d+)/.exec(head) ?? [];
  if (!app) return undefined;
  const body = rest.join('\n');
  const field = (name: string): string | undefined =>
    new RegExp(`^ +${name}=(.*)`, 'm').exec(body)?.[1];
  // Flags are a number up to Android 14, and names from then on.
  // NotificationRecord.dump: https://cs.android.com/android/platform/superproject/+/android-15.0.0_r36:frameworks/base/services/core/java/com/android/server/notification/NotificationRecord.java;l=524
  const flags = field('flags') ?? '';
  const has = (name: string, bit: number): boolean =>
    flags.startsWith('0x') ? (Number(flags) & bit) !== 0 : flags.split('|').includes(name);
  const extra = (name: string): string | undefined =>
    /^\w*(?:String|Builder|Sequence) \((.+)\)$/s.exec(extras?.get(`android.${name}`) ?? '')?.[1];
  const [own = ''] = body.split(/^ +publicNotification=/m);
  return {
    key: field('key') ?? '',
    app,
    user: Number(user),
    channel: /: Notification\(channel=(.*?) (?:shortcut|pri)=/.exec(head)?.[1],
    importance: Number(importance),
    ongoing: has('ONGOING_EVENT', 0x2),
    summary: has('GROUP_SUMMARY', 0x200),
    postedAt: Number(field('mUpdateTimeMs')) || undefined,
    title: extra('title'),
    text: extra('bigText') ?? extra('text'),
    redacted: ['title', 'text'].some((name) =>
      /^\w+ \[length=\d+\]/.test(extras?.get(`android.${name}`) ?? ''),
    ),
    actions: Array.from(own.matchAll(/^ +\[\d+\] "(.*)" -> /gm), ([, label = '']) => label),
  };
}
