import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { serve } from '#harness';

const frameOf = (text) => /^(f\d+) (\d+)x(\d+)/.exec(text).slice(1);

test('an image is small, named, and saved whole as a resource', async () => {
  const { call, client } = await serve({ backend: 'adb', flags: ['--structured'] });
  const { text, content, structuredContent } = await call('screenshot');
  const picture = await sharp(Buffer.from(content[1].data, 'base64')).metadata();
  expect(picture).toMatchObject({ format: 'jpeg', width: 706, height: 1568 });
  expect(structuredContent).toBeUndefined();

  const { resources } = await client.listResources();
  expect(text).toContain(resources[0].uri);
  const { contents } = await client.readResource({ uri: resources[0].uri });
  expect(await sharp(Buffer.from(contents[0].blob, 'base64')).metadata()).toMatchObject({
    format: 'png',
    width: 1080,
    height: 2400,
  });
  await expect(
    client.readResource({ uri: 'thumbwright://artifacts/../../config.json' }),
  ).rejects.toThrow('NOT_FOUND');

  const tapped = await call('tap', { target: 'Remember me' });
  expect(tapped.structuredContent).toMatchObject({
    device: 'simulator',
    display: 0,
    backend: 'adb',
    warnings: [],
    data: { verdict: 'changed', diff: { changed: [{ label: 'Remember me', checked: true }] } },
  });
});

test('a point of a picture lands on its element in every rotation, and is refused after a turn', async () => {
  const { ok, fails, elements, phone } = await serve({
    devices: [{ size: { width: 1080, height: 1920 } }],
  });
  await phone.shell('wm size 720x1280; wm density 240');
  let earlier;
  for (const rotation of [0, 1, 3, 2]) {
    phone.rotate(rotation);
    if (earlier) await fails('STALE_FRAME', 'tap', { target: `${earlier}:5,5` });
    const [{ bounds }] = await elements({ find: 'Remember me' });
    const [frame, width] = frameOf(await ok('screenshot', { size: 320 }));
    const scale = width / (rotation % 2 ? 1280 : 720);
    const point = [bounds.left + 10, bounds.top + 10].map((value) => Math.round(value * scale));
    await ok('tap', { target: `${frame}:${point.join(',')}`, reply: 'none' });
    expect(phone.events.splice(0).at(-1).text).toBe('Remember me');
    earlier = frame;
  }
  const [frame, width, height] = frameOf(await ok('screenshot', { crop: 'Sign in' }));
  await fails('OFF_SCREEN', 'tap', { target: `${frame}:${width},1` });
  await ok('tap', { target: `${frame}:${width - 1},${height >> 1}` });
  expect(phone.events.at(-1).id).toBe('sign_in');
});

test('with --no-images the screen is drawn in characters', async () => {
  const { call, ok } = await serve({ flags: ['--no-images'] });
  for (const args of [{}, { mode: 'image' }]) {
    const { content, text } = await call('screenshot', args);
    expect(content).toHaveLength(1);
    expect(text).toMatch(/#[0-9a-f]{6}/);
  }
  const ramp = (await ok('screenshot', { mode: 'ramp', size: 40, crop: '0.1,0.4' })).split('\n');
  expect(ramp[0]).toContain('px:0,240..1080,960');
  expect(ramp.at(-1)).toMatch(/^[@%#*+=\-:. ]{40}$/);
  expect(await ok('screenshot', { mode: 'ansi', crop: 'Sign in', size: 30 })).toContain('\u001b[');
});

test('the folder of captures stays under its limit, and keeps the newest', async () => {
  const { ok, home, client } = await serve({
    screen: 'long-list',
    flags: ['--artifacts-max-mb', '1'],
  });
  let last;
  const sizes = () =>
    readdirSync(join(home, 'artifacts'), { recursive: true })
      .filter((name) => name.endsWith('.png'))
      .map((name) => statSync(join(home, 'artifacts', name)).size);
  let taken = 0;
  do {
    [last] = frameOf(await ok('screenshot', { size: 64 }));
  } while (++taken === sizes().length && taken < 40);
  expect(sizes().length).toBeLessThan(taken);
  expect(sizes().reduce((a, b) => a + b)).toBeLessThanOrEqual(2 ** 20);
  expect((await client.listResources()).resources.at(-1).name).toBe(`${last}.png`);
});

test.each([30, 35])('a secure screen on API %i says so, and its tree still reads', async (api) => {
  const { ok, fails } = await serve({ backend: 'adb', screen: 'secure', devices: [{ api }] });
  expect(await fails('SECURE_SCREEN', 'screenshot')).toContain('observe');
  expect(await ok('observe')).toMatch(/ secure\n[^]*Balance: 1,024.00/);
  expect(await ok('tap', { target: 'Navigate up' })).toContain(': changed');
});
