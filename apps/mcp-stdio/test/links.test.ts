import { describe, expect, test } from 'vitest';
import { serve } from '#harness';
import { maskOf } from '../../../packages/simulator/src/ui/glyphs.ts';
import { button, column, listRow, showOwnScreen, text } from '../../../test/own-app.ts';

const LINES = ['By going on you accept our House rules', 'and the Cookie policy. Help or Help'];
/** The default text of 16 dp, at 420 dpi. */
const TEXT_PIXELS = 42;
const nothing = () => undefined;

async function show(backend, { flags = [], sentence = {} } = {}) {
  const served = await serve({ backend, flags });
  showOwnScreen(served.phone, () => ({
    content: column([
      text(LINES.join('\n'), { id: 'legal', onClick: nothing, ...sentence }),
      button('Add 3 items to the basket now', nothing, { id: 'add' }),
      listRow([text('Parcel 5521')], { id: 'parcel', onClick: nothing }),
      text('Sort by date', { id: 'sort', onClick: nothing, ...sentence }),
    ]),
  }));
  const touches = () => served.phone.events.filter(({ action }) => action === 'down');
  async function tap(target) {
    const reply = await served.ok('tap', { target, reply: 'none' });
    return { ...touches().at(-1), reply };
  }
  return { ...served, touches, tap };
}

async function expectOn({ x, y, bounds }, words) {
  const line = LINES.findIndex((each) => each.includes(words));
  const start = LINES[line].indexOf(words);
  const edge = async (at) => {
    const { width, margin } = await maskOf(LINES[line].slice(0, at), TEXT_PIXELS, false);
    return bounds.left + width - 2 * margin;
  };
  expect(x).toBeGreaterThan(await edge(start));
  expect(x).toBeLessThan(await edge(start + words.length));
  expect(Math.floor((2 * (y - bounds.top)) / (bounds.bottom - bounds.top))).toBe(line);
}

function expectInMiddle({ x, bounds, id }, wanted) {
  expect(id).toBe(wanted);
  expect(Math.abs(x - (bounds.left + bounds.right) / 2)).toBeLessThan(2);
}

describe.each([
  ['from OCR on plain adb', 'adb', {}],
  ['from the app on the agent', 'agent', { flags: ['--ocr', 'off'] }],
  ['from OCR when the app does not say', 'agent', { sentence: { paintsOwnText: true } }],
])('with the place of words %s', (_, backend, options) => {
  test('a few words of a text are touched on those words', async () => {
    const { tap, fails } = await show(backend, options);
    await expectOn(await tap('contains=House rules'), 'House rules');
    await expectOn(await tap('contains=cookie POLICY'), 'Cookie policy');
    // The middle of words that wrap is on neither line.
    await expectOn(await tap('contains=House rules and'), 'House rules');
    const twice = await fails('AMBIGUOUS_TARGET', 'tap', { target: 'contains=Help' });
    await expectOn(await tap(twice.match(/px:\d+,\d+/g)[0]), 'Help');

    expectInMiddle(await tap('contains=basket'), 'add');
    expectInMiddle(await tap('contains=5521'), 'parcel');
    expectInMiddle(await tap('#legal'), 'legal');
  });
});

test.each(['adb', 'agent'])(
  'words that cannot be located are not claimed on %s',
  async (backend) => {
    const options = { flags: ['--ocr', 'off'], sentence: { paintsOwnText: true } };
    const { tap, fails, touches } = await show(backend, options);
    expect(await fails('NOT_FOUND', 'tap', { target: 'contains=Cookie policy' })).toContain(
      'neither the app nor OCR tells where it is drawn',
    );
    expect(touches()).toEqual([]);

    const label = await tap('contains=date');
    expectInMiddle(label, 'sort');
    expect(label.reply).toContain('as a whole, not to those words');
    expect((await tap('contains=basket')).reply).not.toContain('note:');
  },
);
