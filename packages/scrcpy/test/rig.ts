import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { AdbClient } from '@thumbwright/adb';
import type { Frame, Point, TouchEvent } from '@thumbwright/core';
import { ScrcpySession, type SessionOptions } from '@thumbwright/scrcpy';
import { startSimulator, writeScrcpyServer, type DeviceOptions } from '@thumbwright/simulator';
import { onTestFinished, vi } from 'vitest';

export const SMALL = { size: { width: 364, height: 788 }, density: 140 };

export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 20_000, interval: 10 });

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'thumbwright-scrcpy-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes an executable shell script. */
export function script(path: string, body: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

export function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function rig(options: DeviceOptions = {}) {
  const simulator = await startSimulator({ devices: [{ ...SMALL, ...options }] });
  const client = new AdbClient({ port: simulator.port, env: {} });
  onTestFinished(async () => {
    client.close();
    await simulator.close();
  });
  const phone = simulator.devices[0];
  const device = client.device(phone.serial);

  async function start(version: string, more: Partial<SessionOptions> = {}) {
    const server = { path: await writeScrcpyServer(scratch(), version), version };
    const session = await ScrcpySession.start(device, {
      server,
      display: 0,
      video: false,
      ...more,
    });
    onTestFinished(() => session.close());
    return session;
  }
  async function centre(id: string): Promise<Point> {
    const { stdout } = await phone.shell('uiautomator dump /sdcard/d.xml; cat /sdcard/d.xml');
    const bounds = new RegExp(`/${id}"[^>]* bounds="(.*?)"`).exec(stdout.toString())![1];
    const [left, top, right, bottom] = bounds.match(/\d+/g)!.map(Number);
    return { x: (left + right) >> 1, y: (top + bottom) >> 1 };
  }
  async function screenshot(): Promise<Frame> {
    const { stdout } = await phone.shell('screencap');
    const [width, height] = [stdout.readUInt32LE(0), stdout.readUInt32LE(4)];
    return { width, height, data: stdout.subarray(16) };
  }
  const touches = () => phone.events.filter((event) => event.type === 'touch');
  const leftovers = async () => (await phone.shell('ls /data/local/tmp')).stdout.toString();
  return { simulator, phone, device, start, centre, screenshot, touches, leftovers };
}

export const touch = (
  session: ScrcpySession,
  action: TouchEvent['action'],
  point: Point,
  finger = 1,
) => session.touch.send({ action, finger, point, display: session.status().display });

export async function tap(session: ScrcpySession, point: Point) {
  await touch(session, 'down', point);
  await touch(session, 'up', point);
}

/** The mean difference of a byte. */
export function distance(a: Uint8Array, b: Uint8Array) {
  if (a.length !== b.length) return Infinity;
  return a.reduce((sum, byte, index) => sum + Math.abs(byte - b[index]), 0) / a.length;
}
