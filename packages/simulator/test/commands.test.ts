import { describe, expect, test, vi } from 'vitest';
import { DEMO, drive, SECOND_DISPLAY } from './helpers.ts';

describe('input', () => {
  test.each([
    [30, 1],
    [35, 255],
  ])('non-ASCII text on API %i types nothing and exits %i', async (api, exitCode) => {
    const { device, run } = drive({ api });
    expect(await run('input text Wünder')).toMatchObject({
      exitCode,
      stderr: expect.stringContaining('NullPointerException'),
    });
    expect(device.events).toEqual([]);
  });

  test.each(['tap 5000 5', '-d 9 tap 5 5', 'keyevent NOPE', 'wiggle', 'motionevent UP 5 5'])(
    '%s is dropped with exit 0',
    async (args) => {
      const { device, run } = drive();
      expect((await run(`input ${args}`)).exitCode).toBe(0);
      expect(device.events).toEqual([]);
    },
  );

  test('key names have their numbers', async () => {
    const { device, run } = drive();
    const codes = {
      ENTER: 66,
      BUTTON_A: 96,
      MOVE_END: 123,
      APP_SWITCH: 187,
      WAKEUP: 224,
      PASTE: 279,
      PROFILE_SWITCH: 288,
      SCREENSHOT: 318,
    };
    await run(`input keyevent ${Object.keys(codes).join(' ')}`);
    const keys = device.events.filter((event) => event.type === 'key');
    expect(Object.fromEntries(keys.map(({ key, code }) => [key, code]))).toEqual(codes);
  });

  test('a flag from a later version is read as keys', async () => {
    const { device, run, out } = drive({ api: 33 });
    await run('input keyevent --duration 29 B');
    expect(device.events).toMatchObject([{ key: 'A' }, { key: 'A' }, { key: 'B' }, { key: 'B' }]);
    expect(await out('input')).not.toContain('--duration');
    expect(await drive().out('input')).toContain('--duration');
  });

  test('a swipe keeps one downTime, and motionevent does not', async () => {
    const { device, run } = drive();
    const downTimes = () =>
      new Set(device.events.splice(0).map((event) => event.type === 'touch' && event.downTime));
    await run('input swipe 5 900 5 800 30');
    expect(downTimes().size).toBe(1);
    await run('input motionevent DOWN 5 900; sleep 0.01; input motionevent UP 5 900');
    expect(downTimes().size).toBe(2);
  });

  test('can be denied, or lose a character', async () => {
    const { device, run, tap } = drive();
    await tap('email');
    Object.assign(device.faults, { inputDenied: 1, dropCharacters: 1 });
    expect((await run('input text abc')).stderr).toContain('INJECT_EVENTS permission');
    await run('input text abc; input text def');
    expect(device.demo.email).toBe('acdef');
  });
});

describe('uiautomator dump', () => {
  test('differs by API level', async () => {
    expect(await drive({ api: 33 }).dump()).toContain('bounds="[0,0][1080,2274]">');
    expect(await drive({ api: 34 }).dump()).toContain('bounds="[0,0][1080,2400]">');
    expect(await drive({ api: 35 }).dump()).toContain('drawing-order="2" hint="Email"');
  });

  test('drops wrappers when compressed', async () => {
    const { dump } = drive();
    expect(await dump()).toContain('LinearLayout');
    expect(await dump('--compressed')).not.toContain('LinearLayout');
    expect(await dump('--compressed')).toContain('Sign in');
  });

  test.each(['dumpNullRoot', 'dumpWriteFails', 'windowsDumpEmpty', 'dumpBusy'] as const)(
    '%s leaves the old file, once',
    async (fault) => {
      const { device, dump } = drive();
      const old = await dump();
      device.open('home');
      device.faults[fault] = 1;
      expect(await dump('--windows')).toBe(old);
      expect(await dump('--windows')).toContain('Long list');
    },
  );

  test('gives up on a screen that is never idle, and kills a second client meanwhile', async () => {
    const { device, run } = drive();
    device.open('ticker');
    vi.useFakeTimers({ toFake: ['performance'] });
    try {
      const first = run('uiautomator dump');
      expect((await run('sleep 0.01; uiautomator dump')).exitCode).toBe(137);
      vi.advanceTimersByTime(10_000);
      expect(await first).toEqual({
        stdout: '',
        stderr: 'ERROR: could not get idle state.\n',
        exitCode: 0,
      });
    } finally {
      vi.useRealTimers();
    }
  });
});

describe('screencap', () => {
  test('takes physical ids, and logical ones only up to API 31', async () => {
    expect((await drive().frame(`-d ${SECOND_DISPLAY}`)).readUInt32LE(0)).toBe(1280);
    expect((await drive({ api: 31 }).frame('-d 2')).readUInt32LE(0)).toBe(1280);
    expect(await drive().run('screencap -d 2')).toMatchObject({ exitCode: 1, stdout: '' });
  });

  test('a secure window is refused on API 33 and black on 35', async () => {
    const [old, recent] = [drive({ api: 33 }), drive()];
    old.device.open('secure');
    recent.device.open('secure');
    expect(await old.run('screencap')).toMatchObject({ exitCode: 1, stdout: '' });
    const app = (await recent.frame()).subarray(16 + 100 * 4320, 16 + 2200 * 4320);
    expect(app.equals(Buffer.alloc(app.length, Buffer.of(0, 0, 0, 255)))).toBe(true);
  });

  test('reaches a virtual display whose id is above 2^63', async () => {
    const { device, out, frame } = drive();
    device.faults.virtualDisplay = true;
    const id = /(\d+) \(Virtual display\)/.exec(
      await out('dumpsys SurfaceFlinger --display-id'),
    )![1];
    expect(BigInt(id)).toBeGreaterThan(2n ** 63n);
    device.faults.screencapTruncated = 1;
    expect((await frame(`-d ${id}`)).length).toBe((16 + 720 * 480 * 4) / 2);
    expect((await frame(`-d ${id}`)).length).toBe(16 + 720 * 480 * 4);
  });
});

describe('apps and the system', () => {
  test.each([
    [34, 0],
    [35, 1],
  ])('a failed launch on API %i exits %i', async (api, exitCode) => {
    const { run } = drive({ api });
    const error = expect.stringContaining('Error: Activity class {a.b/a.b.C} does not exist.');
    expect(await run('am start -n a.b/.C')).toMatchObject({ exitCode, stderr: error });
    expect(await run('am start -W -n a.b/.C')).toMatchObject({ exitCode, stdout: error });
  });

  test('apps launch on a display, unless they are fixed', async () => {
    const { device, out } = drive();
    const resolved = await out(`cmd package resolve-activity --brief ${DEMO}`);
    const component = resolved.trim().split('\n').at(-1);
    expect(await out(`am start -W -S --display 2 -n ${component}`)).toContain('LaunchState: COLD');
    expect([device.foreground(0), device.foreground(2)]).toEqual(['com.android.launcher3', DEMO]);
    await out('am start --display 2 dev.thumbwright.fixed');
    expect([device.foreground(0), device.foreground(2)]).toEqual(['dev.thumbwright.fixed', DEMO]);
  });

  test('monkey releases the rotation lock', async () => {
    const { device, out } = drive();
    device.rotate(1);
    expect(await out('wm user-rotation')).toBe('lock 1\n');
    await out(`monkey -p ${DEMO} 1`);
    expect(await out('settings get system accelerometer_rotation')).toBe('1\n');
  });

  test('a dark, locked phone wakes and unlocks', async () => {
    const { device, run, out, dump, tap } = drive();
    await run('input keyevent POWER; input tap 540 480');
    device.faults.locked = true;
    expect(device.events.map(({ type }) => type)).toEqual(['key', 'key']);
    expect(await out('dumpsys display')).toContain('state OFF');
    expect(await dump()).toContain('Swipe up to unlock');
    await run('input keyevent WAKEUP; input swipe 500 2000 500 500 10');
    await tap('email');
    expect(await out('dumpsys input_method')).toContain('mInputShown=true');
  });

  test('dumpsys puts focus and insets under displays, and frames under windows', async () => {
    const { out, tap } = drive({ api: 33 });
    await tap('email');
    const [windows, displays] = [
      await out('dumpsys window windows'),
      await out('dumpsys window displays'),
    ];
    expect(windows).not.toContain('mCurrentFocus');
    expect(windows).toContain('touchable region=SkRegion((0,1539,1080,2400))');
    expect(displays).toContain(
      'InsetsSource type=ITYPE_IME frame=[0,1539][1080,2400] visible=true',
    );
    expect(displays).toMatch(/mCurrentFocus=Window\{\w+ u0 dev.thumbwright.demo\//);
  });

  test('logcat reads a whole number as a count, and a fraction as a time', async () => {
    const { device, out } = drive();
    await out('logcat -c');
    device.log({ time: 1_700_000_000_000, message: 'early' });
    device.log({
      time: 1_700_000_005_250,
      message: 'late',
      tag: 'T',
      level: 'W',
      pid: 77,
      uid: 10201,
    });
    expect(await out('logcat -t 1700000001')).toContain('early');
    expect(await out('logcat -t 1700000001.000 -v epoch -v uid')).toBe(
      '--------- beginning of main\n         1700000005.250 10201    77    77 W T       : late\n',
    );
    expect(await out('logcat -b main -t 1 -v time')).toBe(
      '11-14 22:13:25.250 W/T       (   77): late\n',
    );
  });
});
