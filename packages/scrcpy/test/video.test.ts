import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sleep } from '@thumbwright/core';
import type { ScrcpySession } from '@thumbwright/scrcpy';
import { writeScrcpyServer } from '@thumbwright/simulator';
import { describe, expect, test } from 'vitest';
import { needs } from '#testing';
import { Decoder } from '../src/video/decoder.ts';
import { distance, eventually, isAlive, rig, scratch, script } from './rig.ts';

const after = (session: ScrcpySession, newerThan: number, timeoutMs = 20_000) =>
  session.frame({ newerThan, timeoutMs });

/** A moment, and then long enough for the host to be sure that what follows is later. */
async function mark() {
  const now = performance.now();
  await sleep(400);
  return now;
}

describe.skipIf(!needs.ffmpeg)('frames', () => {
  test.each(['2.4', '4.1'])(
    'of %s show the screen, through a change and a turn',
    async (version) => {
      const { start, phone, screenshot } = await rig();
      const session = await start(version, { video: true });
      let previous: Uint8Array = new Uint8Array();
      let newerThan = 0;
      for (const change of [() => phone.open('dialog'), () => phone.rotate(1), undefined]) {
        const frame = await after(session, newerThan);
        const { width, height, data } = await screenshot();
        expect(frame).toMatchObject({ width, height });
        expect(distance(frame!.data, data)).toBeLessThan(3);
        expect(distance(frame!.data, previous)).toBeGreaterThan(3);
        previous = frame!.data;
        if (change) newerThan = await mark();
        change?.();
      }
      expect(session.status()).toMatchObject({ decoder: 'ffmpeg', warnings: [] });
    },
  );

  test('that were held up on the way, or repeated, are not new', async () => {
    const { start, phone } = await rig();
    const session = await start('4.1', { video: true });
    await eventually(() => expect(session.status().frames).toBe(3));
    phone.faults.scrcpyStalls = true;
    const beforeChange = await mark();
    phone.open('dialog');
    const capture = phone.phone.screenCapture.capture.bind(phone.phone.screenCapture);
    // The simulator notices a change at one capture, and stamps it at the next.
    let captures = 0;
    const afterChange = await new Promise<number>((resolve) => {
      phone.phone.screenCapture.capture = (display) => {
        if (++captures === 2) setImmediate(() => resolve(performance.now()));
        return capture(display);
      };
    });
    phone.faults.scrcpyStalls = false;
    await eventually(() => expect(session.status().frames).toBe(6));
    expect(await after(session, beforeChange)).toBeDefined();
    expect(await after(session, afterChange, 100)).toBeUndefined();
  });

  test('a wait for one ends with the session, or when it is cancelled', async () => {
    const { start, phone } = await rig();
    const session = await start('4.1', { video: true });
    const request = { newerThan: Infinity, timeoutMs: 600_000 };
    await expect(
      session.frame({ ...request, signal: AbortSignal.timeout(10) }),
    ).rejects.toMatchObject({ code: 'CANCELLED' });
    const waiting = session.frame(request);
    phone.killScrcpy();
    expect(await waiting).toBeUndefined();
    expect(await after(session, 0)).toBeUndefined();
  });
});

describe.skipIf(!needs.ffmpeg || process.platform === 'win32')('the decoder', () => {
  /** An ffmpeg that notes its pid, then runs `body`. */
  function wrapped(body: string) {
    const folder = scratch();
    const ffmpeg = script(
      join(folder, 'ffmpeg'),
      `[ "$1" = -version ] && exec "${needs.ffmpeg}" -version\necho $$ > "${folder}/pid"\n${body}`,
    );
    return { ffmpeg, pid: () => Number(readFileSync(join(folder, 'pid'), 'utf8')) };
  }

  test('may die without taking control with it, and comes back at a key frame', async () => {
    const { start, phone } = await rig();
    const { ffmpeg, pid } = wrapped(`exec "${needs.ffmpeg}" "$@"`);
    const session = await start('4.1', { video: true, ffmpeg });
    expect(await after(session, 0)).toBeDefined();
    process.kill(pid(), 'SIGKILL');
    await eventually(() => expect(session.status().decoder).toBe('failed'));
    expect(await after(session, 0)).toBeUndefined();
    await session.setClipboard('still here');

    phone.rotate(1);
    await eventually(async () => expect(await after(session, 0)).toMatchObject({ width: 788 }));
    await session.close();
    await eventually(() => expect(isAlive(pid())).toBe(false));
  });

  test('is dropped when it falls behind', async () => {
    const { ffmpeg, pid } = wrapped('exec sleep 600');
    const format = { width: 16, height: 16, fullRange: false, matrix: 1 };
    const decoder = new Decoder({ path: ffmpeg, version: '7.1' }, format, Buffer.of(), () => {});
    await eventually(() => expect(pid()).toBeGreaterThan(0));
    for (let number = 1; number <= 121; number++) {
      expect(decoder.failure).toBeUndefined();
      decoder.decode(Buffer.of(0, 0, 1, 0x41), { number, capturedAt: 0 });
    }
    expect(decoder.failure).toContain('fell behind');
    await eventually(() => expect(isAlive(pid())).toBe(false));
  });

  test('and the session neither keep a process alive nor outlive it', async () => {
    const { simulator, phone } = await rig();
    const { ffmpeg, pid } = wrapped(`exec "${needs.ffmpeg}" "$@"`);
    const program = join(import.meta.dirname, 'idle-client.ts');
    const server = await writeScrcpyServer(scratch());
    const args = ['--no-warnings', program, String(simulator.port), ffmpeg, server];
    const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 30_000 });
    expect(stdout).toBe('364x788\n');
    await eventually(() => expect(phone.scrcpyRunning).toBe(false));
    await eventually(() => expect(isAlive(pid())).toBe(false));
  });
});
