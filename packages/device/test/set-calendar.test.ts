// Android's own calendar on a page that scrolls, where its list of years cannot be swiped.
import { Device } from '@thumbwright/device';
import { expect, test } from 'vitest';
import { button, FakeDriver, rowAt, view, type Box } from './fake-driver.ts';

const id = (name: string) => `resource-id="android:id/${name}"`;
const SCROLLS = 'scrollable="true"';

/** A picker that shows June, and whose days end on 15 June 2040. */
function setUp() {
  const driver = new FakeDriver();
  const state = { year: 2028, day: 20, showsYears: false };
  const days = () =>
    Array.from({ length: 30 }, (_, at) => {
      const [left, top] = [100 * (at % 7), 200 + 100 * Math.floor(at / 7)];
      const box: Box = [left, top, left + 100, top + 100];
      const states = `checked="${at + 1 === state.day}" enabled="${state.year < 2040 || at < 15}"`;
      return button(`${at + 1}`, box, `content-desc="${at + 1} June ${state.year}" ${states}`);
    });
  const years = () => [-2, -1, 0, 1, 2].map((by) => Math.min(state.year, 2038) + by);
  const render = () => {
    const area: Box = [0, 200, 1000, 700];
    const rows = years().map((year, at) => button(`${year}`, rowAt(200 + 100 * at)));
    const picker = view(
      'DatePicker',
      [0, 0, 1000, 700],
      '',
      button(`${state.year}`, rowAt(0), id('date_picker_header_year')),
      button(`Jun ${state.day}`, rowAt(100), id('date_picker_header_date')),
      state.showsYears
        ? view('ListView', area, `${SCROLLS} ${id('date_picker_year_picker')}`, ...rows)
        : view('View', area, '', ...days()),
    );
    driver.show([view('ScrollView', [0, 0, 1000, 2000], SCROLLS, picker)]);
  };
  driver.touch.stroke = async ({ from, to }) => {
    const row = Math.floor(from.y / 100) - 2;
    if (from.y !== to.y) throw new Error('the page was scrolled');
    if (row >= 0 && state.showsYears) state.year = years()[row];
    else if (row >= 0) state.day = 7 * row + Math.floor(from.x / 100) + 1;
    if (state.year === 2040) state.day = Math.min(state.day, 15);
    state.showsYears = row === -2;
    render();
  };
  render();
  const device = new Device(driver);
  return { state, set: (date: string) => device.type(date, { target: 'Date' }) };
}

test('a far year is reached without a swipe', async () => {
  const { state, set } = setUp();
  await set('2036-06-03');
  expect(state).toEqual({ year: 2036, day: 3, showsYears: false });
});

test('the chosen date is put back when the day is not offered', async () => {
  const { state, set } = setUp();
  await expect(set('2040-06-25')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(state).toEqual({ year: 2028, day: 20, showsYears: false });
});
