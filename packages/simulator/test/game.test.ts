import * as fc from 'fast-check';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { SimulatedDevice, startSimulator, type DeviceOptions } from '@thumbwright/simulator';
import { uptime } from '../src/system/clock.ts';
import { ask, drive } from './helpers.ts';

const GAME = 'dev.thumbwright.game';
const SMALL = { size: { width: 360, height: 800 }, density: 140 };
const PATIENT = { timeout: 10_000, interval: 10 };

type Point = { x: number; y: number };
type Box = { left: number; top: number; right: number; bottom: number };
type Action = 'down' | 'move' | 'up' | 'cancel';

const middle = (box: Box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });
const holds = (box: Box, { x, y }: Point) =>
  x >= box.left && x < box.right && y >= box.top && y < box.bottom;
const overlap = (a: Box, b: Box) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

afterEach(() => vi.useRealTimers());

/** The game, on a device whose clock moves only in `wait`. */
function start(options?: DeviceOptions) {
  vi.useFakeTimers({ toFake: ['performance'] });
  const driver = drive({ ...SMALL, ...options });
  const { device } = driver;
  const { phone } = device;
  device.open('game');
  const wait = (ms: number) => vi.advanceTimersByTime(ms);
  const at = (name: string) => middle(device.game.bounds[name]);
  const touch = (action: Action, point: Point, pointer = 0) => {
    const now = uptime();
    const display = phone.display(phone.tasks.find(GAME)!.display)!;
    const motion = { action, ...point, pointer, downTime: now, eventTime: now };
    phone.touchscreen.inject(display, motion, pointer > 0);
  };
  const press = (name: string, ms = 32, pointer = 0) => {
    const point = at(name);
    touch('down', point, pointer);
    wait(ms);
    touch('up', point, pointer);
  };
  /** Takes the key to a point and keeps hold of it. */
  const carry = (to: Point, steps = 20) => {
    const from = at('key');
    touch('down', from);
    for (let step = 1; step <= steps; step++) {
      wait(16);
      const share = step / steps;
      touch('move', { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    }
  };
  const pixels = async (box: Box) => {
    const raw = await driver.frame();
    const offset = (x: number, y: number) => 16 + 4 * (y * raw.readUInt32LE(0) + x);
    const rows = Array.from({ length: box.bottom - box.top }, (_, row) => box.top + row);
    const parts = rows.map((y) => raw.subarray(offset(box.left, y), offset(box.right, y)));
    return Buffer.concat(parts).toString('base64');
  };
  return { ...driver, wait, at, touch, press, carry, pixels };
}

describe('the game as an app', () => {
  test('is one opaque view with no bars, and the bars come back after it', async () => {
    const { dump, run, tap, device } = start();
    const xml = await dump();
    expect([...xml.matchAll(/class="android\.\w+\.(\w+)"/g)].map(([, name]) => name)).toEqual([
      'FrameLayout',
      'FrameLayout',
      'FrameLayout',
      'SurfaceView',
    ]);
    expect(xml).toMatch(/id\/unitySurfaceView"[^>]*"Game view"[^>]*bounds="\[0,0]\[360,800]"/);
    expect(await dump('--windows')).not.toContain('systemui');
    await run('input keyevent HOME');
    expect(await dump('--windows')).toContain('systemui');
    await tap('Game');
    expect(device.foreground()).toBe(GAME);
  });

  test('plays on the second display, by real swipes', async () => {
    const { run, device } = drive();
    const at = (name: string) => Object.values(middle(device.game.bounds[name])).join(' ');
    await run(`am start --display 2 -n ${GAME}/com.unity3d.player.UnityPlayerActivity`);
    await run(`input -d 2 swipe ${at('play')} ${at('play')} 32`);
    await run(`input -d 2 swipe ${at('key')} ${at('chest')} 100`);
    expect([device.foreground(2), device.game.won]).toEqual([GAME, true]);
  });

  test('BACK goes to the menu, and from there leaves', async () => {
    const { run, press, device } = start();
    press('arena');
    await run('input keyevent BACK');
    expect([device.game.screen, device.foreground()]).toEqual(['menu', GAME]);
    await run('input keyevent BACK');
    expect(device.foreground()).not.toBe(GAME);
  });

  test('only the star and the track animate', async () => {
    const { frame, wait, device } = start();
    const before = await frame();
    wait(300);
    const after = await frame();
    const { star, track } = device.game.bounds;
    const places = new Set<string>();
    for (let at = 16; at < after.length; at += 4) {
      if (before.readUInt32LE(at) === after.readUInt32LE(at)) continue;
      const point = { x: ((at - 16) / 4) % 360, y: Math.floor((at - 16) / 4 / 360) };
      places.add(holds(star, point) ? 'star' : holds(track, point) ? 'track' : 'elsewhere');
    }
    expect(places).toEqual(new Set(['star', 'track']));
  });

  test('carries on from a saved state, with its seed', () => {
    const { press, device } = start({ gameSeed: 7 });
    for (const name of ['shop', 'blueGem']) press(name);
    const state: unknown = JSON.parse(JSON.stringify(device.save()));
    expect(new SimulatedDevice({ ...SMALL, state }).game).toEqual(device.game);
    const reseeded = new SimulatedDevice({ ...SMALL, state, gameSeed: 8 }).game;
    expect(reseeded.coins).toBe(90);
    expect(reseeded.bounds).not.toEqual(device.game.bounds);
  });

  test('any seed and size give a level that can be won, and nothing overlaps', async () => {
    const side = fc.integer({ min: 320, max: 2600 });
    const size = fc.record({ width: side, height: side });
    const grounds = ['panel', 'shelf', 'field'];
    await fc.assert(
      fc.asyncProperty(fc.integer(), size, async (gameSeed, { width, height }) => {
        const { press, carry, touch, at, device } = start({ gameSeed, size: { width, height } });
        const check = () => {
          const things = Object.entries(device.game.bounds);
          for (const [name, box] of things.filter(([one]) => !grounds.includes(one))) {
            const met = things.filter(([one, it]) => !grounds.includes(one) && overlap(box, it));
            expect(met.map(([one]) => one)).toEqual([name]);
            const margins = [box.left, box.top, width - box.right, height - box.bottom];
            expect(Math.min(...margins)).toBeGreaterThanOrEqual(0);
          }
        };
        for (const name of ['gear', 'close', 'shop', 'back', 'arena', 'back', 'play']) {
          press(name);
          check();
        }
        carry(at('chest'), 40);
        touch('up', at('chest'));
        check();
        expect(device.game.won).toBe(true);
      }),
      { numRuns: 30 },
    );
  });
});

describe('buttons', () => {
  test('miss a press of no length and see one of two frames, wherever the frame stands', async () => {
    const { run, press, at, wait, device } = start();
    press('shop');
    const { x, y } = at('redGem1');
    for (let count = 1; count <= 16; count++) {
      await run(`input tap ${x} ${y}`);
      wait(17);
      press('redGem1', 32);
      expect(device.game.coins).toBe(100 - count);
    }
  });

  test('the gear sets the sound, and the speaker changes only its look', async () => {
    const { press, pixels, device } = start();
    const before = device.game;
    const look = await pixels(before.bounds.speaker);
    press('speaker');
    expect(device.game).toEqual({ ...before, speakerCrossed: true });
    expect(await pixels(before.bounds.speaker)).not.toBe(look);
    for (const name of ['gear', 'sound', 'close']) press(name);
    expect(device.game).toMatchObject({ screen: 'menu', sound: false });
  });

  test('the red gems are equal to the pixel, and coins do not go below zero', async () => {
    const { press, pixels, device } = start();
    press('shop');
    const { redGem1, redGem2, redGem3, blueGem } = device.game.bounds;
    const looks = await Promise.all([redGem1, redGem2, redGem3, blueGem].map(pixels));
    expect(looks.map((look) => look === looks[0])).toEqual([true, true, true, false]);
    press('redGem2');
    for (let count = 0; count < 11; count++) press('blueGem');
    expect(device.game.coins).toBe(9);
  });
});

describe('the level', () => {
  test('a wrong zone lights up, then sends the key back with a message', async () => {
    const { press, carry, touch, at, wait, pixels, device } = start();
    press('play');
    const { key, lava } = device.game.bounds;
    const edge = { ...lava, right: lava.left + 8 };
    const unlit = await pixels(edge);
    carry(at('lava'));
    expect(await pixels(edge)).not.toBe(unlit);
    touch('up', at('lava'));
    wait(100);
    expect(device.game.bounds.key).not.toEqual(key);
    wait(220);
    expect(device.game).toMatchObject({ won: false, tryAgain: true, bounds: { key } });
    expect(await pixels(edge)).toBe(unlit);
  });

  type Player = ReturnType<typeof start>;
  test.each<[string, (player: Player) => unknown]>([
    ['two taps', ({ press }) => ['key', 'chest'].map((name) => press(name))],
    ['a jump', ({ carry, at }) => carry(at('chest'), 1)],
    ['a lift far away', ({ carry, at }) => carry(at('key'))],
    ['a cancel', ({ carry, touch, at }) => [carry(at('chest')), touch('cancel', at('chest'))]],
  ])('is not won by %s', (_name, attempt) => {
    const player = start();
    player.press('play');
    const { key } = player.device.game.bounds;
    attempt(player);
    player.touch('up', player.at('chest'));
    player.wait(320);
    expect(player.device.game).toMatchObject({ won: false, tryAgain: false, bounds: { key } });
  });
});

describe('the arena', () => {
  test('the stick steers while it is held, and another finger fires meanwhile', () => {
    const { press, touch, at, wait, device } = start();
    press('arena');
    press('fire');
    const right = { ...at('move'), x: device.game.bounds.move.right };
    touch('down', at('move'));
    touch('move', right);
    press('fire', 500, 1);
    touch('up', right);
    wait(500);
    expect(device.game).toMatchObject({
      shots: 2,
      shotsWhileMoving: 1,
      ship: { x: expect.closeTo(0.7), y: 0.5 },
    });
  });

  test('two fingers on the field zoom and turn, and one does neither', () => {
    const { press, touch, at, wait, device } = start();
    press('arena');
    const { x, y } = at('field');
    touch('down', { x, y });
    wait(32);
    touch('move', { x: x - 40, y });
    expect(device.game).toMatchObject({ zoom: 1, angle: 0 });
    touch('down', { x: x + 40, y }, 1);
    touch('move', { x, y: y - 80 });
    touch('move', { x, y: y + 80 }, 1);
    wait(32);
    expect(device.game).toMatchObject({ zoom: expect.closeTo(2), angle: expect.closeTo(90) });
  });

  test('a gamepad fires, holds the shield and steers', async () => {
    const { press, run, wait, device } = start();
    const { keys, main } = device.phone;
    await run('input gamepad keyevent BUTTON_A');
    press('arena');
    await run('input gamepad keyevent BUTTON_A');
    keys.inject(main, { action: 'down', key: 'BUTTON_B', source: 'gamepad', meta: 0 });
    expect(device.game).toMatchObject({ shots: 1, shield: true, bounds: { shield: {} } });
    keys.inject(main, { action: 'up', key: 'BUTTON_B', source: 'gamepad', meta: 0 });
    expect([device.game.shield, device.game.bounds.shield]).toEqual([false, undefined]);
    keys.moveAxes(main, { 1: -1 });
    wait(5000);
    expect(device.game.ship).toEqual({ x: 0.5, y: 0 });
  });
});

test('a hang-up stops a swipe on API 30 only', async () => {
  const simulator = await startSimulator({ devices: [{ api: 30 }, { api: 31 }] });
  onTestFinished(() => simulator.close());
  for (const device of simulator.devices) {
    const swipe = 'shell,v2,raw:input swipe 500 1500 500 1000 1000';
    const { socket } = ask(simulator.port, `host:transport:${device.serial}`, swipe);
    await expect.poll(() => device.fingerDown, PATIENT).toBe(true);
    socket.destroy();
  }
  const [old, recent] = simulator.devices;
  await expect.poll(() => recent.events.at(-1), PATIENT).toMatchObject({ action: 'up', y: 1000 });
  expect(old.fingerDown).toBe(true);
});
