import { decodeText } from '@thumbwright/core';
import { outline, under, valueIn, type Entry } from '../outline.ts';

export interface Permission {
  name: string;
  granted: boolean;
  /** The system or a device policy has set it, so that it cannot be changed. */
  fixed: boolean;
}

export interface AppUser {
  id: number;
  installed: boolean;
  enabled: boolean;
  /** Force-stopped or never opened. Such an app gets no broadcasts. */
  stopped: boolean;
  /** Those that a person grants. Before Android 10, only the granted ones are listed. */
  permissions: Permission[];
}

export interface AppDetails {
  app: string;
  versionName?: string;
  versionCode?: number;
  minSdk?: number;
  targetSdk?: number;
  /** Such as DEBUGGABLE, SYSTEM and UPDATED_SYSTEM_APP. */
  flags: string[];
  splits: string[];
  abi?: string;
  installer?: string;
  /** In the device's time zone. */
  updated?: string;
  requested: string[];
  /** Granted at install, for good. */
  installPermissions: string[];
  users: AppUser[];
  /** The URL schemes that its activities take. */
  schemes: string[];
}

/** Reads `dumpsys package <app>`. Undefined when the dump does not describe that app. */
export function parsePackageDump(dump: string | Uint8Array, app: string): AppDetails | undefined {
  const sections = outline(decodeText(dump));
  // An updated system app appears again, with its old version, under "Hidden system packages".
  const block = under(under(sections, 'Packages:'), `Package [${app}]`);
  // An app that was uninstalled with its data kept stays listed, even as installed, with no code.
  if (block.length === 0 || block.some(({ text }) => text === 'pkg=null')) return undefined;
  const field = (name: string): string | undefined => {
    const value = valueIn(block, new RegExp(`^${name}=(.*)`));
    return value === 'null' ? undefined : value;
  };
  const version = (name: string): number | undefined => {
    const value = valueIn(block, new RegExp(`^(?=versionCode=).*\\b${name}=(\\d+)`));
    return value === undefined ? undefined : Number(value);
  };
  // Apps that share a user id also share their permissions, which are listed there instead.
  const shared = under(under(sections, 'Shared users:'), 'SharedUser [');
  return {
    app,
    versionName: field('versionName'),
    versionCode: version('versionCode'),
    minSdk: version('minSdk'),
    targetSdk: version('targetSdk'),
    flags: (field('flags') ?? field('pkgFlags'))?.match(/\w+/g) ?? [],
    splits: field('splits')?.match(/[\w.-]+/g) ?? [],
    abi: field('primaryCpuAbi'),
    installer: field('installerPackageName'),
    updated: field('lastUpdateTime'),
    requested: permissionsIn([block], 'requested').map(({ name }) => name),
    installPermissions: permissionsIn([block, shared], 'install').flatMap(({ name, granted }) =>
      granted ? name : [],
    ),
    users: block.flatMap((entry) => parseUser(entry, shared) ?? []),
    schemes: under(under(sections, 'Activity Resolver Table:'), 'Schemes:')
      .map(({ text }) => text.replace(/:$/, ''))
      .sort(),
  };
}

function parseUser({ text, children }: Entry, shared: Entry[]): AppUser | undefined {
  const id = /^User (\d+):.*\binstalled=/.exec(text)?.[1];
  if (id === undefined) return undefined;
  return {
    id: Number(id),
    installed: /\binstalled=true/.test(text),
    // 0 is the manifest's default, 1 is enabled, and the rest are kinds of disabled.
    enabled: !/\benabled=[2-4]/.test(text),
    stopped: /\bstopped=true/.test(text),
    permissions: permissionsIn([children, under(shared, `User ${id}:`)], 'runtime'),
  };
}

/** From the first place that lists any of that kind. */
function permissionsIn(places: Entry[][], kind: string): Permission[] {
  const lists = places.map((entries) => under(entries, `${kind} permissions:`));
  return (lists.find((list) => list.length > 0) ?? []).map(({ text }) => ({
    name: text.replace(/[:, ].*/, ''),
    granted: text.includes('granted=true'),
    fixed: /\b(SYSTEM|POLICY)_FIXED\b/.test(text),
  }));
}
