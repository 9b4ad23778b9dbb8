// Setting a widget makes no read and gives no note that it has no use for.
import { sleep, ThumbwrightError } from '@thumbwright/core';
import { Device } from '@thumbwright/device';
import { expect, test } from 'vitest';
import { button, FakeDriver, view } from './fake-driver.ts';

/** A time picker whose hour goes up by one at each touch. `readMs` is how long a read then takes. */
function setUp(readMs: number, dumps = false) {
  const driver = new FakeDriver();
  const state = { hour: 3, readsAfterTouch: 0 };
  const wheel = (left: number, id: string, value: number) =>
    view(
      'NumberPicker',
      [left, 500, left + 600 - left / 2, 1100],
      `resource-id="android:id/${id}" scrollable="true"`,
      button(`${value - 1}`, [left, 500, left + 300, 700]),
      view('EditText', [left, 700, left + 300, 900], `text="${value}"`),
      button(`${value + 1}`, [left, 900, left + 300, 1100]),
    );
  const render = () =>
    driver.show([
      view(
        'TimePicker',
        [0, 500, 900, 1100],
        '',
        wheel(0, 'hour', state.hour),
        wheel(600, 'minute', 20),
      ),
    ]);
  driver.touch.stroke = async () => {
    state.hour++;
    render();
  };
  const read = driver.read.bind(driver);
  Object.assign(driver, {
    async read({ detail, direct }) {
      if (detail !== 'tree' || (dumps && !direct)) return { ...(await read()), windows: undefined };
      if (state.hour > 3) {
        state.readsAfterTouch++;
        await sleep(readMs);
      }
      return read();
    },
    frame: () => Promise.reject(new ThumbwrightError('UNSUPPORTED', 'no frames', 'Go without.')),
  });
  render();
  return { state, device: new Device(driver) };
}

test.each([
  ['is read once by a dump that waited', 1050, true, 1],
  ['is read again after a quick dump, as it may still slide', 0, true, 2],
  ['is read again after a live read, however slow', 1050, false, 2],
])('a wheel that was turned %s', async (_, readMs, dumps, reads) => {
  const { state, device } = setUp(readMs, dumps);
  await device.type('4:20', { target: 'Time' });
  expect(state).toEqual({ hour: 4, readsAfterTouch: reads });
});

test('only a tap on a picker is told which wheel lies under its middle', async () => {
  const { device } = setUp(0);
  expect((await device.type('4:20', { target: 'Time' })).notes).toEqual([]);
  expect((await device.tap('Time')).notes.join()).toContain('takes no touches');
});
