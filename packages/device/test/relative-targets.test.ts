import { Device, Perception } from '@thumbwright/device';
import { describe, expect, test } from 'vitest';
import { drawnGame, type Scene } from './drawn-game.ts';
import { button, FakeDriver, list, rowAt, text, view } from './fake-driver.ts';

function setUp(...shown: Parameters<FakeDriver['show']>) {
  const driver = new FakeDriver();
  driver.show(...shown);
  const perception = new Perception(driver);
  /** Where the touch would go, or the code of the error. */
  const outcome = (target: string, nth?: number) =>
    perception.spot(target, { nth }).then(
      ({ point }) => `${point.x},${point.y}`,
      ({ code }) => code,
    );
  return { perception, device: new Device(driver), outcome };
}

const heading = (words: string, top: number) => text(words, [0, top, 300, top + 100]);
const edit = (top: number) => button('Edit', [800, top, 1000, top + 100]);
const SECTIONS = [
  heading('Billing', 0),
  edit(100),
  heading('Shipping', 300),
  edit(400),
  heading('Total', 600),
];

const cell = (words: string, column: number, row: number) =>
  text(words, [column * 300, row * 100, column * 300 + 200, row * 100 + 80]);
const TABLE = [
  ['Fruit', 'Count', 'Price'],
  ['Apple', '3', '40'],
  ['Pear', '5', '60'],
].flatMap((words, row) => words.map((each, column) => cell(each, column, row)));

describe('regex=', () => {
  test.each([
    [String.raw`regex=Item \d`, '500,50'],
    [String.raw`regex=item \d{2}`, '500,150'],
    [String.raw`regex=Item \d+`, 'AMBIGUOUS_TARGET'],
    ['regex=Item', 'NOT_FOUND'],
    ['regex=[A-Z]+', '500,250'],
    ['regex=hunter.', 'NOT_FOUND'],
  ])('%s gives %s', async (target, expected) => {
    const labels = ['Item 7', 'Item 42', 'ABC', 'abc'].map((label, at) =>
      button(label, rowAt(at * 100)),
    );
    const secret = view('EditText', rowAt(900), 'password="true" hint="PIN:" text="hunter2"');
    expect(await setUp([...labels, secret]).outcome(target)).toBe(expected);
  });
});

describe('sides', () => {
  test.each([
    ['below=Billing >> Edit', '900,150'],
    ['below=regex=Ship.* >> Edit@0%,0%', '800,400'],
    ['above=Total >> Edit', '900,450'],
    ['below=Total >> Edit', 'NOT_FOUND'],
    ['right-of=Billing >> Edit', 'NOT_FOUND'],
    ['below=Billing >> above=Shipping >> Edit', '900,150'],
    ['below=Billing >> above=Total >> Edit', 'AMBIGUOUS_TARGET'],
    ['below=regex=.*ing >> Edit', 'AMBIGUOUS_TARGET'],
  ])('among sections, %s gives %s', async (target, expected) =>
    expect(await setUp(SECTIONS).outcome(target)).toBe(expected),
  );

  test.each([
    ['below=Count', '400,140'],
    ['left-of=60', '400,240'],
    ['below=Price >> right-of=Pear', '700,240'],
    [String.raw`right-of=Pear >> below=Price >> regex=\d+`, '700,240'],
    [String.raw`below=Price >> regex=\d+`, '700,140'],
    ['above=Fruit', 'NOT_FOUND'],
  ])('in a table, %s gives %s', async (target, expected) =>
    expect(await setUp(TABLE).outcome(target)).toBe(expected),
  );

  test('a nearer match off to the side and one straight ahead are both candidates', async () => {
    const { outcome } = setUp([
      heading('Pro', 0),
      button('Buy', [600, 200, 900, 300]),
      button('Buy', [0, 500, 300, 600]),
    ]);
    expect(await outcome('below=Pro >> Buy')).toBe('AMBIGUOUS_TARGET');
    expect(await outcome('below=Pro >> Buy', 2)).toBe('150,550');
  });

  test("a row's neighbour is its own, and a covered one is not passed over", async () => {
    const covers = [
      { kind: 'bar', bounds: { left: 700, top: 100, right: 1000, bottom: 200 } },
    ] as const;
    const { outcome } = setUp([list(['Alpha', 'Beta', 'Gamma'])], { covers: [...covers] });
    expect(await outcome('right-of=Gamma >> Delete')).toBe('900,250');
    expect(await outcome('below=Alpha >> Delete')).toBe('COVERED');
  });

  test('a label stands for itself, and not for the field or row that goes by it', async () => {
    const field = view('EditText', rowAt(100), 'hint="" clickable="true"');
    const row = view(
      'LinearLayout',
      rowAt(300),
      'clickable="true"',
      heading('Wi-Fi', 300),
      edit(300),
    );
    const { outcome } = setUp([heading('Email', 0), field, row]);
    expect(await outcome('below=Email')).toBe('500,150');
    expect(await outcome('right-of=Wi-Fi')).toBe('900,350');
  });

  test("in a chat, the other side's reply is not passed over", async () => {
    const { outcome } = setUp([
      heading('Hello', 0),
      text('Hi', [700, 120, 1000, 220]),
      heading('Lunch?', 240),
    ]);
    expect(await outcome('below=Hello')).toBe('AMBIGUOUS_TARGET');
    expect(await outcome('below=Hello', 1)).toBe('850,170');
  });

  test('a control that scrolls is a neighbour, and a text for screen readers is not', async () => {
    const { outcome } = setUp([
      heading('Country', 0),
      text('Choose one', [0, 100, 2, 103]),
      view('Spinner', rowAt(110), 'clickable="true" scrollable="true"', heading('Peru', 110)),
      button('Save', rowAt(300)),
    ]);
    expect(await outcome('below=Country')).toBe('500,160');
  });

  test('a switch is beside its title, and the title is above its summary', async () => {
    const toggle = (top: number, more = '') =>
      view('Switch', [800, top, 1000, top + 100], `checkable="true" ${more}`);
    const { outcome } = setUp([
      view('LinearLayout', rowAt(0), 'clickable="true"', heading('Wi-Fi', 0), toggle(0)),
      view(
        'View',
        [0, 300, 1000, 420],
        '',
        text('Dark mode', [0, 300, 300, 360]),
        text('Saves power', [0, 370, 300, 420]),
        toggle(310, 'clickable="true"'),
      ),
    ]);
    expect(await outcome('right-of=Wi-Fi')).toBe('500,50');
    expect(await outcome('left-of=Wi-Fi')).toBe('NOT_FOUND');
    expect(await outcome('above=Saves power')).toBe('900,360');
  });

  test('an exact match on the wrong side does not hide another', async () => {
    const { outcome } = setUp([
      button('ok', rowAt(0)),
      heading('Sure?', 100),
      button('OK', rowAt(200)),
    ]);
    expect(await outcome('below=Sure? >> ok')).toBe('500,250');
  });

  test('a miss says which half failed', async () => {
    const { perception } = setUp(SECTIONS);
    const { notes, near } = await perception.find('below=Biling >> Edit', {});
    expect([notes, near[0].label]).toEqual([
      ['nothing matches "Biling", which follows below='],
      'Billing',
    ]);
    expect((await perception.find('below=Total >> Edit', {})).notes).toEqual([
      'no match lies below e5 text "Total"',
    ]);
  });

  test('a ref as the anchor is recorded by its label, for another run', async () => {
    const { device } = setUp(SECTIONS);
    await device.observe();
    const { aims } = await device.tap('below=e3 >> Edit', { readBack: false });
    expect((await aims())[0].targets[0]).toBe('below=Shipping >> Edit');
  });

  test('a wait judges the nearest match alone', async () => {
    const box = (top: number, checked: boolean) =>
      view('CheckBox', rowAt(top), `text="Save" checkable="true" checked="${checked}"`);
    const { device } = setUp([
      heading('Billing', 0),
      box(100, false),
      heading('Shipping', 200),
      box(300, true),
    ]);
    const wait = (target, state) => device.waitFor(target, { state, timeoutMs: 0 });
    await wait('below=Shipping >> Save', 'checked');
    await wait('above=Billing >> Save', 'gone');
    await expect(wait('below=Billing >> Save', 'checked')).rejects.toMatchObject({
      code: 'EXPECT_FAILED',
    });
  });
});

test('drawn text takes both forms, and is gone only if it was read before', async () => {
  const { device, lines, tapped } = drawnGame();
  const sword: Scene['texts'] = [
    ['Sword', [100, 400, 300, 460]],
    ['120 gold', [600, 400, 900, 460]],
  ];
  await lines({
    texts: [...sword, ['Shield', [100, 800, 300, 860]], ['80 gold', [600, 800, 900, 860]]],
  });
  expect(await tapped('right-of=Shield >> regex=.* gold')).toEqual({ x: 750, y: 830 });
  expect(await tapped('above=regex=8. gold')).toEqual({ x: 750, y: 430 });

  await lines({ texts: [...sword, ['SWORD', [100, 800, 300, 860]]] });
  expect(await tapped('below=120 gold >> Sword')).toEqual({ x: 200, y: 830 });

  await lines({ texts: sword });
  const gone = (target) => device.waitFor(target, { state: 'gone', timeoutMs: 0 });
  await gone('regex=8. gold');
  for (const target of ['regex=.* gems', 'below=Sword', 'below=Sword >> Axe'])
    await expect(gone(target)).rejects.toMatchObject({ inconclusive: true });
});
