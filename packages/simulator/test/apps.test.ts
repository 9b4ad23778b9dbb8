import { describe, expect, test } from 'vitest';
import { DEMO, drive, SECOND_DISPLAY } from './helpers.ts';

describe('signing in', () => {
  test('refuses a bad email and takes a good one', async () => {
    const { device, run, dump, tap } = drive();
    await tap('Sign in');
    expect(await dump()).toContain('Wrong email or password');
    await tap('Email');
    await run('input text a%sb@c; input keyevent TAB; input text secret');
    expect(await dump()).toContain('text="••••••"');
    await run('input keyevent ENTER');
    expect(device.demo).toMatchObject({ screen: 'home', email: 'a b@c', password: 'secret' });
    expect(device.keyboardShown).toBe(false);
  });

  test('edits at the cursor', async () => {
    const { device, run, tap } = drive();
    await tap('email');
    await run(
      'input text abcd; input keyevent DPAD_LEFT DEL MOVE_HOME FORWARD_DEL 8 MOVE_END KEYCODE_8',
    );
    expect(device.demo.email).toBe('1bd8');
  });

  test.each([
    [30, 'ab'],
    [31, 'abc'],
    [33, ''],
  ])('CTRL+A then DEL on API %i leaves "%s"', async (api, left) => {
    const { device, run, tap } = drive({ api });
    await tap('email');
    await run('input text abc; input keycombination CTRL_LEFT A; input keyevent DEL');
    expect(device.demo.email).toBe(left);
  });

  test('the keyboard covers the link, unseen by the default dump, until BACK', async () => {
    const { device, run, dump, tap } = drive();
    await tap('email');
    await tap('Forgot password');
    expect(device.events.at(-1)).toMatchObject({ action: 'up', window: 'InputMethod' });
    expect(await dump()).not.toContain('inputmethod');
    expect(await dump('--windows')).toContain('type="TYPE_INPUT_METHOD"');
    await run('input keyevent BACK');
    await tap('Forgot password');
    expect(device.demo.message).toBe('Reset link sent');
  });
});

describe('the demo screens', () => {
  test('the list scrolls without a click, and keeps its place', async () => {
    const { device, run, dump, tap } = drive();
    device.open('long-list');
    await run('input swipe 500 2100 500 400 20');
    expect(await dump()).not.toContain('"Item 1"');
    await tap('Item 20');
    expect(await dump()).toContain('Item 20 details');
    await run('input keyevent BACK');
    expect(await dump()).toContain('"Item 20"');
  });

  test('a dialog is the whole dump, and a popup is no part of it', async () => {
    const { device, dump, tap } = drive();
    device.open('dialog');
    await tap('Delete file');
    expect(await dump()).not.toContain('Show popup');
    await tap('Delete');
    await tap('Show popup');
    await tap('Share file');
    expect(await dump()).not.toContain('Close popup');
    expect(device.demo).toMatchObject({ fileDeleted: true, popupOpen: true, fileShared: false });
  });

  test('identical rows know which was deleted', async () => {
    const { device, tap } = drive();
    device.open('identical-rows');
    await tap('Delete', 2);
    await tap('Remove', 1);
    expect(device.demo).toMatchObject({ untitled: [1, 2, 4, 5], named: ['Alpha', 'Gamma'] });
  });

  test('the controls respond', async () => {
    const { device, run, dump, tap } = drive();
    device.open('controls');
    for (const label of ['volume', 'airplane', 'card', 'Locked', 'Load', 'Code']) await tap(label);
    await run('input text 123456; input gamepad keycombination BUTTON_L1 BUTTON_A');
    expect(device.demo).toMatchObject({
      volume: 50,
      airplaneMode: true,
      pressed: 'fab',
      code: '1234',
      lastKey: 'BUTTON_L1+BUTTON_A (gamepad)',
    });
    await expect.poll(dump, { timeout: 10_000 }).toContain('"Loaded"');
  });

  test('the pad tells gestures apart', async () => {
    const { device, run, centre } = drive();
    device.open('controls');
    const at = await centre('Touch pad');
    await run(`input tap ${at}`);
    expect(device.demo.gesture).toBe('tap');
    await run(`input tap ${at}`);
    expect(device.demo.gesture).toBe('double tap');
    await run(`input motionevent DOWN ${at}; sleep 0.45`);
    expect([device.demo.gesture, device.fingerDown]).toEqual(['long press', true]);
    await run(`input motionevent UP ${at}`);
    expect([device.demo.gesture, device.fingerDown]).toEqual(['long press', false]);
  });

  test('rows move only by a hold and then a drag', async () => {
    const { device, run, centre } = drive();
    device.open('reorder');
    const path = `${await centre('First')} ${await centre('Third')}`;
    await run(`input swipe ${path} 30; input draganddrop ${path}`);
    expect(device.demo.order[0]).toBe('First');
    await run(`input draganddrop ${path} 450`);
    expect(device.demo.order.slice(0, 3)).toEqual(['Second', 'Third', 'First']);
  });

  test("Flutter's tree comes on the second read", async () => {
    const { device, dump } = drive();
    device.open('flutter');
    expect((await dump()).match(/<node/g)).toHaveLength(1);
    expect(await dump()).toContain('content-desc="Inbox&#10;Tab 1 of 2"');
    expect(await dump()).toMatch(/text="" [^>]*hint="Search notes"/);
  });

  test('a crash is logged and leaves the launcher, whose icon starts the app afresh', async () => {
    const { device, run, out, tap } = drive();
    device.open('home');
    const pid = (await out(`pidof ${DEMO}`)).trim();
    await tap('Crash');
    expect(await out(`logcat -d -b crash --pid=${pid}`)).toContain(
      'E AndroidRuntime: FATAL EXCEPTION: main',
    );
    expect(await out('logcat -d')).toContain(`Process ${DEMO} (pid ${pid}) has died`);
    expect((await run(`pidof ${DEMO}`)).exitCode).toBe(1);
    await tap('Demo');
    expect(device.demo.screen).toBe('sign-in');
  });
});

describe('displays', () => {
  test('a touch moves the focus, and the default dump follows it', async () => {
    const { device, run, out, dump, centre } = drive();
    await run('input -d 2 tap 5 5');
    expect(await out('dumpsys window windows')).toContain('mTopFocusedDisplayId=2');
    expect(await dump()).toContain('bounds="[0,0][1080,720]"');
    await run(`input -d 2 tap ${await centre('Warmer')}`);
    expect(device.panel.temperature).toBe(21);
  });

  test.each([0, 1, 2, 3])(
    'input, bounds and pixels agree at rotation %i with overrides',
    async (turns) => {
      const { device, run, dump, tap, frame } = drive();
      await run(`wm size 540x1200; wm density 160; wm user-rotation lock ${turns}`);
      const raw = await frame();
      const size = turns % 2 ? [1200, 540] : [540, 1200];
      expect([raw.readUInt32LE(0), raw.readUInt32LE(4), raw.length]).toEqual([
        ...size,
        16 + 540 * 1200 * 4,
      ]);
      expect(await dump()).toContain(`<hierarchy rotation="${turns}">`);
      expect(await dump()).toContain(`bounds="[0,0][${size.join()}]"`);
      await tap('Remember me');
      expect(device.demo.remember).toBe(true);
    },
  );

  test('pixels change with what is shown, on that display alone', async () => {
    const { run, tap, frame } = drive({ size: { width: 360, height: 800 }, density: 140 });
    const second = await frame(`-d ${SECOND_DISPLAY}`);
    await tap('email');
    let last = await frame();
    expect(last.equals(await frame())).toBe(true);
    const changes = [
      "text '<a&b>'",
      'text %s',
      `text ${'x'.repeat(300)}`,
      'text y',
      'keyevent DPAD_LEFT',
      'keycombination CTRL_LEFT A',
      'keyevent BACK',
    ];
    for (const change of changes) {
      await run(`input ${change}`);
      const next = await frame();
      expect(next.equals(last), change).toBe(false);
      last = next;
    }
    expect(second.equals(await frame(`-d ${SECOND_DISPLAY}`))).toBe(true);
  });
});

describe('saved state', () => {
  test('carries on in another device', async () => {
    const first = drive();
    first.device.open('long-list');
    await first.run('wm density 320; input swipe 500 2000 500 500 10');
    const second = drive({ state: JSON.parse(JSON.stringify(first.device.save())) });
    expect(await second.dump('--windows')).toBe(await first.dump('--windows'));
  });

  test('is ignored when it does not fit', () => {
    const { device } = drive();
    device.open('controls');
    const saved = JSON.stringify({ ...device.demo, ...device.save() });
    const broken = [
      saved.replaceAll('"controls"', '"gone"'),
      saved.replaceAll('"volume":30', '"volume":"x"'),
      saved.replace('"rotation":0', '"rotation":7'),
      'null',
      '[]',
      '{"version":1}',
    ];
    for (const state of broken) {
      expect(drive({ state: JSON.parse(state) }).device.demo.screen).toBe('sign-in');
    }
    expect(drive({ state: JSON.parse(saved), displays: 1 }).device.demo.screen).toBe('sign-in');
    expect(drive({ state: JSON.parse(saved) }).device.demo.screen).toBe('controls');
  });
});
