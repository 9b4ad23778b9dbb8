import { componentOf } from '../../apps/app.ts';
import { demo } from '../../apps/demo/index.ts';
import { isPrivileged, isRuntime, pathOf, type Package } from '../../packages/packages.ts';
import type { Phone } from '../../system/phone.ts';
import { DEMO_SCHEME } from '../links.ts';

const SCHEMES = [
  'Activity Resolver Table:',
  '  Schemes:',
  `      ${DEMO_SCHEME}:`,
  `        5d1f2ab ${componentOf(demo)} filter 91c7e40`,
  '',
];

/** The time of the packages that came with the system image. */
const IMAGE_TIME = Date.UTC(2009, 0, 1);

const firstInstallTime = (at = IMAGE_TIME): string =>
  `firstInstallTime=${new Date(at).toISOString().slice(0, 19).replace('T', ' ')}`;

function userLines({ users, permissions }: Package, id: number, { api, faults }: Phone): string[] {
  const user = users.find((one) => one.id === id);
  const flags = faults.permissionsFixed ? 'POLICY_FIXED' : 'USER_SENSITIVE_WHEN_GRANTED';
  const runtime = permissions.filter(isRuntime).map((name) => {
    return `        ${name}: granted=${user?.granted.includes(name) ?? false}, flags=[ ${flags}]`;
  });
  // Each install makes the user's data folder anew.
  const inode = user ? 4096 + (Math.floor((user.installedAt ?? 0) / 1000) % 1e6) : 0;
  return [
    `    User ${id}: ceDataInode=${inode} installed=${user !== undefined} hidden=false suspended=false stopped=false notLaunched=false enabled=0`,
    ...(api >= 33 ? [`      ${firstInstallTime(user ? user.installedAt : 0)}`] : []),
    '      runtime permissions:',
    ...runtime,
  ];
}

export function packageDump(phone: Phone, [name]: string[]): string[] {
  const kept = phone.packages.kept.get(name ?? '');
  const found = phone.packages.find(name) ?? kept;
  if (!found) return [`Unable to find package: ${name}`];
  const { uid, system, debuggable, versionCode, minSdk, permissions } = found;
  return [
    ...(name === demo.packageName ? SCHEMES : []),
    'Packages:',
    `  Package [${name}] (7be10c4):`,
    `    ${phone.api >= 34 ? 'appId' : 'userId'}=${uid}`,
    ...(kept ? ['    pkg=null'] : []),
    `    codePath=${pathOf(found).replace('/base.apk', '')}`,
    '    primaryCpuAbi=null',
    `    versionCode=${versionCode} minSdk=${minSdk} targetSdk=${phone.api}`,
    `    versionName=${found.versionName}`,
    `    splits=[${['base', ...found.splits].join(', ')}]`,
    `    flags=[ ${system ? 'SYSTEM ' : ''}${debuggable ? 'DEBUGGABLE ' : ''}HAS_CODE ALLOW_CLEAR_USER_DATA ]`,
    ...(phone.api < 33 ? [`    ${firstInstallTime(found.installedAt)}`] : []),
    '    requested permissions:',
    ...permissions.map((one) => `      ${one}`),
    '    install permissions:',
    ...permissions.flatMap((one) =>
      isRuntime(one) || isPrivileged(one) ? [] : `      ${one}: granted=true`,
    ),
    ...phone.packages.users.flatMap((id) => userLines(found, id, phone)),
  ];
}
