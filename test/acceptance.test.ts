// The hardware acceptance run, on the simulator.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { buildApk, writeScrcpyServer } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import { rig, scratch } from '#harness';
import { needs } from '#testing';

const SMALL = { size: { width: 412, height: 916 }, density: 160 };
const DEMO = ['--serial', 'simulator', '--app', 'dev.thumbwright.demo', '--tap', 'Remember me'];

async function accept(flags, env) {
  const child = spawn(process.execPath, ['scripts/device/main.ts', ...flags], {
    env: { ...env, PATH: process.env.PATH },
  });
  const [table, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return { table, code };
}

test.skipIf(!needs.ffmpeg)(
  'it passes on each backend and display',
  { timeout: 240_000 },
  async () => {
    const { env, phone } = await rig({ devices: [SMALL] });
    const apk = join(scratch(), 'app.apk');
    const permissions = ['android.permission.CAMERA'];
    writeFileSync(apk, buildApk({ packageName: 'com.example.trial', permissions }));
    const scrcpy = await writeScrcpyServer(scratch());
    const flags = [...DEMO, '--scrcpy', scrcpy, '--destructive', '--apk', apk];
    const { table, code } = await accept(flags, env);
    expect(table).toMatch(/\d+ ok, 0 failed, 0 skipped/);
    expect(code).toBe(0);
    for (const backend of ['adb', 'agent', 'scrcpy']) {
      expect(table).toContain(`| ${backend} | 2 | observe the tree | ok |`);
    }
    expect(table).toMatch(/\| revoke \| ok \|[^]*\| gone \| ok \|/);
    expect(phone.fingerDown).toBe(false);
  },
);

test(
  'an agent that will not start fails it, though adb stands in',
  { timeout: 120_000 },
  async () => {
    const { env, phone } = await rig({ devices: [{ ...SMALL, displays: 1 }] });
    phone.faults.agentWillNotStart = true;
    const { table, code } = await accept([...DEMO, '--scrcpy', scratch()], env);
    expect(table).toContain('| agent |  | still on this backend | FAILED |');
    expect(table).toContain('| scrcpy |  | start_stream | FAILED |');
    expect(code).toBe(1);
  },
);

test('it picks no device, and installs nothing unless it is told twice', async () => {
  const { env, phone } = await rig();
  for (const flags of [[], [...DEMO, '--apk', 'app.apk'], [...DEMO, '--destructive']]) {
    expect((await accept(flags, env)).code).toBe(2);
  }
  expect(phone.commands).toEqual([]);
});
