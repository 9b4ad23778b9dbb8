// What setting a widget refuses, and what it does when the app does not follow.
import { Device } from '@thumbwright/device';
import { expect, test } from 'vitest';
import { button, FakeDriver, rowAt, text, view } from './fake-driver.ts';

const RANGE = 'content-desc="Volume" focusable="true" range-min="0" range-max="10" range-value="3"';
const slider = (more = '') => view('SeekBar', rowAt(500), `${RANGE} ${more}`);
const wheel = (bottom: number, ...next: string[]) =>
  view(
    'NumberPicker',
    [0, 500, 300, bottom],
    'content-desc="Guests" scrollable="true"',
    button('2', [0, 500, 300, 700]),
    view('EditText', [0, 700, 300, 840], 'text="3"'),
    ...next,
  );

function setUp(views: string[], window = {}) {
  const driver = new FakeDriver();
  driver.show(views, window);
  const device = new Device(driver);
  return {
    taps: driver.taps,
    set: (target: string, value: string) => device.type(value, { target }),
  };
}

test.each([
  ['a value out of range', [slider()], 'Volume', '11', 'BAD_ARGUMENT'],
  ['a word for a slider', [slider()], 'Volume', 'loud', 'BAD_ARGUMENT'],
  ['no value', [slider()], 'Volume', '', 'BAD_ARGUMENT'],
  ['a disabled slider', [slider('enabled="false"')], 'Volume', '5', 'BAD_ARGUMENT'],
  [
    'a number with no range to read',
    [text('Volume', rowAt(400)), view('SeekBar', rowAt(500))],
    'Volume',
    '5',
    'BAD_ARGUMENT',
  ],
  [
    'a place under a floating button',
    [slider(), button('Add', [800, 450, 1000, 650])],
    'Volume',
    '9',
    'COVERED',
  ],
  ['a wheel that is scrolled half away', [wheel(840)], 'Guests', '4', 'COVERED'],
  [
    'a date that there is not',
    [view('DatePicker', rowAt(500))],
    'Date',
    '2027-02-30',
    'BAD_ARGUMENT',
  ],
  [
    'a time that there is not',
    [view('TimePicker', rowAt(500))],
    'Time',
    '13:00 PM',
    'BAD_ARGUMENT',
  ],
])('%s is refused before any touch', async (_, views, target, value, code) => {
  const { set, taps } = setUp(views);
  await expect(set(target, value)).rejects.toMatchObject({ code, delivery: 'not_sent' });
  expect(taps).toEqual([]);
});

test("a wheel's button is not tapped through the keyboard", async () => {
  const covers = [{ kind: 'keyboard', bounds: { left: 0, top: 850, right: 1000, bottom: 2000 } }];
  const { set, taps } = setUp([wheel(1040, button('4', [0, 840, 300, 1040]))], { covers });
  await expect(set('Guests', '4')).rejects.toMatchObject({ code: 'COVERED' });
  expect(taps).toEqual([]);
});

test.each([
  ['Volume', [slider()]],
  ['Guests', [wheel(1040, button('4', [0, 840, 300, 1040]))]],
])('%s is not called set when the app ignores the touch', async (target, views) => {
  const { set } = setUp(views);
  await expect(set(target, '4')).rejects.toMatchObject({ code: 'TEXT_MISMATCH', delivery: 'sent' });
  expect((await set(target, '3')).summary).toContain('already holds');
});
