// The framework device: Android's own user interface code on a JVM, behind the simulator's adb.
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { ShellResult } from '../../packages/simulator/src/device.ts';
import { SimulatedDevice, startSimulator } from '../../packages/simulator/src/index.ts';
import { Apps } from './apps.ts';
import type { Bug } from './bug.ts';
import { buildHost, convertApk, type App, type Host } from './build.ts';
import { buildGallery } from './gallery.ts';
import { startJvm } from './jvm.ts';
import type { Probe } from './probe.ts';
import { SYSTEM_UID } from './processes.ts';
import { frameworkPrograms } from './programs.ts';

const WARM_UP = [
  'io.appium.android.apis/.ApiDemos',
  'dev.thumbwright.gallery/.ComposeFormActivity',
];
export const API_DEMOS_APK = createRequire(import.meta.url).resolve(
  'android-apidemos/apks/ApiDemos-debug.apk',
);

export interface FrameworkDevice {
  /** Where its adb server listens, on loopback. */
  port: number;
  serial: string;
  shell: (line: string) => Promise<ShellResult>;
  files: SimulatedDevice['files'];
  probe: () => Promise<Probe>;
  /** Plants a bug in the apps, in place of the last one. Without one, they work again. */
  plant: (bug?: Bug) => Promise<unknown>;
  /** An app's exported activities, as `package/activity`. */
  activities: (app: string) => Promise<string[]>;
  /** Resolves with the JVM's last output, once it has ended. */
  ended: Promise<string>;
  close: () => Promise<void>;
}

/** Builds whatever is not yet built of the device and its apps. */
export async function buildFrameworkDevice(
  apks: string[] = [],
): Promise<{ host: Host; built: App[] }> {
  const host = await buildHost();
  const built = await Promise.all([buildGallery(), ...[API_DEMOS_APK, ...apks].map(convertApk)]);
  return { host, built };
}

/** Builds what is not yet built, and starts a device that has ApiDemos, the gallery and `apks`. */
export async function startFrameworkDevice(
  options: { port?: number; apks?: string[] } = {},
): Promise<FrameworkDevice> {
  const apks = (options.apks ?? []).map((path) => resolve(path));
  const missing = apks.find((path) => !existsSync(path));
  if (missing) throw new Error(`There is no file ${missing}. Give the path of an APK.`);

  const serial = 'framework';
  const device = new SimulatedDevice({ serial, api: 35, density: 480, displays: 1 });
  const { phone } = device;
  // What the simulator logs of its own start did not happen here.
  phone.log.entries = [];
  const { host, built } = await buildFrameworkDevice(apks);

  const cleanUps: (() => Promise<void>)[] = [];
  const close = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  try {
    const folder = await mkdtemp(join(tmpdir(), 'framework-device-'));
    cleanUps.push(() => rm(folder, { recursive: true, force: true }));
    const jvm = await startJvm(host, folder, ({ app, ...entry }) =>
      phone.log.add({ uid: phone.packages.find(app)?.uid ?? SYSTEM_UID, ...entry }),
    );
    cleanUps.push(jvm.close);
    const apps = new Apps(jvm, phone.packages, folder);
    for (const app of built) await apps.preinstall(app);
    const simulated = phone.files.ofApp.bind(phone.files);
    phone.files.ofApp = (app, user) => apps.dataFolders.get(app) ?? simulated(app, user);
    for (const [name, program] of Object.entries(frameworkPrograms(jvm, phone, apps))) {
      phone.programs.set(name, program);
    }
    // The JVM takes seconds to load the classes of a first activity, which a phone has preloaded.
    for (const app of WARM_UP)
      await device.shell(`am start -W -n ${app}; am force-stop ${app.replace(/\/.*/, '')}`);
    await device.shell('uiautomator dump /dev/tty; logcat -c -b all');
    const server = await startSimulator({ devices: [device], port: options.port });
    cleanUps.push(server.close);
    return {
      port: server.port,
      serial,
      shell: (line) => device.shell(line),
      files: device.files,
      probe: async () => JSON.parse(await jvm.read('probe')) as Probe,
      plant: (bug) => jvm.read('bug', ...(bug ?? [])),
      activities: async (app) =>
        (await jvm.read('pm', 'exported-activities', app)).match(/\S+/g) ?? [],
      ended: jvm.ended,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
