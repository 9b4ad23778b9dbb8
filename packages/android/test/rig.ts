import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Android } from '@thumbwright/android';
import type { UiNode, UiWindow } from '@thumbwright/core';
import { SimulatedDevice, startSimulator, type DeviceOptions } from '@thumbwright/simulator';
import { onTestFinished } from 'vitest';
import { needs } from '#testing';

/** Simulated devices behind the simulator's own adb server. */
export async function simulated(...devices: DeviceOptions[]) {
  const simulator = await startSimulator({ devices });
  const android = new Android({
    backend: 'adb',
    port: simulator.port,
    env: {},
    startServer: false,
  });
  onTestFinished(async () => {
    await android.close();
    await simulator.close();
  });
  return { simulator, android };
}

export async function direct(options: DeviceOptions = {}) {
  const { simulator, android } = await simulated(options);
  const driver = android.driver(await android.select(undefined));
  return { android, driver, device: simulator.devices[0]! };
}

/** A simulated device behind a real adb server, on a private port, that looks for nothing else. */
export async function throughAdb(options: DeviceOptions = {}) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');

  const home = mkdtempSync(join(tmpdir(), 'thumbwright-android-'));
  const quiet = { ADB_MDNS: '0', ADB_EMU: '0', ADB_USB: '0', ADB_LOCAL_TRANSPORT_MAX_PORT: '0' };
  const env = { ...quiet, HOME: home, TMPDIR: home };
  const adb = (...args: string[]) =>
    promisify(execFile)(needs.adb!, ['-P', String(port), ...args], { env });
  const android = new Android({ backend: 'adb', port, env, adbPath: needs.adb });
  const device = new SimulatedDevice(options);
  onTestFinished(async () => {
    await android.close();
    await adb('kill-server');
    await device.close();
    rmSync(home, { recursive: true, force: true });
  });
  await android.list();
  await adb('connect', `127.0.0.1:${await device.listen()}`);
  await adb('wait-for-device');
  return { android, device, driver: android.driver(await android.select(undefined)) };
}

export function nodesOf(windows: UiWindow[]): UiNode[] {
  const flatten = (node: UiNode): UiNode[] => [node, ...node.children.flatMap(flatten)];
  return windows.flatMap(({ roots }) => roots.flatMap(flatten));
}

export const displaysOf = async (driver) => (await driver.read({ detail: 'displays' })).displays;
export const statesOf = async (driver) => (await driver.read({ detail: 'windows' })).states;
export const dumpOf = async (driver, request, signal?) =>
  (await driver.read({ detail: 'tree', direct: true, ...request }, signal)).windows;

/** The warnings that nobody has heard yet. */
export function warningsOf(driver): string[] {
  const heard: string[] = [];
  driver.warnings.listen((warning) => heard.push(warning))();
  return heard;
}
