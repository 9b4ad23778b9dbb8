import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refOf, scratch, serve } from '#harness';

test('patterns and sides go through swipes, touches, an export and its run, and a selector sees a toast', async () => {
  const root = scratch();
  const flags = ['--profile', 'core,suite', '--host-root', root, '--ocr', 'off'];
  const { ok, fails, phone } = await serve({ screen: 'long-list', flags });
  const found = await ok('swipe', { direction: 'up', until: 'regex=Item 2[4]' });
  expect(found).toContain('"Item 24"');
  const above = refOf(await ok('observe', { find: 'above=Item 24' }), '"Item 23"');
  await ok('tap', { target: `above=${above}`, expect: 'regex=Item 22 \\w+' });
  await ok('export_suite', { path: 'rows' });
  const files = readdirSync(`${root}/rows`, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.csv'),
  );
  expect(files.map((name) => readFileSync(`${root}/rows/${name}`, 'utf8')).join()).toContain(
    'target:regex=Item 22',
  );
  phone.open('long-list');
  expect(await ok('run_suite', { path: 'rows' })).toContain('1 passed');

  phone.open('controls');
  const toast = 'maestro={"text":"mobile data.*"}';
  await ok('wait_for', { target: toast, state: 'gone', timeout_ms: 0 });
  await ok('tap', { target: 'maestro={"text":"Airplane mode"}', nth: 1, expect: toast });
  expect(await fails('BAD_TARGET', 'tap', { target: toast })).toContain('takes no touches');
}, 60_000);
