// Screens, bars, sheets and panes that lie over or beside each other.
import { refOf, serve } from '#harness';
import { describe, expect, test } from 'vitest';
import {
  button,
  COLORS,
  column,
  listRow,
  row,
  showOwnScreen,
  stack,
  text,
} from '../../../test/own-app.ts';

const NOW = { timeout_ms: 0 };
const FULL = { height: 'rest' };

const landings = (phone) => phone.events.splice(0).filter(({ action }) => action === 'down');
const spacer = { className: 'android.widget.Space', ...FULL };
const atBottom = (view) => column([spacer, view], FULL);

function list(name, count, more) {
  const rows = Array.from({ length: count }, (_, at) =>
    listRow([text(`${name} ${at + 1}`)], { onClick() {} }),
  );
  return column(rows, { className: 'android.widget.ListView', scrolls: true, ...FULL, ...more });
}

// A dump has no drawing order before Android 15. The agent has it on every version.
describe.each([
  ['adb', 33],
  ['adb', 35],
  ['agent', 33],
])('on %s with API %i', (backend, api) => {
  async function show(render, size = { width: 720, height: 1600 }) {
    const served = await serve({ backend, devices: [{ api, size, density: 280, displays: 1 }] });
    showOwnScreen(served.phone, render);
    return served;
  }

  test('a later screen hides an earlier one, and a see-through layer hides nothing', async () => {
    const app = { background: COLORS.white, pressed: [] };
    const press = (label, name, marginTop) =>
      button(label, () => app.pressed.push(name), { marginTop });
    const earlier = column(
      [text('Playlists'), press('Delete all', 'delete', 200), press('Done', 'lower', 100)],
      FULL,
    );
    const { ok, fails } = await show(() => {
      const later = column([text('Now playing', { marginTop: 90 }), press('Done', 'upper', 500)], {
        ...FULL,
        background: app.background,
      });
      return { content: stack([earlier, later], FULL) };
    });
    const stacked = await ok('observe');
    expect(stacked).toContain('"Now playing"');
    expect(stacked).not.toMatch(/Playlists|Delete all/);
    await fails('NOT_FOUND', 'tap', { target: 'Delete all' });
    await ok('tap', { target: 'Done', reply: 'none' });
    await ok('wait_for', { target: 'Playlists', state: 'gone', ...NOW });

    app.background = undefined;
    await ok('wait_for', { target: 'Playlists', ...NOW });
    await ok('tap', { target: 'Delete all', reply: 'none' });
    await fails('AMBIGUOUS_TARGET', 'tap', { target: 'Done' });
    expect(app.pressed).toEqual(['upper', 'delete']);
  });

  test('a row under a bar that is not clickable is not tapped, and is scrolled clear', async () => {
    const bar = row([text('Message deleted'), button('Undo', () => {}, { width: 90 })], {
      height: 130,
      padding: 16,
      background: COLORS.tint,
    });
    const { ok, fails, phone } = await show(() => ({
      content: stack([list('Thread', 30), atBottom(bar)], FULL),
    }));
    expect(await ok('observe')).toMatch(/"Thread 15".* covered/);
    await fails('COVERED', 'tap', { target: 'Thread 15' });
    await fails('COVERED', 'tap', { target: 'Thread 15@50%,50%' });
    await fails('EXPECT_FAILED', 'wait_for', { target: 'Thread 15', ...NOW });
    await fails('EXPECT_FAILED', 'wait_for', { target: 'Thread 15', state: 'gone', ...NOW });
    expect(landings(phone)).toEqual([]);
    expect(await ok('swipe', { until: 'Thread 15' })).toContain('swiped up 1 time');
    await ok('tap', { target: 'Thread 15', reply: 'none' });
    expect(landings(phone).at(-1).text).toBe('Thread 15');
  });

  test.each([true, false])('a swipe starts on the sheet in front (scrim: %s)', async (modal) => {
    const scrim = { className: 'android.view.View', description: 'Dismiss', onClick() {}, ...FULL };
    const sheet = list('Size', 12, { height: 330, background: COLORS.tint });
    const { ok, phone } = await show(() => ({
      content: stack([list('Jacket', 30), ...(modal ? [scrim] : []), atBottom(sheet)], FULL),
    }));
    await ok('swipe', { direction: 'down', reply: 'none' });
    await ok('swipe', { until: 'Size 12' });
    const starts = landings(phone).map(({ text }) => text);
    expect(starts.length).toBeGreaterThan(1);
    expect(starts.filter((label) => !label.startsWith('Size'))).toEqual([]);
  });

  test('both of two panes are listed, and keep their refs as the focus moves', async () => {
    const app = { topic: 'Alarms' };
    const { ok, fails, phone } = await show(
      () => ({
        content: column([text(`About ${app.topic}`), button('Reset', () => {})]),
        sidePane: column(
          ['Alarms', 'Timers'].map((name) => button(name, () => (app.topic = name))),
        ),
      }),
      { width: 1600, height: 1000 },
    );
    const both = await ok('observe');
    await fails('EXPECT_FAILED', 'wait_for', { target: 'Timers', state: 'gone', ...NOW });
    await ok('tap', { target: 'Timers', expect: 'About Timers' });
    expect(await ok('tap', { target: refOf(both, '"Reset"') })).toMatch(/: unchanged/);
    expect(landings(phone).map(({ text }) => text)).toEqual(['Timers', 'Reset']);
  });
});

test('a pane that the dump leaves out is read from pixels, and nothing in it is gone', async () => {
  const { ok, fails, phone } = await serve({ backend: 'adb', devices: [{ displays: 1 }] });
  showOwnScreen(phone, () => ({
    content: column([text('Details')]),
    sidePane: column([button('Timers', () => {}, { id: 'timers' })]),
  }));
  phone.faults.windowsDumpEmpty = true;
  expect(await ok('observe')).toMatch(/"Timers" ocr/);
  const gone = { target: '#timers', state: 'gone', ...NOW };
  expect(await fails('EXPECT_FAILED', 'wait_for', gone)).toContain('cannot tell');
});
