// The shortcuts that make a call quick must not change what it does or says.
import { execFileSync } from 'node:child_process';
import { openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NODE, scratch, serve, SERVER } from '#harness';
import { fill } from '../../../packages/simulator/src/ui/shapes.ts';
import { button, column, showOwnScreen, stack } from '../../../test/own-app.ts';

const SMALL = { size: { width: 412, height: 916 }, density: 160 };

test('a silent change in Compose before a tap is not called its effect', async () => {
  const { ok, phone } = await serve({ devices: [{ ...SMALL, displays: 1 }] });
  const icon = { className: 'android.widget.ImageView', description: 'Syncing', height: 40 };
  const host = { className: 'androidx.compose.ui.platform.ComposeView' };
  showOwnScreen(phone, () => ({
    silent: true,
    content: column([button('Rest', () => {}), { ...icon }], host),
  }));
  await ok('observe');
  await ok('observe');
  icon.description = 'Synced';
  expect(await ok('tap', { target: 'Rest' })).toMatch(/: unchanged/);
});

test('a game on a display without the focus has its time to react', async () => {
  const { ok, phone } = await serve({ devices: [{ ...SMALL, displays: 2 }] });
  const { id, bounds } = phone.phone.displays[1];
  let reactsAt = Infinity;
  const view = { className: 'android.view.SurfaceView', id: 'unitySurfaceView', height: 'rest' };
  const surface = {
    draw: () => [fill(bounds, performance.now() > reactsAt ? 0xcc8844 : 0x335577)],
    touch: () => (reactsAt = performance.now() + 420),
    key() {},
    moveStick() {},
    back: () => false,
  };
  showOwnScreen(phone, () => ({ content: stack([view], { height: 'rest' }), surface }), id);
  await ok('tap', { target: '50%,70%', display: 0 });
  await ok('observe', { display: id });
  expect(await ok('tap', { target: '50%,80%', display: id })).toMatch(/: changed/);
});

test('on plain adb, nothing runs between the taps of a double tap', async () => {
  const { ok, phone } = await serve({ backend: 'adb', devices: [{ ...SMALL, displays: 1 }] });
  showOwnScreen(phone, () => ({ content: column([button('Photo', () => {})]) }));
  await ok('tap', { target: 'Photo', count: 2, reply: 'none' });
  const first = phone.commands.findIndex((argv) => argv.includes('tap'));
  expect(phone.commands[first + 1]).toEqual(phone.commands[first]);
});

test.skipIf(process.platform !== 'linux')('a config file may be an open descriptor', () => {
  const home = scratch();
  writeFileSync(join(home, 'given.json'), '{}');
  const listed = execFileSync(NODE, [SERVER, '--config', '/dev/fd/3', '--list-tools'], {
    stdio: ['ignore', 'pipe', 'pipe', openSync(join(home, 'given.json'), 'r')],
    env: { THUMBWRIGHT_HOME: home },
  });
  expect(String(listed)).toContain('observe');
});
