// What a phone does and an instant simulator would hide. The phone's clock is stepped by hand.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SimulatedDevice, startSimulator } from '@thumbwright/simulator';
import { flatten, labelOf } from '../src/ui/view.ts';
import { ask, DEMO, drive } from './helpers.ts';

const SMALL = { size: { width: 412, height: 916 }, density: 160, displays: 1 } as const;

function stepped(screen, options = {}) {
  vi.useFakeTimers({ toFake: ['performance', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const driven = drive({ ...SMALL, latency: 'usb', ...options });
  const { phone } = driven.device;
  driven.device.open(screen);
  const events: string[] = [];
  const connection = phone.accessibility.connect((type) => events.push(type));
  const listed = () => phone.accessibility.windows(phone.main).map(({ window }) => window);
  const nodes = () => listed().flatMap(({ root, activity }) => (activity ? flatten(root) : []));
  return {
    ...driven,
    phone,
    listed,
    texts: () => nodes().flatMap(({ view }) => view.text ?? []),
    press: (label) => {
      const { box } = nodes().find((node) => node.view.onClick && labelOf(node) === label)!;
      return driven.run(`input tap ${box.left + 9} ${box.top + 9}`);
    },
    /** Lets time pass, and returns the events since the last call. */
    after: (ms) => {
      vi.advanceTimersByTime(ms);
      connection.poll();
      return events.splice(0);
    },
    picture: async () => (await phone.screenCapture.capture(phone.main).raw()).toString('base64'),
  };
}

describe('with phone timings', () => {
  test('an activity is on top before it has a window, and listed once it has slid in', async () => {
    const { device, press, after, texts, out, picture } = stepped('orders');
    const before = await picture();
    await press('Order 2');
    expect(after(149)).toEqual(['click']);
    expect(await picture()).toBe(before);
    expect(await out('dumpsys window displays')).toMatch(
      /mCurrentFocus=null\n.*mFocusedApp=.*\.OrderActivity/,
    );

    expect(after(252)).toEqual([]);
    const sliding = await picture();
    expect(await out('dumpsys window displays')).toMatch(/mCurrentFocus=.*\.OrderActivity/);
    expect(texts()).toContain('Orders');
    expect(device.inTransition()).toBe(true);

    expect(after(450)).toEqual(['windows', 'content']);
    expect(texts()).toContain('Order 2 details');
    expect(new Set([before, sliding, await picture()]).size).toBe(3);
    expect(device.inTransition()).toBe(false);
  });

  test('before API 33 the list is not held back', async () => {
    const { press, after, texts } = stepped('orders', { api: 31 });
    await press('Order 2');
    expect(after(401)).toContain('windows');
    expect(texts()).toContain('Order 2 details');
  });

  test('the seed decides each silence', () => {
    const silences = (gameSeed) => {
      const { phone } = stepped('orders', { gameSeed });
      return Array.from({ length: 20 }, () => {
        phone.tasks.leave(phone.tasks.top(0), 'activity');
        return Math.round(phone.tasks.transitions.msUntilWindow(0));
      });
    };
    expect(silences(5)).toEqual(silences(5));
    expect(silences(5)).not.toEqual(silences(6));
    expect(silences(5).filter((ms) => ms < 150 || ms > 400)).toEqual([]);
  });

  test('a touch is lost while there is no window, and a key waits for one', async () => {
    const { device, press, after, run } = stepped('orders');
    await press('Order 2');
    await press('Order 3');
    await run('input keyevent BACK');
    expect(device.phone.tasks.top(0).current).toMatchObject({ screen: 'order', argument: '2' });
    after(401);
    await expect.poll(() => device.demo.screen).toBe('orders');
  });

  test('a cold start lists only the bars under its splash window', async () => {
    const { run, out, listed, after, phone } = stepped('home');
    await run(`am start -S -n ${DEMO}/.MainActivity`);
    after(1499);
    expect(listed().map(({ title }) => title)).toEqual(['NavigationBar0', 'StatusBar']);
    expect(await out('dumpsys window windows')).toContain(`Splash Screen ${DEMO}`);
    // The dump's own two seconds would outlast the splash.
    Object.assign(phone, { timings: { ...phone.timings, dumpStartMs: 0, dumpQuietMs: 0 } });
    expect((await run('uiautomator dump')).stderr).toContain('null root node');
    expect(after(2)).toContain('windows');
    expect(listed().at(-1).owner.packageName).toBe(DEMO);
  });

  test('dumps and screenshots have their real sizes', async () => {
    const { out, frame } = drive({ ...SMALL, latency: 'realistic' });
    const [png, ...dumps] = await Promise.all([
      frame('-p'),
      ...['window windows', 'window', 'display'].map((part) => out(`dumpsys ${part}`)),
    ]);
    expect(dumps.map(({ length }) => Math.round(length / 1000))).toEqual([50, 150, 100]);
    expect(png).toHaveLength(1_500_000);
    const { default: sharp } = await import('sharp');
    expect(await sharp(png).raw().toBuffer()).toHaveLength(412 * 916 * 4);
  });

  test('an upload and a download share one link', async () => {
    const simulator = await startSimulator({ devices: [{ latency: 'wifi' }] });
    onTestFinished(simulator.close);
    const { files } = simulator.devices[0];
    const megabyte = 'x'.repeat(1e6);
    files.write('/sdcard/down', Buffer.from(megabyte));
    const start = performance.now();
    const down = ask(simulator.port, 'host:transport-any', 'exec:cat /sdcard/down');
    const up = ask(simulator.port, 'host:transport-any', 'sync:');
    const packet = (id, text) =>
      Buffer.concat([
        Buffer.from(id),
        Buffer.from(Uint32Array.of(text.length).buffer),
        Buffer.from(text),
      ]);
    up.socket.write(packet('SEND', '/sdcard/up,420'));
    for (let at = 0; at < 20; at++) up.socket.write(packet('DATA', megabyte.slice(0, 50_000)));
    up.socket.write(Buffer.concat([packet('DONE', ''), packet('QUIT', '')]));
    expect(await down.whole).toBe(`OKAYOKAY${megabyte}`);
    await up.whole;
    expect(files.read('/sdcard/up').toString()).toBe(megabyte);
    // This is a lower bound, which no load can break. Each megabyte alone takes 200 ms.
    expect(performance.now() - start).toBeGreaterThan(390);
  });

  test.each(['slow', 'toString', '', 'USB'])('the latency "%s" is refused', (latency) => {
    expect(() => new SimulatedDevice({ latency })).toThrow('latency is none, usb or wifi');
  });
});

describe('at any latency', () => {
  test('Compose fades for 700 ms with both screens in the tree, and sends nothing', async () => {
    const { device, press, after, texts, picture, run } = stepped('compose', { latency: 'none' });
    const before = await picture();
    await press('Go to checkout');
    expect(after(350)).toEqual([]);
    expect(texts()).toEqual(expect.arrayContaining(['Basket', 'Checkout']));
    expect(device.inTransition()).toBe(true);
    const half = await picture();
    expect(after(350)).toEqual([]);
    expect(texts()).not.toContain('Basket');
    expect(new Set([before, half, await picture()]).size).toBe(3);
    await run('input keyevent BACK');
    expect(device.demo).toMatchObject({ screen: 'compose', destination: 'basket' });
  });

  test('only window tracking hides what is under the keyboard', async () => {
    const { tap, dump } = drive();
    expect(await dump('--windows')).toContain('Forgot password');
    await tap('email');
    expect(await dump()).toContain('Forgot password');
    expect(await dump('--windows')).not.toContain('Forgot password');
    expect(await dump('--windows')).toContain('Sign in');
  });

  test('a dump writes the rotation that an app chose as the user’s, if it is locked', async () => {
    const { device, dump, out } = drive();
    device.open('video');
    expect(await dump()).toContain('<hierarchy rotation="1">');
    expect(await out('wm user-rotation')).toBe('free\n');
    device.rotate(0);
    await dump();
    device.open('home');
    expect(await out('settings get system user_rotation')).toBe('1\n');
    expect(device.phone.main.rotation).toBe(1);
  });

  test('a disconnect undoes a lock that was set meanwhile, and a death does not', () => {
    for (const [end, rotation] of [
      ['disconnect', 0],
      ['unregister', 3],
    ]) {
      const device = new SimulatedDevice();
      const connection = device.phone.accessibility.connect(() => undefined);
      device.rotate(3);
      connection[end]();
      expect(device.phone.main.rotation).toBe(rotation);
    }
  });

  test('a new clip is previewed for 6 s from API 33, unless its extras say otherwise', () => {
    const { phone, after, listed } = stepped('home', { latency: 'none' });
    const previewed = () =>
      listed().flatMap(({ type, root }) => (type === 'SCREENSHOT' ? labelOf(root) : []));
    phone.clips.setPrimaryClip('quiet', { suppressOverlay: true });
    expect(previewed()).toEqual([]);
    phone.clips.setPrimaryClip('secret', { sensitive: true });
    expect(previewed()).toEqual(['••••••']);
    phone.clips.setPrimaryClip('');
    expect(previewed()).toEqual(['Copied']);
    phone.clips.setPrimaryClip('hunter2');
    after(5990);
    expect(previewed()).toEqual(['hunter2']);
    after(20);
    expect(previewed()).toEqual([]);
    phone.faults.locked = true;
    expect(phone.clips.getPrimaryClip()).toBeUndefined();

    const { clips } = new SimulatedDevice({ api: 32 }).phone;
    clips.setPrimaryClip('hunter2');
    expect(clips.preview).toBeUndefined();
  });

  test('a frozen app takes no input, and holds up a query while the bars answer', async () => {
    const { device, phone, press, listed, after } = stepped('orders', { latency: 'none' });
    device.faults.frozenApp = DEMO;
    after(0);
    await press('Order 1');
    expect([device.demo.screen, after(0)]).toEqual(['orders', []]);
    const signal = AbortSignal.timeout(20);
    expect(await phone.accessibility.queryRoot(listed()[0], signal)).toBeDefined();
    await expect(phone.accessibility.queryRoot(listed().at(-1), signal)).rejects.toThrow('abort');
  });
});
