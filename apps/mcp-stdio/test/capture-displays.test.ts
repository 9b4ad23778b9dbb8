import { writeScrcpyServer } from '@thumbwright/simulator';
import { expect, test } from 'vitest';
import { scratch, serve } from '#harness';
import { needs } from '#testing';

const devices = [{ size: { width: 360, height: 800 }, density: 140 }];
const idsIn = (text) => [...text.matchAll(/^ *display (\d+)/gm)].map(([, id]) => Number(id));

test.each(['adb', 'agent'])('a capture is not a screen on %s, but a cast is', async (backend) => {
  const { ok, fails, phone } = await serve({ backend, devices, flags: ['--profile', 'device'] });
  phone.faults.virtualDisplay = true;
  phone.phone.addMirror('scrcpy', { width: 360, height: 800 });
  expect(idsIn(await ok('observe', { all_displays: true, source: 'tree' }))).toEqual([0, 2, 5]);
  expect(idsIn(await ok('list_displays'))).toEqual([0, 2, 5]);
  expect(await ok('list_devices')).not.toContain('scrcpy');
  await fails('UNKNOWN_DISPLAY', 'observe', { display: 6 });
});

test.skipIf(!needs.ffmpeg)("scrcpy's video makes a display, which is left out", async () => {
  const server = await writeScrcpyServer(scratch(), '3.3');
  const flags = ['--profile', 'stream,device', '--scrcpy', server];
  const { ok, phone } = await serve({ backend: 'scrcpy', devices, flags });
  const names = () => phone.phone.displays.map(({ panel }) => panel.name);
  await ok('start_stream');
  await expect.poll(names).toContain('scrcpy');
  expect(idsIn(await ok('list_displays'))).toEqual([0, 2]);
  await ok('stop_stream');
  await expect.poll(names).not.toContain('scrcpy');
});
