// Small dumps in the shapes that Android's, Material's and Compose's widgets give.
import { describe, expect, test } from 'vitest';
import { draggableAreas, phraseOfLink, scrollAxisOf, sliderIn } from '@thumbwright/ui-tree';
import { button, clickable, find, labelled, linesOf, node, read, screen, text } from './dumps.ts';

const range = (min, max, value) => ({
  focusable: true,
  'range-min': min,
  'range-max': max,
  'range-value': value,
});
const field = (box, more = {}) => node('EditText', box, { ...clickable, hint: '', ...more });
const windowOf = (box, ...nodes) =>
  read(`<hierarchy>${node('FrameLayout', box, {}, ...nodes)}</hierarchy>`);

function wheel(left, [previous, value, next]) {
  const box = (top, bottom) => [left, top, left + 200, bottom];
  return node(
    'NumberPicker',
    box(300, 840),
    { scrollable: true },
    previous ? button(previous, box(300, 500)) : '',
    field(box(500, 640), { text: value, 'resource-id': 'android:id/numberpicker_input' }),
    next ? button(next, box(640, 840)) : '',
  );
}

describe('pickers', () => {
  test('a wheel is one line, and its buttons can still be reached by XPath', () => {
    const tree = screen(text('Guests', [0, 220, 1000, 300]), wheel(400, ['2', '3', '4']));
    expect(linesOf(tree)).toEqual(['text "Guests"', 'picker "Guests" = "3"']);
    expect(labelled(tree, 'Guests').scrollable).toBe(false);
    expect(find(tree, 'xpath=//*[@text="4"]')[0].point).toEqual({ x: 500, y: 740 });
    expect(draggableAreas(tree)).toEqual([{ left: 400, top: 300, right: 600, bottom: 840 }]);
  });

  test.each([
    ['DatePicker', ['Mar', '15', '2027'], ['Date', 'Month', 'Day', 'Year']],
    ['DatePicker', ['15', '03', '2027'], ['Date', 'Day', 'Month', 'Year']],
    ['DatePicker', ['2027', '3月', '15'], ['Date', 'Year', 'Month', 'Day']],
    ['TimePicker', ['下午', '2', '30'], ['Time', 'AM/PM', 'Hour', 'Minute']],
  ])('the wheels of a %s that shows %j are named', (name, values, labels) => {
    const wheels = values.map((value, at) => wheel(200 * at, ['', value, '']));
    const { elements } = screen(node(name, [0, 300, 600, 840], {}, ...wheels));
    expect(elements.map(({ label }) => label)).toEqual(labels);
  });

  test('the numbers of a clock face are buttons, in order', () => {
    const hours = Array.from({ length: 12 }, (_, at) => at + 1);
    const numbers = hours.map((hour) => {
      const [x, y] = [Math.sin, Math.cos].map((part) =>
        Math.round(300 * part((hour * Math.PI) / 6)),
      );
      const box = [440 + x, 940 - y, 560 + x, 1060 - y];
      return node('View', box, { 'content-desc': hour, selected: hour === 9 });
    });
    expect(linesOf(screen(node('View', [100, 600, 900, 1400], {}, ...numbers)))).toEqual([
      'picker "Time"',
      ...hours.map((hour) => `button "${hour}"${hour === 9 ? ' selected' : ''}`),
    ]);
  });

  const grid = (count, columns, attributesOf) =>
    screen(
      node(
        'View',
        [0, 0, 700, 700],
        {},
        ...Array.from({ length: count }, (_, at) => {
          const [x, y] = [100 * (at % columns), 100 * Math.floor(at / columns)];
          return node('View', [x, y, x + 100, y + 100], {
            clickable: true,
            text: at + 1,
            ...attributesOf(at + 1),
          });
        }),
      ),
    );

  test('a calendar says each day once, and marks the chosen one', () => {
    const tree = grid(28, 7, (day) => ({
      'content-desc': `${String(day).padStart(2, '0')} February 2027`,
      checked: day === 2,
    }));
    expect(linesOf(tree).slice(0, 3)).toEqual([
      'picker "Date"',
      'button "01 February 2027"',
      'button "02 February 2027" selected',
    ]);
    expect(find(tree, '2')).toHaveLength(1);
  });

  test.each([
    [16, 4],
    [28, 7],
    [36, 6],
  ])('a grid of %i plain numbers is no picker', (count, columns) => {
    expect(new Set(grid(count, columns, () => ({})).elements.map(({ role }) => role))).toEqual(
      new Set(['button']),
    );
  });
});

describe('dropdowns', () => {
  const row = (words, top, checked = false) =>
    node('CheckedTextView', [100, top, 600, top + 100], { text: words, checkable: true, checked });
  const rows = [row('Red', 200), row('Blue', 300, true)];
  const box = [100, 200, 600, 500];

  test('a Spinner has a value and no state', () => {
    const spinner = node(
      'Spinner',
      [100, 200, 700, 300],
      { ...clickable, scrollable: true },
      row('Blue', 200),
    );
    expect(linesOf(screen(text('Color:', [0, 200, 100, 300]), spinner))).toEqual([
      'text "Color:"',
      'dropdown "Color:" = "Blue"',
    ]);
  });

  test('its list holds options, in a popup or in a dialog', () => {
    for (const id of ['', 'android:id/select_dialog_listview']) {
      const tree = windowOf(box, node('ListView', box, { 'resource-id': id }, ...rows));
      expect(linesOf(tree)).toEqual(['option "Red"', 'option "Blue" selected']);
    }
  });

  test('a list of several choices keeps its checkboxes', () => {
    const list = node(
      'ListView',
      [100, 200, 600, 400],
      { 'resource-id': 'android:id/select_dialog_listview' },
      ...rows,
    );
    expect(linesOf(windowOf(box, list, button('OK', [400, 400, 600, 500])))).toEqual([
      'checkbox "Red" off',
      'checkbox "Blue" on',
      'button "OK"',
    ]);
  });

  test.each([
    [
      'Material, empty',
      node('Spinner', box, { ...clickable, text: 'Country', hint: '' }),
      'dropdown "Country"',
    ],
    [
      'Material',
      node('Spinner', box, { ...clickable, text: 'Peru', hint: 'Country' }),
      'dropdown "Country" = "Peru"',
    ],
    [
      'Compose',
      node(
        'EditText',
        box,
        { ...clickable, text: 'Peru' },
        text('Country', [120, 200, 300, 250]),
        node('Spinner', box),
      ),
      'dropdown "Country" = "Peru"',
    ],
  ])('an exposed menu of %s', (_, menu, line) => {
    expect(linesOf(screen(menu))).toEqual([line]);
  });
});

describe('sliders', () => {
  const track = [0, 100, 1000, 200];
  const thumb = (left, description, more = {}) =>
    node('SeekBar', [left, 100, left + 100, 200], { 'content-desc': description, ...more });

  test.each([
    ['0 to 100', node('SeekBar', track, range(0, 100, 40)), '40%'],
    ['0 to 1', node('SeekBar', track, range(0, 1, 0.4000000059604645)), '40%'],
    ['16 to 28', node('SeekBar', track, range(16, 28, 19)), '19 · 25%'],
    ['a plain dump', node('SeekBar', track, { focusable: true }), undefined],
    ['Material in a plain dump', node('SeekBar', track, {}, thumb(300, 'Value, 20')), '20'],
    ['half stars', node('RatingBar', [0, 0, 500, 100], range(0, 10, 7)), '3.5 of 5'],
    [
      'described stars',
      node('RatingBar', [0, 0, 500, 100], {
        ...range(0, 30, 10),
        'state-description': 'One star out of 3',
      }),
      '1 of 3',
    ],
  ])('the value of %s', (_, slider, value) => {
    expect(screen(slider).elements.map((element) => [element.role, element.value])).toEqual([
      ['slider', value],
    ]);
  });

  test('each thumb of a range is a slider of its own, on the whole track', () => {
    const tree = screen(
      node('SeekBar', track, {}, thumb(100, 'Range start, 10'), thumb(700, 'Range end, 70')),
    );
    expect(linesOf(tree)).toEqual(['slider "Range start" = "10"', 'slider "Range end" = "70"']);
    expect(sliderIn(tree, tree.elements[1])).toMatchObject({
      track: { right: 1000 },
      thumb: { left: 700 },
      value: 70,
    });
  });
});

test('a row whose selected item takes no click holds tabs', () => {
  const tab = (words, left, selected) =>
    node(
      'LinearLayout',
      [left, 0, left + 500, 100],
      { focusable: true, clickable: !selected, selected },
      text(words, [left, 0, left + 200, 100]),
    );
  expect(linesOf(screen(tab('One', 0, false), tab('Two', 500, true)))).toEqual([
    'tab "One"',
    'tab "Two" selected',
  ]);
});

test('a link is listed after its text, and its words name only the link', () => {
  const tree = screen(
    text('Read the terms and the rules.', [0, 0, 1000, 100], { links: '9-14 23-28' }),
  );
  expect(linesOf(tree).slice(1)).toEqual(['link "terms"', 'link "rules"']);
  for (const target of ['rules', 'contains=rule']) {
    expect(find(tree, target).map((link) => phraseOfLink(tree, link).ranges)).toEqual([
      [{ start: 23, end: 28 }],
    ]);
  }
  expect(find(tree, 'contains=Read').map(({ role }) => role)).toEqual(['text']);
});

describe('labels from beside or above', () => {
  const box = [0, 300, 1000, 420];
  const above = (words, more) => text(words, [0, 240, 400, 290], more);

  test.each([
    ['beside', [text('Name:', [0, 320, 200, 400]), field([200, 300, 1000, 420])], 'Name:'],
    ['above', [above('Name'), field(box)], 'Name'],
    ['tied by the app', [above('Other'), field(box, { 'labeled-by': 'Name' })], 'Name'],
    [
      'past a currency sign',
      [above('Price'), text('$', [0, 320, 40, 400]), field([40, 300, 1000, 420])],
      'Price',
    ],
    ['without the value in it', [above('Volume: 40'), node('SeekBar', box)], 'Volume'],
    ['not over a hint', [above('Name'), field(box, { hint: 'Ada' })], 'Ada'],
    ['not a sentence', [above('Tell us who you are.'), field(box)], ''],
    ['not far above', [text('Name', [0, 100, 400, 150]), field(box)], ''],
    ['not a heading', [text('Welcome', [0, 100, 400, 290]), field(box)], ''],
    [
      "not a dialog's title",
      [above('Rename', { 'resource-id': 'android:id/alertTitle' }), field(box)],
      '',
    ],
    [
      'not the helper text of the field before',
      [field([0, 120, 1000, 238]), above('At least eight'), field(box)],
      '',
    ],
    [
      'not over what may be a hint in an old dump',
      [above('Welcome'), node('EditText', box, { ...clickable, text: 'Email' })],
      '',
    ],
  ])('%s', (_, nodes, label) => {
    expect(screen(...nodes).elements.at(-1).label).toBe(label);
  });
});

test("a Compose row's last button is read after the row's texts", () => {
  const tree = screen(
    button('Like', [880, 50, 980, 150]),
    text('Track 1', [40, 30, 400, 100]),
    text('3:11', [40, 100, 200, 170]),
  );
  expect(linesOf(tree)).toEqual(['text "Track 1"', 'text "3:11"', 'button "Like"']);
});

test('a list scrolls the way that its rows lie, unless its actions say otherwise', () => {
  const axisOf = (second, more = {}) => {
    const tree = screen(
      node(
        'View',
        [0, 0, 1000, 600],
        { scrollable: true, ...more },
        button('A', [0, 0, 400, 300]),
        button('B', second),
      ),
    );
    return scrollAxisOf(tree, tree.elements[0]);
  };
  expect(axisOf([400, 0, 800, 300])).toBe('x');
  expect(axisOf([0, 300, 400, 600])).toBe('y');
  expect(axisOf([400, 0, 800, 300], { 'scroll-actions': 'forward down' })).toBe('y');
});

test("the icon at the end of Material's field is a button", () => {
  const icon = node('ImageButton', [900, 300, 1000, 400], {
    ...clickable,
    checkable: true,
    'content-desc': 'Show password',
    'resource-id': 'app:id/text_input_end_icon',
  });
  expect(linesOf(screen(icon))).toEqual(['button "Show password" off']);
});
