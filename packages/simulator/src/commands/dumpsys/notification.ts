import type { Phone } from '../../system/phone.ts';

const FIRST_POSTED_AT = 1_700_000_000_000;

export function notificationDump({ notifications, api }: Phone, args: string[]): string[] {
  const show = (value: string | undefined): string => {
    if (value === undefined) return 'null';
    return args.includes('--noredact') ? `String (${value})` : `String [length=${value.length}]`;
  };
  const records = notifications.flatMap(
    ({ app, title, text, user = 0, ongoing, actions = [] }, id) => {
      const key = `${user}|${app}|${id}|null|10201`;
      const flags = api >= 35 ? (ongoing ? 'ONGOING_EVENT' : '0') : ongoing ? '0x2' : '0x0';
      const buttons = actions.map((label, at) => `                [${at}] "${label}" -> null`);
      return [
        `    NotificationRecord(0x0a1b2c3d: pkg=${app} user=UserHandle{${user}} id=${id} tag=null importance=3 key=${key}: Notification(channel=general shortcut=null flags=${flags} vis=PRIVATE))`,
        `      flags=${flags}`,
        `      key=${key}`,
        '      notification=',
        ...(buttons.length > 0 ? ['            actions={', ...buttons, '              }'] : []),
        '            extras={',
        `                android.title=${show(title)}`,
        `                android.text=${show(text)}`,
        '            }',
        '      publicNotification=',
        '            None',
        `      mUpdateTimeMs=${FIRST_POSTED_AT + 1000 * id}`,
      ];
    },
  );
  return [
    'Current Notification Manager state:',
    ...(records.length > 0 ? ['  Notification List:', ...records, '  '] : []),
    '  mNotificationPulseEnabled=true',
  ];
}
