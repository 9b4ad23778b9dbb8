import { classOf, componentOf, type App } from '../apps/app.ts';
import { APPS } from '../apps/index.ts';
import { lines, service, type Command } from '../shell/command.ts';
import { KEYBOARD_APP, SYSTEM_UI } from '../system/window.ts';
import { parseIntent, resolve } from './intent.ts';

type Package = Pick<App, 'packageName' | 'uid' | 'system'>;

const PACKAGES: Package[] = [
  { packageName: 'android', uid: 1000, system: true },
  { packageName: 'com.android.shell', uid: 2000, system: true },
  { ...SYSTEM_UI, system: true },
  { ...KEYBOARD_APP, system: true },
  ...APPS,
];

const FEATURES = [
  'android.hardware.screen.landscape',
  'android.hardware.screen.portrait',
  'android.hardware.touchscreen',
  'android.software.activities_on_secondary_displays',
];

function pathOf({ packageName, system }: Package): string {
  return system
    ? `/system/app/${packageName}/base.apk`
    : `/data/app/~~c2ltdWxhdG9y==/${packageName}-YXBr==/base.apk`;
}

const list: Command = ([what, ...args], { out, err }) => {
  if (what === 'features') {
    out(lines(FEATURES.map((name) => `feature:${name}`)));
    return 0;
  }
  if (what !== 'packages') {
    err(`Error: unknown list type '${what}'\n`);
    return 255;
  }
  const filter = args.find((arg, index) => !arg.startsWith('-') && args[index - 1] !== '--user');
  for (const one of PACKAGES) {
    if (args.includes(one.system ? '-3' : '-s') || !one.packageName.includes(filter ?? ''))
      continue;
    const path = args.includes('-f') ? `${pathOf(one)}=` : '';
    out(`package:${path}${one.packageName}${args.includes('-U') ? ` uid:${one.uid}` : ''}\n`);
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
  list,
  path(args, { out }) {
    const found = PACKAGES.find(({ packageName }) => packageName === args.at(-1));
    if (found) out(`package:${pathOf(found)}\n`);
    return found ? 0 : 1;
  },
  'resolve-activity'(args, { out }) {
    const [app] = resolve(parseIntent(args));
    out(lines(app ? describe(app, args) : ['No activity found']));
    return 0;
  },
  'query-activities'(args, { out }) {
    const apps = resolve(parseIntent(args));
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
