import { Device } from '@thumbwright/device';
import { expect, test } from 'vitest';
import { button, FakeDriver, rowAt, text, view, type Box } from './fake-driver.ts';

const SCROLLS = 'scrollable="true"';
const inside = ([left, top, right, bottom]: Box, { x, y }) =>
  x >= left && x < right && y >= top && y < bottom;

/** `render` gets the places where swipes have started so far. */
function setUp(render: (starts: { x: number; y: number }[]) => string[]) {
  const driver = new FakeDriver();
  const record = driver.touch.stroke;
  driver.touch.stroke = async (stroke) => {
    await record(stroke);
    driver.show(render(driver.taps));
  };
  driver.show(render([]));
  return { device: new Device(driver), starts: driver.taps };
}

const page = (...views: string[]) => view('ScrollView', [0, 0, 1000, 2000], SCROLLS, ...views);
const rows = (first: number, top: number) =>
  [0, 1, 2].map((at) => text(`Row ${first + at}`, rowAt(top + 100 * at)));

test.each(['NumberPicker', 'SeekBar', 'RatingBar', 'Spinner', 'Switch'])(
  'no swipe starts on a %s as it passes',
  async (kind) => {
    const boxAfter = (swipes: number): Box =>
      swipes % 2 ? [0, 1300, 1000, 1700] : [300, 1400, 700, 1900];
    const { device, starts } = setUp(({ length }) => [
      page(
        ...rows(3 * length, 0),
        view(kind, boxAfter(length), `focusable="true" clickable="true" ${SCROLLS}`),
      ),
    ]);
    await device.swipe({ direction: 'up' });
    await device.swipe({ direction: 'up', from: 'xpath=//android.widget.ScrollView' });
    await device.swipe({ until: 'Row 13' });
    expect(starts.map((start, at) => inside(boxAfter(at), start))).toEqual([
      false,
      false,
      false,
      false,
    ]);
  },
);

test('a swipe that could only turn a picker is refused', async () => {
  const { device, starts } = setUp(() => [view('NumberPicker', [0, 0, 1000, 2000], SCROLLS)]);
  await expect(device.swipe({ until: 'Save' })).rejects.toMatchObject({
    code: 'COVERED',
    delivery: 'not_sent',
  });
  expect(starts).toEqual([]);
});

test('a ticking clock does not keep the search going', async () => {
  const { device, starts } = setUp(({ length }) => [
    page(text(`0:0${length}`, rowAt(0)), ...rows(0, 100)),
  ]);
  await expect(device.swipe({ until: 'Save' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(starts).toHaveLength(2);
});

test('a list inside the page is searched once the page has ended', async () => {
  const box: Box = [0, 1200, 1000, 1700];
  const { device, starts } = setUp((all) => {
    const first = 3 * all.filter((start) => inside(box, start)).length;
    return [page(text('Title', rowAt(0)), view('ListView', box, SCROLLS, ...rows(first, 1200)))];
  });
  await device.swipe({ until: 'Row 7' });
  expect(starts.map((start) => inside(box, start))).toEqual([false, false, true, true]);
});

test('under a collapsing toolbar the inner list is swiped, and sideways a carousel', async () => {
  const [list, carousel]: Box[] = [
    [0, 900, 1000, 2000],
    [0, 100, 1000, 400],
  ];
  const { device, starts } = setUp(() => [
    page(
      view('HorizontalScrollView', carousel, SCROLLS),
      view('RecyclerView', list, SCROLLS, ...rows(0, 900)),
    ),
  ]);
  await device.swipe({ direction: 'down' });
  await device.swipe({ direction: 'left' });
  expect([inside(list, starts[0]), inside(carousel, starts[1])]).toEqual([true, true]);
});

test('a swipe that skips rows is taken back', async () => {
  // The first swipe flings from row 0 to row 20, and one downwards comes back to row 10.
  const { device } = setUp((all) => {
    const first = all.length === 0 ? 0 : all.at(-1)!.y < 1000 ? 10 : 20;
    return [
      view('ListView', [0, 0, 1000, 2000], SCROLLS, ...rows(first, 0), ...rows(first + 3, 300)),
    ];
  });
  expect((await device.swipe({ until: 'Row 11' })).summary).toContain('2 times');
});

test('a cancelled search of an endless feed frees the device', async () => {
  const cancel = new AbortController();
  const { device, starts } = setUp(({ length }) => {
    if (length === 3) cancel.abort();
    return [page(...rows(2 * length, 0))];
  });
  await expect(device.swipe({ until: 'Save', signal: cancel.signal })).rejects.toMatchObject({
    code: 'CANCELLED',
  });
  await device.tap('Row 7');
  expect(starts).toHaveLength(4);
});

test('a swipe across a strip of tabs leaves the tab that it starts on, or is refused', async () => {
  const driver = new FakeDriver();
  const ends: number[] = [];
  driver.touch.stroke = async ({ to }) => void ends.push(to.y);
  const box: Box = [0, 0, 1000, 200];
  driver.show([
    view('HorizontalScrollView', box, `${SCROLLS} content-desc="Tabs"`, button('One', box)),
  ]);
  const device = new Device(driver);
  await device.swipe({ from: 'Tabs', direction: 'down' });
  await expect(device.swipe({ from: 'Tabs', direction: 'up' })).rejects.toMatchObject({
    code: 'OFF_SCREEN',
  });
  expect(ends).toEqual([224]);
});

test('a sideways swipe drifts off a row as wide as the display, and is not taken for a scroll', async () => {
  const driver = new FakeDriver();
  const drifts: number[] = [];
  const wide = (top: number) => button('Row', rowAt(top));
  driver.touch.stroke = async ({ from, to }) => void drifts.push(Math.abs(to.y - from.y));
  driver.show([wide(950)]);
  const device = new Device(driver);
  await device.swipe({ from: 'Row', direction: 'left' });
  expect(drifts.pop()).toBeGreaterThan(58);

  driver.touch.stroke = async ({ from, to }) => {
    drifts.push(to.y - from.y);
    driver.show([page(wide(950 + 8 * drifts.length))]);
  };
  driver.show([page(wide(950))]);
  await expect(device.swipe({ until: 'Save', direction: 'left' })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
  expect(drifts).toEqual([16, 16]);
});
