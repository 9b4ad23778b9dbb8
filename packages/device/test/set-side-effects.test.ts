// A set changes the widget that it names, to the value that it names, and says what it leaves behind.
import { Device } from '@thumbwright/device';
import { expect, test } from 'vitest';
import { button, FakeDriver, rowAt, text, view } from './fake-driver.ts';

type Screen = string[] | { app: string; views: string[] };

/** Each touch brings up the next screen, and the last one stays. */
function setUp(screens: Screen[], onTouch = () => {}) {
  const driver = new FakeDriver();
  const typed: string[] = [];
  const ends: { x: number; y: number }[] = [];
  const showNext = () => {
    const screen = screens[Math.min(ends.length, screens.length - 1)];
    if (Array.isArray(screen)) driver.show(screen);
    else driver.show(screen.views, { app: screen.app });
  };
  driver.touch.stroke = async ({ to }) => {
    ends.push(to);
    showNext();
    onTouch();
  };
  Object.assign(driver.keys, {
    checkText: () => {},
    erase: async () => void typed.push('erase'),
    type: async (keys: string) => void typed.push(keys),
  });
  showNext();
  const device = new Device(driver);
  const set = (target: string, value: string, signal?: AbortSignal) =>
    device.type(value, { target, signal });
  return { set, typed, ends };
}

const spinner = (value: string) =>
  view('Spinner', rowAt(100), 'content-desc="City" clickable="true"', text(value, rowAt(100)));
const focusedField = view('EditText', rowAt(900), 'text="Ada" clickable="true" focused="true"');
const open = (...labels: string[]) => [
  spinner('Oslo'),
  ...labels.map((label, at) => button(label, rowAt(200 + 100 * at))),
];

test('a dropdown that does not open is not typed for into the field that has the focus', async () => {
  const { set, typed } = setUp([[spinner('Oslo'), focusedField]]);
  await expect(set('City', 'Rome')).rejects.toMatchObject({ code: 'UNCONFIRMED' });
  expect(typed).toEqual([]);
});

test('nothing is typed into another app that a dropdown opens', async () => {
  const { set, typed } = setUp([[spinner('Oslo')], { app: 'other', views: [focusedField] }]);
  await expect(set('City', 'Rome')).rejects.toThrow('left for another app');
  expect(typed).toEqual([]);
});

test('a run of touches stops when another app comes to the front', async () => {
  const range =
    'content-desc="Volume" focusable="true" range-min="0" range-max="100" range-value="50"';
  // A value this near the thumb takes two taps, with no read between them.
  const { set, ends } = setUp([
    [view('SeekBar', rowAt(500), range)],
    { app: 'other', views: [focusedField] },
  ]);
  await expect(set('Volume', '51')).rejects.toThrow('left for another app');
  expect(ends).toHaveLength(1);
});

test.each([
  [['Paris', 'Paris'], 'Tap the dropdown'],
  [['Paris · France', 'Paris · Texas'], 'Give a whole label'],
])('a text that names both of %j is refused, and the list is closed', async (labels, hint) => {
  const { set, ends } = setUp([[spinner('Oslo')], open(...labels), [spinner('Oslo')]]);
  await expect(set('City', 'Paris')).rejects.toMatchObject({
    code: 'AMBIGUOUS_TARGET',
    hint: expect.stringContaining(hint),
    details: [],
  });
  expect(ends.map(({ y }) => y)).toEqual([150, 150]);
});

test("an option's whole label comes before a line of another", async () => {
  const { set, ends } = setUp([
    [spinner('Oslo')],
    open('Paris · Texas', 'Texas'),
    [spinner('Texas')],
  ]);
  await set('City', 'Texas');
  expect(ends[1].y).toBe(350);
});

test.each([
  ['Rome', 'Bern'],
  ['1.10', '1.1'],
])('choosing %s is no success when the dropdown then shows %s', async (wanted, other) => {
  const { set } = setUp([[spinner('Oslo')], open(wanted, other), [spinner(other)]]);
  await expect(set('City', wanted)).rejects.toMatchObject({ code: 'TEXT_MISMATCH' });
});

test('a cancelled set says that its list may be open', async () => {
  const cancel = new AbortController();
  const { set } = setUp([[spinner('Oslo')], open('Rome')], () => cancel.abort());
  await expect(set('City', 'Rome', cancel.signal)).rejects.toMatchObject({
    code: 'CANCELLED',
    details: [expect.stringContaining('may still be open')],
  });
});

/** Material's slider from 0 to 1000 on plain adb, where a value is also its thumb's place. */
const rangeSlider = (start: number, end: number) => {
  const thumb = (name: string, at: number) =>
    view('SeekBar', [at - 20, 530, at + 20, 570], `content-desc="${name}, ${at}" focusable="true"`);
  return [view('SeekBar', rowAt(500), '', thumb('Start', start), thumb('End', end))];
};

test('a thumb is not sent past the other, which would move that one', async () => {
  const { set, ends } = setUp([rangeSlider(100, 200)]);
  await expect(set('End', '50')).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
  await expect(set('Start', '90%')).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
  expect(ends).toEqual([]);
  await expect(set('Start', '150')).rejects.toMatchObject({ code: 'TEXT_MISMATCH' });
  expect(Math.max(...ends.map(({ x }) => x))).toBe(200);
});

test('a slider takes its value as it reads', async () => {
  const range =
    'content-desc="Stars" focusable="true" range-min="0" range-max="10" range-value="6"';
  const { set } = setUp([[view('RatingBar', [0, 500, 500, 600], range)]]);
  expect((await set('Stars', '3 of 5')).summary).toContain('already holds');
});

test('the stars of a rating that is half scrolled away are not counted by its shape', async () => {
  const bar = view('RatingBar', [0, 1950, 500, 2000], 'content-desc="Stars" focusable="true"');
  const { set, ends } = setUp([[view('ScrollView', [0, 0, 1000, 2000], 'scrollable="true"', bar)]]);
  await expect(set('Stars', '3')).rejects.toMatchObject({ code: 'COVERED' });
  expect(ends).toEqual([]);
});
