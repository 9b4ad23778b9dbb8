import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { needs } from '#testing';
import { recordScreen } from '@thumbwright/scrcpy';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isWholeMp4 } from '../src/mp4.ts';
import { eventually, rig, scratch } from './rig.ts';

describe.skipIf(!needs.ffmpeg)('a recording', () => {
  test('is an MP4 of the display that was asked for', async () => {
    const { device, leftovers } = await rig();
    const file = await recordScreen(device, { physicalId: '4619827551948147201', seconds: 1 });
    const path = join(scratch(), 'screen.mp4');
    writeFileSync(path, file);
    const asked = '-v error -of csv=p=0 -show_entries stream=codec_name,width,height,duration';
    const facts = execFileSync('ffprobe', [...asked.split(' '), path], { encoding: 'utf8' });
    expect(facts.trim()).toBe('h264,1280,720,1.000000');
    expect(await leftovers()).toBe('');
    await fc.assert(
      fc.property(fc.nat(file.length - 1), (end) => !isWholeMp4(file.subarray(0, end))),
    );
  });

  test('that is cut short or too large is refused, and removed', async () => {
    const { device, phone, leftovers } = await rig();
    phone.faults.screenrecordTruncated = true;
    const codes = [undefined, 500].map((maxBytes) =>
      recordScreen(device, { seconds: 1, maxBytes }).catch((error) => error.code),
    );
    expect(await Promise.all(codes)).toEqual(['CAPTURE_FAILED', 'TOO_LARGE']);
    expect(await leftovers()).toBe('');
  });

  test('may pass 180 s from Android 14, and leaves no file when it is cancelled', async () => {
    const { device, leftovers } = await rig({ api: 34 });
    const cancel = new AbortController();
    const recording = recordScreen(device, { seconds: 181, signal: cancel.signal });
    await eventually(async () => expect(await leftovers()).toContain('.mp4'));
    cancel.abort();
    await expect(recording).rejects.toMatchObject({ code: 'CANCELLED' });
    expect(await leftovers()).toBe('');
  });
});

test.each([
  [{ seconds: 181 }, 'UNSUPPORTED'],
  [{ seconds: 1, physicalId: '11529215046816944133' }, 'UNSUPPORTED'],
  [{ seconds: 0 }, 'BAD_ARGUMENT'],
  [{ seconds: 1.5 }, 'BAD_ARGUMENT'],
  [{ seconds: 1, physicalId: '--help' }, 'BAD_ARGUMENT'],
])('%o on Android 13 is %s', async (options, code) => {
  const { device, phone } = await rig({ api: 33 });
  phone.faults.virtualDisplay = true;
  await expect(recordScreen(device, options)).rejects.toMatchObject({ code });
});
