import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compileJavaRegex } from '@thumbwright/core';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { scratch } from '#harness';
import { openHost } from '../src/host.ts';
import { exportFlow } from '../src/maestro/export/flow.ts';
import { loadWorkspace } from '../src/maestro/load/workspace.ts';
import { replaceExpressions } from '../src/maestro/script/syntax.ts';

const APP = 'com.example.notes';
const call = (tool, args, more = {}) => ({ tool, args, device: 'a', changes: true, ...more });
const launch = (args = {}) => call('launch_app', { app: 'notes', ...args }, { app: APP });
const aim = (target, more = {}) => ({
  target,
  use: 'touch',
  display: 0,
  targets: [target],
  ...more,
});
const named = (text, more = {}) =>
  aim(text, { element: { role: 'button', label: text, id: '' }, selector: { text }, ...more });
const tap = (text, args = {}, more = {}) =>
  call('tap', { target: text, ...args }, { aims: [named(text, more)] });

/** Writes the export, and gives what the loader makes of it. */
async function exported(trace, name = 'Test', folder = scratch()) {
  const suite = exportFlow(trace, { name, file: 'test.yaml' });
  const text = suite.files.get('test.yaml');
  writeFileSync(join(folder, 'test.yaml'), text);
  for (const file of suite.templates.values()) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), '');
  }
  const { others, notices } = await loadWorkspace(join(folder, 'test.yaml'), openHost({}));
  return { ...suite, text, notices, flow: others[0], commands: parseAllDocuments(text)[1].toJS() };
}

const PIECES = [
  ['${', '}', '${a}', '\\${a}', '$', '\\', '.*', '(', '[', '?', '+1', '|', '{2}', '^', '\\Q'],
  ['no', 'On', '~', 'null', '007', '1e3', '1_0', '0x1F', '1:30', '.5', '2027-03-15', '<<', '='],
  [': ', ' #', '- ', '---', '...', '*a', '&a', '!', '%', '@', '`', '"', "'", '>', ',', '50%,50%'],
  [
    ' ',
    '\n',
    '\r\n',
    '\t',
    '\u0085',
    '\u2028',
    '\uFEFF',
    '\u00A0',
    '\0',
    '\x7F',
    '😀',
    'שלום',
    'Save',
  ],
].flat();
const awkward = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '');

test('any text is exported as that text, in a flow that loads', async () => {
  const folder = scratch();
  const evaluated = (text) => replaceExpressions(String(text), () => Promise.resolve('EVALUATED'));
  const property = fc.asyncProperty(awkward, async (text) => {
    const target = `text=${text}`;
    const seen = aim(target, { use: 'seen', drawn: true });
    const { flow, notices } = await exported(
      [
        launch({ extras: [`note=${text}`] }),
        call('tap', { target }, { aims: [aim(target, { selector: { text } })] }),
        call('type_text', { text }),
        call('wait_for', { target }, { aims: [seen] }),
        call('tap', { target }, { aims: [aim(target)] }),
        call('send_broadcast', { action: 'NOTE', data: text }),
        call(
          'swipe',
          { from: target, direction: 'up' },
          { aims: [aim(target, { selector: { text } })] },
        ),
      ],
      text,
      folder,
    );
    expect(notices.filter((notice) => !notice.includes('stays as text'))).toEqual([]);
    const [start, verified, typed, drawn, unverified, tool, drag] = flow.commands.map(
      ({ type, written }) => type.args.parse(written),
    );
    const kept = [start.arguments.note, typed.text, drawn.drawnText, tool.args.data];
    expect(await Promise.all(kept.map(evaluated))).toEqual(kept.map(() => text));
    expect(await evaluated(unverified.selector.target)).toBe(target);
    for (const written of [verified.selector.text, drag.from.text]) {
      const pattern = compileJavaRegex(await evaluated(written));
      const shown = text.replaceAll('\n', ' ');
      expect(pattern.test(shown)).toBe(true);
      for (const other of [`${shown}z`, `z${shown.slice(1)}`, shown.slice(1)])
        expect(pattern.test(other)).toBe(false);
    }
  });
  await fc.assert(property, { numRuns: 100 });
});

const field = (more) => ({ aims: [named('Title', more)] });
const share = (target) => aim(target, { targets: [], share: { x: 0.5, y: 0.5 } });
const swiped = (more, ...others) => {
  const swipe = { from: { x: 0.5, y: 0.804 }, to: { x: 0.5, y: 0.2 }, ...more };
  return { aims: [...others, aim('', { use: 'swipe', targets: [], swipe })] };
};
const points = swiped({}, share('50%,80%'), share('50%,20%'));
const top = named('Top', { use: 'seen' });
const line = { start: '50%,80%', end: '50%,20%' };
const sideways = { from: { x: 0.8, y: 0.3 }, to: { x: 0.2, y: 0.3 } };
const row = (role) =>
  named('Row', { element: { role, label: 'Row', id: '' }, share: { x: 0.5, y: 0.3 } });
const ends = { from: '50%,80%', to: '50%,20%' };

test.each([
  [launch(), { launchApp: { stopApp: false, permissions: {} } }],
  [
    launch({ restart: true, extras: ['n:int=7', 'on:bool=true', 'code=7', 'pin=***'] }),
    {
      launchApp: {
        permissions: {},
        arguments: { n: 7, on: true, code: '7', pin: '${MAESTRO_PIN}' },
      },
    },
  ],
  [
    launch({ extras: ['id:long=7'] }),
    { callTool: { tool: 'launch_app', args: { app: 'notes', extras: ['id:long=7'] } } },
  ],
  [call('stop_app', { app: 'notes' }, { summary: `stopped ${APP}` }), 'stopApp'],
  [call('clear_app', { app: 'com.other' }), { clearState: 'com.other' }],
  [
    call('set_permission', { app: APP, permission: 'CAMERA' }),
    { setPermissions: { permissions: { 'android.permission.CAMERA': 'allow' } } },
  ],
  [call('open_link', { url: 'notes://1' }), { openLink: 'notes://1' }],
  [tap('Add', { count: 2 }), { doubleTapOn: 'Add' }],
  [tap('Add', { count: 3 }), { tapOn: { text: 'Add', repeat: 3 } }],
  [tap('Add', { hold_ms: 800 }), { longPressOn: 'Add' }],
  [
    tap('Add', { hold_ms: 800 }, { drawn: true, selector: undefined }),
    { callTool: { tool: 'tap', args: { target: 'Add', hold_ms: 800 } } },
  ],
  [
    tap('Add', {}, { selector: { text: 'a ***' }, targets: ['#add'] }),
    { tapOn: { target: '#add' } },
  ],
  [
    tap('e1', {}, { selector: undefined, targets: ['image=gear', 'icon=settings'] }),
    { tapOn: { target: 'icon=settings' } },
  ],
  [
    call('type_text', { target: 'Title', text: 'a', submit: true }, field({ empty: true })),
    { tapOn: 'Title' },
    'eraseText',
    { inputText: 'a' },
    { pressKey: 'Enter' },
  ],
  [
    call('type_text', { target: 'Title', text: 'a' }, field()),
    { setValue: { text: 'Title', value: 'a' } },
  ],
  [call('type_text', { text: '1', submit: true }, { summary: 'typed "1"' }), { inputText: '1' }],
  [call('swipe', { direction: 'up' }), { drag: { direction: 'up' } }],
  [call('swipe', { direction: 'up' }, swiped()), { swipe: { ...line, duration: 300 } }],
  [call('swipe', ends, points), { drag: ends }],
  [
    call('swipe', ends, swiped({ native: true }, share(ends.from), share(ends.to))),
    { swipe: { ...line, duration: 1900 } },
  ],
  [
    call('swipe', { from: 'Row', direction: 'left' }, swiped(sideways, row('button'))),
    { swipe: { from: { text: 'Row', point: '80%,50%' }, direction: 'LEFT', duration: 300 } },
  ],
  [
    call('swipe', { from: 'Row', direction: 'left' }, swiped(sideways, row('slider'))),
    { drag: { from: 'Row', direction: 'left' } },
  ],
  [call('swipe', { until: 'Top' }, swiped({}, top)), { drag: { direction: 'up', until: 'Top' } }],
  [
    call('swipe', { direction: 'left', until: 'Top' }, swiped({ fromMiddle: true }, top)),
    { scrollUntilVisible: { element: 'Top', direction: 'RIGHT' } },
  ],
  [
    call('swipe', { direction: 'left', until: 'Top' }, swiped({ list: { id: 'tabs' } }, top)),
    {
      repeat: {
        times: 30,
        while: { notVisible: 'Top' },
        commands: [{ swipe: { from: { id: 'tabs' }, direction: 'LEFT', duration: 1600 } }],
      },
    },
    { assertVisible: 'Top' },
  ],
  [
    call('tap', { target: '33.3%,100%' }, { aims: [share('33.3%,100%')] }),
    { tapOn: { point: '33%,99%' } },
  ],
  [
    call('swipe', { ...ends, duration_ms: 90 }, points),
    { swipe: { start: ends.from, end: ends.to, duration: 90 } },
  ],
  [
    call('swipe', { direction: 'down', until: 'Top' }, { aims: [named('Top', { use: 'seen' })] }),
    { scrollUntilVisible: { element: 'Top', direction: 'UP' } },
  ],
  [
    call('gesture', { kind: 'path', paths: ['50%,80% -> 50%,20%'] }, points),
    { tracePaths: { paths: [['50%,80%', '50%,20%']] } },
  ],
  [call('press_key', { key: 'TAB' }), { sendKey: 'TAB' }],
  [call('press_key', { key: 'hide_keyboard' }), { sendKey: 'hide_keyboard' }],
  [call('gamepad', { left_x: -1, hold_ms: 300 }), { gamepad: { leftX: -1, hold: 300 } }],
  [call('wait_for', { target: 'Error', state: 'gone' }), { assertNotVisible: { target: 'Error' } }],
  [
    call('wait_for', { target: 'Wi-Fi', state: 'unchecked' }),
    { callTool: { tool: 'wait_for', args: { target: 'Wi-Fi', state: 'unchecked' } } },
  ],
])('%j keeps its meaning', async (step, ...expected) => {
  const { commands, variables, notices } = await exported([launch(), step]);
  expect(commands.slice(variables.length + 1)).toEqual(expected);
  expect(notices).toEqual([]);
});

test('conditions are reset only when the flow sets them after it has begun', async () => {
  const dark = call('configure_device', { dark_mode: true, rotation: '90', keep: true });
  const set = [{ setDarkMode: 'enabled' }, { setOrientation: 'LANDSCAPE_LEFT' }];
  const start = { launchApp: { permissions: {} } };
  const reset = { callTool: { tool: 'configure_device', args: { reset: true } } };
  expect((await exported([dark, launch()])).commands).toEqual([...set, start]);
  expect((await exported([launch(), dark])).commands).toEqual([reset, start, ...set]);
});

test("Maestro's nearest wording is taken only if it makes the flow plain", async () => {
  const pause = call('wait_for', { timeout_ms: 300 });
  const plain = await exported([launch({ extras: ['target=a'] }), pause]);
  expect(plain.additions).toEqual([]);
  expect(plain.commands[1].extendedWaitUntil).toMatchObject({ timeout: 300, optional: true });

  const own = await exported([launch(), pause, { ...tap('Add'), display: 2 }]);
  expect(own.additions).toEqual(['callTool', 'display']);
  expect(own.text).toContain('Maestro lacks: callTool, display');
});

test('a flow is not given the name of a config', () => {
  expect(() => exportFlow([launch()], { name: 'Test', file: 'config.yml' })).toThrow(/settings/);
});

test('the calls on another device are listed as left out', async () => {
  const { commands, leftOut } = await exported([
    { ...tap('Other'), device: 'b' },
    launch(),
    call('shell', { command: 'ls' }),
  ]);
  expect(commands).toHaveLength(1);
  expect(leftOut).toEqual([
    expect.stringMatching(/^1 call on "b"/),
    expect.stringMatching(/^call 3 \(shell\)/),
  ]);
});

test('a stored trace, which holds no selectors, is exported by its targets', async () => {
  const file = new URL(
    '../../../test/stored/1/traces/20261229172150-4cb1b0b2.jsonl',
    import.meta.url,
  );
  const trace = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { commands, flow } = await exported(trace);
  expect(flow.appId).toBe('dev.thumbwright.demo');
  expect(commands.slice(2)).toEqual([
    { setValue: { target: 'Email', value: 'ada@example.com' } },
    { setValue: { target: 'Password', value: '${MAESTRO_PASSWORD}' } },
    { tapOn: { target: 'Remember me' } },
    { tapOn: { target: 'Sign in' } },
    { assertVisible: { target: 'Long list' } },
  ]);
});
