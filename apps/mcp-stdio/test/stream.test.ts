import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeScrcpyServer } from '@thumbwright/simulator';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { scratch, serve } from '#harness';
import { needs } from '#testing';

const SMALL = { size: { width: 360, height: 800 }, density: 140 };
const captures = (phone) => phone.commands.filter(([name]) => name === 'screencap').length;

async function start({ flags = [], server, ...options } = {}) {
  const file = server ?? (await writeScrcpyServer(scratch(), '4.1'));
  return serve({
    backend: 'scrcpy',
    devices: [SMALL],
    flags: ['--profile', 'stream', '--scrcpy', file, ...flags],
    ...options,
  });
}

test.skipIf(!needs.ffmpeg)(
  'a stream serves screenshots, follows a rotation, and never serves an old frame',
  async () => {
    const { ok, call, phone } = await start();
    const shot = async () => {
      const { content } = await call('screenshot');
      return sharp(Buffer.from(content[1].data, 'base64'));
    };
    expect(await ok('stream_status')).toBe('no stream is running');
    expect(await ok('start_stream')).toMatch(
      /^streaming display 0 360x800 with scrcpy 4.1, decoder ffmpeg/,
    );
    const streamed = async () => {
      const before = captures(phone);
      const { width } = await (await shot()).metadata();
      return captures(phone) === before && width;
    };
    await expect.poll(streamed, { timeout: 20_000 }).toBe(360);
    phone.rotate(1);
    await expect.poll(streamed, { timeout: 20_000 }).toBe(800);
    expect(await ok('tap', { target: 'Email' })).toContain('focused');

    phone.faults.scrcpyStalls = true;
    await ok('press_key', { key: 'HOME', reply: 'none' });
    expect(await streamed()).toBe(false);
    expect(await ok('stop_stream')).toMatch(/^stopped/);
    await expect.poll(() => phone.scrcpyRunning).toBe(false);
  },
);

test('without a decoder, control still works', async () => {
  const { ok, phone } = await start({ flags: ['--ffmpeg', join(scratch(), 'ffmpeg')] });
  if (needs.ffmpeg)
    expect(await ok('start_stream')).toMatch(/decoder missing.*\nnote: .*ffmpeg.* gives no frames/);
  await ok('type_text', { target: 'Email', text: 'Wünderbar 你好' });
  expect(phone.demo.email).toBe('Wünderbar 你好');
  await ok('screenshot');
});

test('a server that will not start is an error for a stream, and one warning for input', async () => {
  const { ok, fails, phone } = await start();
  phone.faults.scrcpyWillNotStart = true;
  expect(await ok('tap', { target: 'Remember me' })).toMatch(
    /: changed[^]*note: scrcpy did not start \(.+\)/,
  );
  expect(await ok('tap', { target: 'Remember me' })).not.toContain('note');
  await fails('STREAM_FAILED', 'start_stream');
  await fails('UNKNOWN_DISPLAY', 'start_stream', { display: 7 });
  const missing = await start({ server: scratch() });
  await missing.fails('SCRCPY_NOT_FOUND', 'start_stream');
});

test.skipIf(process.platform === 'win32')(
  "the mirror is scrcpy's own window on the same device",
  async () => {
    const folder = dirname(await writeScrcpyServer(scratch(), '4.1'));
    const log = join(folder, 'log');
    const script = `#!/bin/sh\n[ "$1" = --version ] && echo 'scrcpy 4.1' && exit\necho $$ "$@" > '${log}'\nexec sleep 600\n`;
    writeFileSync(join(folder, 'scrcpy'), script, { mode: 0o755 });
    const { ok } = await start({ server: folder });
    expect(await ok('start_mirror', { display: 2 })).toMatch(/^opened/);
    const [pid, ...args] = readFileSync(log, 'utf8').trim().split(' ');
    expect(args.join(' ')).toMatch(/simulator.*2/);
    expect(await ok('stop_mirror', { display: 2 })).toMatch(/^closed/);
    expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
  },
);

test.skipIf(!needs.ffmpeg)('a display is recorded to an MP4 that ffmpeg reads', async () => {
  const { ok, client } = await start();
  const path = (await ok('record_screen', { seconds: 1, display: 2 })).split('\n')[1];
  const frame = execFileSync(needs.ffmpeg, [
    '-v',
    'error',
    '-i',
    path,
    '-frames:v',
    '1',
    '-f',
    'image2pipe',
    '-c:v',
    'png',
    '-',
  ]);
  expect(await sharp(frame).metadata()).toMatchObject({ width: 1280, height: 720 });
  expect((await client.listResources()).resources).toMatchObject([{ mimeType: 'video/mp4' }]);
});

test.skipIf(!needs.ffmpeg)('a recording says when a secure window was on the display', async () => {
  const { ok } = await start({ screen: 'secure' });
  expect(await ok('record_screen', { seconds: 1 })).toContain('FLAG_SECURE');
  expect(await ok('record_screen', { seconds: 1, display: 2 })).not.toContain('FLAG_SECURE');
});
