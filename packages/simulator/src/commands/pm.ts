import { classOf, componentOf, type App } from '../apps/app.ts';
import { pathOf } from '../packages/packages.ts';
import { fail, lines, service, type Command } from '../shell/command.ts';
import { parseIntent, resolve } from './intent.ts';
import { INSTALL_COMMANDS } from './pm-install.ts';
import { MANAGE_COMMANDS } from './pm-manage.ts';
import { noAccessTo, userIn, userLines } from './users.ts';

const FEATURES = [
  'android.hardware.screen.landscape',
  'android.hardware.screen.portrait',
  'android.hardware.touchscreen',
  'android.software.activities_on_secondary_displays',
];

const TV_FEATURES = ['android.hardware.type.television', 'android.software.leanback'];

const list: Command = ([what, ...args], { phone, out, err }) => {
  if (what === 'users') {
    out(lines(userLines(phone)));
    return 0;
  }
  if (what === 'features') {
    const features = [...FEATURES, ...(phone.tv ? TV_FEATURES : [])];
    out(lines(features.sort().map((name) => `feature:${name}`)));
    return 0;
  }
  if (what !== 'packages') return fail(err, 255, `Error: unknown list type '${what}'`);
  const filter = args.find((arg, index) => !arg.startsWith('-') && args[index - 1] !== '--user');
  const user = userIn(args, phone);
  // From Android 13 the default is every user. Android 14 goes on past one that is closed.
  for (const closed of user === undefined && phone.api >= 33 ? phone.packages.closedUsers : []) {
    if (phone.api === 33) throw noAccessTo(closed);
    err(`Error: ${noAccessTo(closed).message}\n`);
  }
  // No package is ever disabled, so `-d` lists nothing.
  for (const one of args.includes('-d') ? [] : phone.packages.all) {
    if (!phone.packages.find(one.packageName, user)) continue;
    if (args.includes(one.system ? '-3' : '-s') || !one.packageName.includes(filter ?? ''))
      continue;
    const path = args.includes('-f') ? `${pathOf(one)}=` : '';
    const version = args.includes('--show-versioncode') ? ` versionCode:${one.versionCode}` : '';
    const uid = args.includes('-U') ? ` uid:${one.uid}` : '';
    out(`package:${path}${one.packageName}${version}${uid}\n`);
  }
  return 0;
};

function describe(app: App, args: string[]): string[] {
  const match = 'priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false';
  if (args.includes('--components')) return [componentOf(app)];
  if (args.includes('--brief')) return [match, componentOf(app)];
  return [
    match,
    'ActivityInfo:',
    `  name=${classOf(app)}`,
    `  packageName=${app.packageName}`,
    '  enabled=true exported=true directBootAware=false',
    `  resizeMode=RESIZE_MODE_${app.fixed ? 'UNRESIZEABLE' : 'RESIZEABLE'}`,
  ];
}

export const pm = service({
  ...INSTALL_COMMANDS,
  ...MANAGE_COMMANDS,
  list,
  path(args, { phone, out }) {
    const found = phone.packages.find(args.at(-1), userIn(args, phone) ?? 0);
    if (found) out(`package:${pathOf(found)}\n`);
    return found ? 0 : 1;
  },
  'resolve-activity'(args, { phone, out }) {
    const [app] = resolve(parseIntent(args), phone);
    out(lines(app ? describe(app, args) : ['No activity found']));
    return 0;
  },
  'query-activities'(args, { phone, out }) {
    const apps = resolve(parseIntent(args), phone);
    const entries = apps.flatMap((app, index) => [
      `  Activity #${index}:`,
      ...describe(app, args).map((line) => `    ${line}`),
    ]);
    if (apps.length === 0) out('No activities found\n');
    else if (args.includes('--components')) out(lines(apps.map(componentOf)));
    else out(lines([`${apps.length} activities found:`, ...entries]));
    return 0;
  },
});
