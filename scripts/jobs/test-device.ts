// The two kinds of device that jobs run on, and how each tells the state of an app.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { AdbClient, type AdbDevice } from '@thumbwright/adb';
import type { Frame } from '@thumbwright/core';
import { decodeImage } from '@thumbwright/imaging';
import { DOMParser, type Element } from '@xmldom/xmldom';
import {
  API_DEMOS_APK,
  startFrameworkDevice,
  type FrameworkDevice,
} from '../framework-device/device.ts';
import type { View as ProbedView } from '../framework-device/probe.ts';
import { AppState, type Snapshot, type View } from './app-state.ts';

const DUMP = '/data/local/tmp/thumbwright-jobs.xml';
const DUMP_TRIES = 5;

export interface TestDevice {
  serial: string;
  /** Leads a server to this device's adb server. */
  env: Record<string, string>;
  /** Android has one UiAutomation slot, so no server may run while this device's state is read. */
  stateNeedsAutomation: boolean;
  /** Clears the app, and opens `screen` if there is one. */
  reset(app: string, screen?: string): Promise<void>;
  state(app: string): Promise<AppState>;
  picture(): Promise<Frame>;
  close(): Promise<void>;
}

/** Starts a framework device, whose state is read from its View objects. */
export async function openFrameworkDevice(): Promise<TestDevice & Pick<FrameworkDevice, 'plant'>> {
  const framework = await startFrameworkDevice();
  const client = new AdbClient({ host: '127.0.0.1', port: framework.port });
  const device = client.device(framework.serial);
  const fromProbe = (view: ProbedView): View => ({
    id: lastPart(view.id),
    text: view.text ?? '',
    checked: view.checked ?? false,
    children: view.children.filter((child) => child.shown).map(fromProbe),
  });
  return {
    serial: framework.serial,
    env: { ADB_SERVER_SOCKET: `tcp:127.0.0.1:${framework.port}` },
    stateNeedsAutomation: false,
    plant: framework.plant,
    reset: (app, screen) => reset(device, app, screen),
    picture: () => picture(device),
    async state(app) {
      const { activity, conditions, toasts, windows } = await framework.probe();
      const root = windows.find((window) => window.focused)?.root;
      return stateOf(device, app, { activity, conditions, toasts, root: root && fromProbe(root) });
    },
    async close() {
      client.close();
      await framework.close();
    },
  };
}

/** Installs ApiDemos on a device of the user's adb server, whose state is read by plain adb. */
export async function openAdbDevice(serial: string): Promise<TestDevice> {
  const client = new AdbClient({ env: process.env });
  const device = client.device(serial);
  const apk = '/data/local/tmp/thumbwright-api-demos.apk';
  await device.push(await readFile(API_DEMOS_APK), apk);
  await run(device, 'pm', 'install', '-r', '-t', apk).finally(() => run(device, 'rm', '-f', apk));
  return {
    serial,
    env: {},
    stateNeedsAutomation: true,
    reset: (app, screen) => reset(device, app, screen),
    picture: () => picture(device),
    async state(app) {
      const root = await dump(device);
      const activities = await run(device, 'dumpsys', 'activity', 'activities');
      const activity = /ResumedActivity[:=] ?ActivityRecord\{\S+ u\d+ ([^\s}]+)/.exec(activities);
      return stateOf(device, app, { activity: activity?.[1] ?? '', root });
    },
    async close() {
      await run(device, 'rm', '-f', DUMP).finally(() => client.close());
    },
  };
}

async function reset(device: AdbDevice, app: string, screen?: string): Promise<void> {
  await run(device, 'pm', 'clear', app);
  if (screen) await run(device, 'am', 'start', '-W', '-n', `${app}/${screen}`);
}

async function picture(device: AdbDevice): Promise<Frame> {
  return decodeImage((await device.shell(['screencap', '-p'], { timeoutMs: 60_000 })).stdout);
}

async function stateOf(
  device: AdbDevice,
  app: string,
  { activity, ...seen }: Omit<Snapshot, 'preferenceFiles'>,
): Promise<AppState> {
  const preferenceFiles: string[] = [];
  // The gallery's file, and the one that Android's preference screens write.
  for (const name of ['state', `${app}_preferences`]) {
    const { stdout } = await device.shell(['run-as', app, 'cat', `shared_prefs/${name}.xml`]);
    if (stdout.includes('</map>')) preferenceFiles.push(stdout.toString());
  }
  return new AppState({ activity: lastPart(activity), ...seen, preferenceFiles });
}

async function dump(device: AdbDevice): Promise<View | undefined> {
  for (let tries = 1; ; tries++) {
    const { stdout, stderr } = await device.shell(['uiautomator', 'dump', DUMP], {
      timeoutMs: 60_000,
    });
    if (stdout.includes('dumped to')) break;
    // The agent of a server that has just ended may hold UiAutomation a moment longer.
    if (tries === DUMP_TRIES)
      throw new Error(`uiautomator dump failed: ${stdout.toString()}${stderr.toString()}`);
    await sleep(1000);
  }
  const xml = new DOMParser().parseFromString(await run(device, 'cat', DUMP), 'text/xml');
  const fromNode = (node: Element): View => ({
    id: lastPart(node.getAttribute('resource-id') ?? ''),
    text: node.getAttribute('text') ?? '',
    checked: node.getAttribute('checked') === 'true',
    children: [...node.childNodes]
      .filter((child) => child.nodeName === 'node')
      .map((child) => fromNode(child as Element)),
  });
  return xml.documentElement ? fromNode(xml.documentElement) : undefined;
}

async function run(device: AdbDevice, ...argv: string[]): Promise<string> {
  const { stdout, stderr, exitCode } = await device.shell(argv, { timeoutMs: 120_000 });
  const output = `${stdout.toString()}${stderr.toString()}`;
  // `am start` reports some failures only in its output.
  if (exitCode !== 0 || (argv[0] === 'am' && /^Error/m.test(output))) {
    throw new Error(`${argv.join(' ')} failed: ${output}`);
  }
  return stdout.toString();
}

const lastPart = (name: string): string => name.replace(/^.*[./]/, '');
