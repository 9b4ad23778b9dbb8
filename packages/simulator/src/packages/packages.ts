import { defineScreen, type App } from '../apps/app.ts';
import { demo } from '../apps/demo/index.ts';
import { APPS } from '../apps/index.ts';
import { KEYBOARD_APP, SYSTEM_UI } from '../system/window.ts';
import { scroller, text, titled } from '../ui/widgets.ts';
import type { Manifest } from './read-apk.ts';

/** An installed package. It must stay plain JSON, as it is part of the saved state. */
export interface Package extends Omit<Manifest, 'split' | 'testOnly' | 'abis'> {
  uid: number;
  system: boolean;
  splits: string[];
  /** The users who have the package, with the runtime permissions that each has granted. */
  users: PackageUser[];
  /** When it first came onto the device, in milliseconds since 1970. Absent if it was there from the start. */
  installedAt?: number;
}

export interface PackageUser {
  id: number;
  granted: string[];
  /** The mode of the app op for access to all files, where it is not the default. */
  allFiles?: string;
  /** The app's own languages, as tags with commas between them. */
  locales?: string;
  /** When this user got the package. Absent if it was there from the start. */
  installedAt?: number;
}

export interface InstallSession {
  flags: string[];
  users: number[];
  files: Map<string, Buffer>;
}

const WORK_USER = 10;
const SECURE_FOLDER_USER = 150;
const RUNTIME =
  /^android\.permission\.(CAMERA|RECORD_AUDIO|POST_NOTIFICATIONS|ACCESS_\w+_LOCATION|(READ|WRITE)_(CONTACTS|CALENDAR|EXTERNAL_STORAGE)|READ_MEDIA_\w+|(READ|RECEIVE|SEND)_SMS|BLUETOOTH_(CONNECT|SCAN)|CALL_PHONE|ANSWER_PHONE_CALLS)$/;
const DEMO_PERMISSIONS = ['INTERNET', 'CAMERA', 'ACCESS_FINE_LOCATION'];
const WITHOUT_SCREENS = [
  { packageName: 'android', uid: 1000 },
  { packageName: 'com.android.shell', uid: 2000 },
  SYSTEM_UI,
  KEYBOARD_APP,
].map(({ packageName, uid }) => ({ packageName, uid, system: true }));

/** Only the system's own apps get these at install. */
const PRIVILEGED = /^android\.permission\.(MANAGE_EXTERNAL_STORAGE|INSTALL_PACKAGES)$/;

export const isPrivileged = (permission: string): boolean => PRIVILEGED.test(permission);

export const isRuntime = (permission: string): boolean => RUNTIME.test(permission);

export function pathOf({ packageName, system }: Package): string {
  return system
    ? `/system/app/${packageName}/base.apk`
    : `/data/app/~~c2ltdWxhdG9y==/${packageName}-YXBr==/base.apk`;
}

/** The package manager: who the users are, and what each has installed. */
export class Packages {
  readonly users: number[];
  /** The users who forbid debugging, so that the shell may not name them. */
  readonly closedUsers: number[];
  readonly sessions = new Map<number, InstallSession>();
  /** The base APK that each package was last installed from. */
  readonly apks = new Map<string, Buffer>();
  /** The packages that were uninstalled with their data kept. */
  readonly kept = new Map<string, Package>();
  /** A factory reset gives a device a new one. Default: the same for every simulated device. */
  androidId = '5f3a9c1e7b2d4086';
  lastSession = 1_000_000;
  all: Package[];
  private readonly added: App[] = [];
  private readonly versions = new Map<string, App>();
  private lastInstallAt = 0;
  private readonly standIns = new Map<string, App>();

  constructor(workProfile = false, secureFolder = false) {
    this.users = workProfile ? [0, WORK_USER] : [0];
    this.closedUsers = secureFolder ? [SECURE_FOLDER_USER] : [];
    this.all = [...WITHOUT_SCREENS, ...APPS].map((app) => this.packageOf(app));
  }

  /** Installs an activity of a test's own. Several may share a package. */
  add(app: App): void {
    if (!this.find(app.packageName)) this.all.push(this.packageOf(app));
    this.added.push(app);
  }

  /** Says what runs once an APK with this app's package name and `versionCode` is installed. */
  defineVersion(versionCode: number, app: Omit<App, 'uid'>): void {
    this.versions.set(`${app.packageName} ${versionCode}`, { ...app, uid: 0 });
  }

  /** The time of an install. On a device each takes a second or more. */
  nextInstallTime(): number {
    return (this.lastInstallAt = Math.max(Date.now(), this.lastInstallAt + 1000));
  }

  private packageOf(app: Pick<App, 'packageName' | 'uid' | 'system'>): Package {
    const { packageName, uid, system = false } = app;
    const isDemo = packageName === demo.packageName;
    return {
      packageName,
      uid,
      system,
      versionCode: 1,
      versionName: '1.0',
      minSdk: 30,
      debuggable: !system,
      signer: 'CERT',
      splits: [],
      permissions: isDemo ? DEMO_PERMISSIONS.map((name) => `android.permission.${name}`) : [],
      users: (system || isDemo ? this.users : [0]).map((id) => ({ id, granted: [] })),
    };
  }

  /** Finds a package that `user` has installed or, without `user`, that anyone has. */
  find(name: string | undefined, user?: number): Package | undefined {
    return this.all.find(
      ({ packageName, users }) =>
        packageName === name && users.some(({ id }) => id === (user ?? id)),
    );
  }

  /** The installed apps that can be started. */
  get apps(): App[] {
    return this.all.flatMap((one) => {
      const added = this.added.filter(({ packageName }) => packageName === one.packageName);
      return added.length > 0 ? added : (this.appOf(one) ?? []);
    });
  }

  /** An APK's code cannot run here, so it gets one screen that names it, unless its version was defined. */
  appOf({ packageName, versionCode, uid, system }: Package): App | undefined {
    const defined = this.versions.get(`${packageName} ${versionCode}`);
    if (defined) return Object.assign(defined, { uid });
    const known =
      APPS.find((app) => app.packageName === packageName) ?? this.standIns.get(packageName);
    if (known || system) return known;
    const screen = defineScreen('main', {}, () => ({
      content: titled(packageName, scroller([text('Installed from an APK')])),
    }));
    const label = packageName.replace(/.*\./, '');
    const app: App = {
      packageName,
      uid,
      label,
      activity: '.MainActivity',
      color: 0x666666,
      screens: [screen],
    };
    this.standIns.set(packageName, app);
    return app;
  }
}
