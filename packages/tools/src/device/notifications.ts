import { readNotifications, type Notification } from '@thumbwright/android/device';
import { quote } from '@thumbwright/core';
import { deviceTool, whole } from '@thumbwright/runtime';
import { exactPackage, forUser } from '../apps/shared.ts';
import { adbOf, listed, namedApps } from '../shared.ts';

export const getNotifications = deviceTool({
  name: 'get_notifications',
  description: 'List the notifications that are showing, newest first.',
  effect: 'read',
  args: { app: exactPackage.optional(), limit: whole(1, 50).optional().describe('Default 20') },
  apps: namedApps,
  async run({ app, limit = 20 }, context) {
    const found = (await readNotifications(await adbOf(context), context.signal))
      // Android adds an empty summary of its own when an app has posted several.
      .filter((one) => one.app === (app ?? one.app) && !(one.summary && !one.title && !one.text))
      .sort((a, b) => (b.postedAt ?? 0) - (a.postedAt ?? 0));
    const notifications = found.slice(0, limit);
    const count = `${found.length || 'no'} ${found.length === 1 ? 'notification' : 'notifications'}`;
    const cut = found.length > limit ? `; the newest ${limit} follow (use app or limit)` : '';
    return {
      lines: [`${count}${app ? ` from ${app}` : ''}${cut}`, ...notifications.map(lineOf)],
      data: { matched: found.length, notifications },
    };
  },
});

function lineOf({ app, user, title, text, redacted, ongoing, actions }: Notification): string {
  const words = listed([title && quote(title, 100), text && quote(text, 300)], ': ');
  const buttons = actions.slice(0, 5).map((label) => quote(label, 40));
  return listed([
    `${app}${forUser(Math.max(user, 0))} ${words || (redacted ? '(text withheld)' : '(no text)')}`,
    ongoing && 'ongoing',
    buttons.length > 0 && `actions ${buttons.join(' ')}`,
  ]);
}
