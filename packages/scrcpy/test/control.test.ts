import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeScrcpyServer } from '@thumbwright/simulator';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually, rig, scratch, tap, touch } from './rig.ts';

const POINT = { x: 100, y: 300 };

describe('starting', () => {
  test.each(['3.1', undefined])(
    'takes the version that the server names, not %s',
    async (version) => {
      const { start, phone, leftovers } = await rig();
      const path = await writeScrcpyServer(scratch(), '3.3.4');
      const session = await start('unused', { server: { path, version } });
      expect(session.status()).toMatchObject({ version: '3.3.4', running: true, warnings: [] });
      expect(phone.commands.filter(([name]) => name === 'app_process')).toHaveLength(2);
      expect(await leftovers()).toBe('');
    },
  );

  test.each(['2.3.1', '5.0'])('refuses a server that turns out to be %s', async (version) => {
    const { start, leftovers } = await rig();
    const path = await writeScrcpyServer(scratch(), version);
    await expect(start('unused', { server: { path } })).rejects.toMatchObject({
      code: 'SCRCPY_VERSION',
      message: expect.stringContaining(version),
    });
    expect(await leftovers()).toBe('');
  });

  test('passes on what a failing server said', async () => {
    const { start, phone } = await rig();
    phone.faults.scrcpyWillNotStart = true;
    await expect(start('4.1')).rejects.toMatchObject({
      code: 'STREAM_FAILED',
      message: expect.stringContaining('"Could not create default video encoder"'),
    });
  });

  test('refuses bad options and files', async () => {
    const { start, leftovers } = await rig();
    const path = join(scratch(), 'scrcpy-server');
    const codeOf = (more: object) => start('4.1', more).catch((error) => error.code);
    expect(await codeOf({ server: { path } })).toBe('SCRCPY_NOT_FOUND');
    writeFileSync(path, '<html>Not found</html>');
    expect(await codeOf({ server: { path } })).toBe('STREAM_FAILED');
    expect(await codeOf({ maxSize: 0.5 })).toBe('BAD_ARGUMENT');
    expect(await codeOf({ display: 9, video: true })).toBe('UNKNOWN_DISPLAY');
    expect(await leftovers()).toBe('');
  });

  test('a cancelled start leaves nothing behind', async () => {
    const { start, phone, leftovers } = await rig();
    phone.faults.hang = { app_process: true };
    const cancel = new AbortController();
    const outcome = start('4.1', { signal: cancel.signal }).catch((error) => error.code);
    await eventually(() => expect(phone.commands.flat()).toContain('app_process'));
    cancel.abort();
    expect(await outcome).toBe('CANCELLED');
    expect(await leftovers()).toBe('');
  });
});

describe('touch', () => {
  test.each(['2.4', '3.0', '3.0.1', '4.1'])(
    'lands on %s with no video asked for',
    async (version) => {
      const { start, phone, centre } = await rig();
      const session = await start(version);
      await tap(session, await centre('remember'));
      await eventually(() => expect(phone.demo.remember).toBe(true));
      expect(session.status()).toMatchObject({ decoder: 'off', warnings: [] });
      expect(await session.frame({ newerThan: 0, timeoutMs: 60_000 })).toBeUndefined();
    },
  );

  test.each(['2.7', '3.3.4', '4.0'])(
    'follows the video size on %s, with no ffmpeg',
    async (version) => {
      vi.stubEnv('PATH', '');
      onTestFinished(() => void vi.unstubAllEnvs());
      const { start, phone, touches } = await rig();
      const session = await start(version, { video: true, maxSize: 400, ffmpeg: 'no-ffmpeg' });
      const lands = async (x: number, y: number) => {
        phone.events.length = 0;
        await tap(session, { x, y });
        await eventually(() => expect(touches()).toHaveLength(2));
        expect(Math.hypot(touches()[0].x - x, touches()[0].y - y)).toBeLessThan(3);
      };
      await lands(300, 700);
      phone.rotate(1);
      await eventually(() => expect(session.status().size?.width).toBe(400));
      await lands(700, 300);
      await phone.shell('wm size 300x600');
      await eventually(() => expect(session.status().size?.height).toBe(200));
      await lands(500, 200);
      expect(session.status()).toMatchObject({
        decoder: 'missing',
        warnings: [expect.stringContaining('"no-ffmpeg" was not found')],
      });
    },
  );

  test('a touch that the server dropped for its size is reported', async () => {
    const { start, phone, touches } = await rig();
    const session = await start('4.1', { video: true, ffmpeg: 'no-ffmpeg' });
    phone.faults.scrcpyStalls = true;
    phone.rotate(1);
    await eventually(async () => {
      await tap(session, POINT);
      expect(session.status().warnings.join()).toContain('Ignore positional event');
    });
    const count = touches().length;
    await tap(session, POINT);
    await session.close();
    expect(touches()).toHaveLength(count);
  });

  test('has ten fingers, on any display', async () => {
    const { start, touches } = await rig();
    const session = await start('4.1', { display: 2 });
    for (let finger = 1; finger <= 10; finger++) {
      await touch(session, 'down', { x: 50 * finger, y: 300 }, finger);
    }
    await expect(touch(session, 'down', POINT, 11)).rejects.toMatchObject({
      code: 'FINGER_DOWN',
      delivery: 'not_sent',
    });
    await eventually(() => expect(new Set(touches().map(({ pointer }) => pointer)).size).toBe(10));
    expect(touches().map(({ action, display }) => `${action} ${display}`)).toEqual(
      Array(10).fill('down 2'),
    );
  });

  test('a cancel clicks nothing, and leaves the next finger working', async () => {
    const { start, phone, centre, touches } = await rig();
    const session = await start('4.1');
    const box = await centre('remember');
    await touch(session, 'down', box);
    await touch(session, 'down', POINT, 2);
    await touch(session, 'cancel', POINT, 2);
    await expect(touch(session, 'move', box)).rejects.toMatchObject({ code: 'FINGER_NOT_DOWN' });
    await touch(session, 'down', box, 3);
    await eventually(() => expect(touches()).toHaveLength(5));
    expect(phone.demo.remember).toBe(false);
    await touch(session, 'up', box, 3);
    await eventually(() => expect(phone.demo.remember).toBe(true));
  });

  test('what is refused is not sent', async () => {
    const { start, phone } = await rig();
    const session = await start('2.4');
    const event = { action: 'down', finger: 1, display: 0, point: POINT } as const;
    const refusals = {
      UNSUPPORTED: () => session.touch.send({ ...event, display: 2 }),
      OFF_SCREEN: () => session.touch.send({ ...event, point: { x: 364, y: 0 } }),
      CANCELLED: () => session.touch.send(event, AbortSignal.abort()),
      BAD_ARGUMENT: () => session.key({ action: 'down', code: -1 }),
      TOO_LARGE: () => session.type('é'.repeat(140_000)),
    };
    for (const [code, call] of Object.entries(refusals)) {
      await expect(call()).rejects.toMatchObject({ code, delivery: 'not_sent' });
    }
    await session.close();
    expect(phone.events).toEqual([]);
  });
});

describe('text', () => {
  test('is typed in parts, and Unicode is pasted with the clipboard put back', async () => {
    const { start, phone, centre } = await rig();
    const session = await start('3.3.4');
    await tap(session, await centre('email'));
    await session.type('ab %s'.repeat(130));
    await eventually(() => expect(phone.demo.email).toBe('ab %s'.repeat(130)));
    await session.key({ action: 'down', code: 29, meta: 0x1000 });
    await session.key({ action: 'up', code: 29, meta: 0x1000 });

    await session.setClipboard('kept ✓');
    await session.type('Wünderbar 你好 🙂');
    expect(phone.demo.email).toBe('Wünderbar 你好 🙂');
    expect(await session.getClipboard()).toBe('kept ✓');
  });

  test('an empty clipboard is left empty', async () => {
    const { start, phone, centre } = await rig();
    const session = await start('4.1');
    await tap(session, await centre('password'));
    await session.type('sécret');
    expect(phone.demo.password).toBe('sécret');
    expect(await session.getClipboard()).toBeUndefined();
  });
});

describe('ending', () => {
  test('close releases fingers and keys', async () => {
    const { start, phone, centre } = await rig();
    const session = await start('4.1');
    await touch(session, 'down', await centre('remember'));
    await session.key({ action: 'down', code: 96 });
    await session.close();
    expect(await session.closed).toBeUndefined();
    expect([phone.fingerDown, phone.scrcpyRunning]).toEqual([false, false]);
    expect(phone.demo.remember).toBe(false);
    expect(phone.events.at(-1)).toMatchObject({ key: 'BUTTON_A', action: 'up' });
    await expect(session.type('a')).rejects.toMatchObject({ delivery: 'not_sent' });
  });

  test('a death is reported, and the next session can cancel the finger that it left', async () => {
    const { start, phone } = await rig();
    const session = await start('4.1');
    await touch(session, 'down', POINT);
    await eventually(() => expect(phone.fingerDown).toBe(true));
    phone.killScrcpy();
    expect(await session.closed).toMatchObject({ code: 'CONNECTION_LOST' });
    expect(session.status().running).toBe(false);
    await expect(touch(session, 'up', POINT)).rejects.toMatchObject({
      code: 'CONNECTION_LOST',
      delivery: 'not_sent',
    });
    await touch(await start('4.1'), 'cancel', POINT);
    await eventually(() => expect(phone.fingerDown).toBe(false));
  });

  test('an oversized packet ends the session, with no finger left down', async () => {
    const { start, phone } = await rig();
    const session = await start('4.1', { video: true, ffmpeg: 'no-ffmpeg' });
    await touch(session, 'down', POINT);
    phone.faults.scrcpyOversizedPacket = 1;
    expect(await session.closed).toMatchObject({ code: 'STREAM_FAILED' });
    expect([phone.fingerDown, phone.scrcpyRunning]).toEqual([false, false]);
  });

  test('the self-test finds a device that denies input', async () => {
    const { start, phone } = await rig();
    const session = await start('4.1');
    await session.selfTest();
    expect(phone.events).toEqual([]);
    phone.faults.inputDenied = true;
    await eventually(() =>
      expect(session.selfTest()).rejects.toMatchObject({ code: 'INPUT_DENIED' }),
    );
    await expect(tap(session, POINT)).rejects.toMatchObject({
      code: 'INPUT_DENIED',
      delivery: 'not_sent',
    });
  });
});
