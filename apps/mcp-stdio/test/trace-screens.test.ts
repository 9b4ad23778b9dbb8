import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeImage } from '@thumbwright/imaging';
import { expect, test } from 'vitest';
import { serve } from '#harness';
import { writeFiles } from '../../../test/flows.ts';
import { takeMaskedFrame } from '../../../packages/runtime/src/session/masked-frame.ts';

function traceIn(home) {
  const [name] = readdirSync(join(home, 'traces'));
  const lines = readFileSync(join(home, 'traces', name), 'utf8')
    .trim()
    .split('\n');
  const folder = join(home, 'trace-screens', name.replace('.jsonl', ''));
  return { steps: lines.map((line) => JSON.parse(line)), folder };
}

/** Whether an area of the display has one colour in a stored picture, away from its edges. */
async function isFlat(folder, { screen }, { left, top, right, bottom }) {
  const { data, width } = await decodeImage(readFileSync(join(folder, screen.file)));
  const scale = width / screen.width;
  const reds = new Set();
  for (let y = Math.ceil(top * scale) + 8; y < bottom * scale - 8; y++) {
    for (let x = Math.ceil(left * scale) + 8; x < right * scale - 8; x++) {
      reds.add(data[(y * width + x) * 4]);
    }
  }
  return Math.max(...reds) - Math.min(...reds) < 24;
}

async function journey({ call, client }) {
  const replies = [];
  for (const [tool, args] of [
    ['tap', { target: 'Log out' }],
    ['type_text', { target: 'Email', text: 'ada@hunter22.test' }],
    ['type_text', { target: 'Password', text: 'hunter22' }],
    ['tap', { target: 'Sign in' }],
    ['tap', { target: 'Secure' }],
    ['observe', {}],
  ]) {
    replies.push((await call(tool, args)).text.replace(/\d+ ms/g, 'N ms'));
  }
  await client.close();
  return replies;
}

test.each(['auto', 'adb'])('pictures hide secrets and change no reply, on %s', async (backend) => {
  const flags = ['--trace-screens'];
  const env = { THUMBWRIGHT_TRACES_MAX_MB: '1' };
  const [plain, pictured] = await Promise.all([serve({ backend }), serve({ backend, flags, env })]);
  writeFiles({ 'trace-screens/older/full.jpg': Buffer.alloc(2 ** 20) }, pictured.home);
  const [without, withPictures] = await Promise.all([journey(plain), journey(pictured)]);
  expect(withPictures).toEqual(without);
  expect(existsSync(join(pictured.home, 'trace-screens/older'))).toBe(false);
  expect(readdirSync(plain.home)).not.toContain('trace-screens');

  const { steps, folder } = traceIn(pictured.home);
  const [failed, email, password, home, secure, observed] = steps;
  const keys = { left: 0, top: 1700, right: 1080, bottom: 2200 };
  expect(await isFlat(folder, failed, email.element.bounds)).toBe(false);
  expect(await isFlat(folder, password, password.element.bounds)).toBe(true);
  // The email address repeats the password.
  expect(await isFlat(folder, email, email.element.bounds)).toBe(false);
  expect(await isFlat(folder, password, email.element.bounds)).toBe(true);
  expect(await isFlat(folder, password, keys)).toBe(true);
  expect(secure.screen).toEqual({ withheld: 'the app forbids screenshots' });
  expect(observed.screen).toBeUndefined();
  const { mode, size } = statSync(join(folder, home.screen.file));
  expect(mode & 0o777).toBe(0o600);
  expect(size).toBeLessThan(60_000);
});

test('a picture that cannot be saved fails no call', async () => {
  const { ok, client, home } = await serve({ env: { THUMBWRIGHT_TRACE_SCREENS: '1' } });
  writeFileSync(join(home, 'trace-screens'), 'in the way');
  await ok('tap', { target: 'Remember me' });
  await client.close();
  expect(traceIn(home).steps[0].screen).toEqual({ withheld: 'it could not be saved' });
});

const display = { id: 0, width: 100, height: 200, density: 160 };
const field = { source: 'tree', password: true, bounds: { left: 0, top: 0, right: 9, bottom: 9 } };
const moved = { ...field, bounds: { ...field.bounds, bottom: 20 } };
const keyboard = { kind: 'keyboard', bounds: { left: 0, top: 150, right: 100, bottom: 200 } };

function take(before, after) {
  const screen = ({ window, ...more }) => ({
    display,
    window: { covers: [], ...window },
    elements: [],
    complete: true,
    ...more,
  });
  const device = {
    driver: { frame: async () => display },
    glance: async () => after && screen(after),
  };
  const secrets = { any: true, within: (text) => text === 'hunter22' };
  return takeMaskedFrame(device, { display: 0, read: screen(before) }, secrets);
}

test.each([
  ['a password field came up meanwhile', {}, { elements: [field] }],
  ['a password field moved meanwhile', { elements: [field] }, { elements: [moved] }],
  ['the tree cannot be read again', {}, undefined],
  ['a canvas could show a secret', {}, { complete: false }],
  ['a toast repeats a secret', {}, { toast: 'hunter22' }],
  ['the place of the keyboard is unknown', {}, { window: { keyboard: true } }],
])('no picture is kept when %s', async (_, before, after) => {
  expect(await take(before, after)).toEqual({ withheld: expect.any(String) });
});

test('the pop-up above a keyboard, and what lies behind a dialog, are hidden', async () => {
  const typing = { elements: [field], window: { keyboard: true, covers: [keyboard] } };
  expect((await take(typing, typing)).hidden).toContainEqual({ ...keyboard.bounds, top: 70 });
  const dialog = { window: { dialog: true, bounds: { left: 9, top: 50, right: 90, bottom: 99 } } };
  const above = { left: 0, top: 0, right: 100, bottom: 50 };
  expect((await take(dialog, dialog)).hidden).toContainEqual(above);
});
