import { ThumbwrightError } from '@thumbwright/core';
import { Device, Perception } from '@thumbwright/device';
import { describe, expect, test } from 'vitest';
import { drawnGame } from './drawn-game.ts';
import { button, FakeDriver, list, rowAt, text, view } from './fake-driver.ts';

const targetOf = (selector) => `maestro=${JSON.stringify(selector)}`;

function setUp(...shown: Parameters<FakeDriver['show']>) {
  const driver = new FakeDriver();
  driver.show(...shown);
  Object.assign(driver, {
    frame: () => Promise.reject(new ThumbwrightError('SECURE_SCREEN', 'no picture', '')),
  });
  const perception = new Perception(driver);
  const find = async (selector) => (await perception.find(targetOf(selector), {})).elements;
  const tops = async (selector) => (await find(selector)).map(({ bounds }) => bounds.top);
  const spot = (selector, share = '') => perception.spot(targetOf(selector) + share, { nth: 1 });
  const failure = (selector) =>
    spot(selector).then(
      () => expect.unreachable(),
      (error) => error,
    );
  const gone = (selector) =>
    new Device(driver).waitFor(targetOf(selector), { state: 'gone', timeoutMs: 0 });
  return { driver, find, tops, spot, failure, gone };
}

const FORM = [
  text('Save', rowAt(0)),
  button('Save', rowAt(100), 'resource-id="app:id/save"'),
  text('Two&#10;lines', rowAt(200)),
  text('$5 (net)', rowAt(300)),
  text('+1 555', rowAt(400)),
  view('EditText', rowAt(500), 'hint="Email" text="a@b.co" focused="true"'),
  view('ImageButton', [0, 600, 100, 702], 'content-desc="Close" enabled="false"'),
  view(
    'FrameLayout',
    rowAt(800),
    'content-desc="Card" resource-id="card"',
    text('Card', [0, 810, 500, 890]),
  ),
  view(
    'EditText',
    rowAt(900),
    'password="true" text="hunter2" hint="PIN" resource-id="app:id/pin"',
  ),
  text('Barely', [0, 1995, 1000, 2095]),
];

describe('matching', () => {
  test.each([
    [{ text: 'save' }, [100, 0]],
    [{ text: 'Sav' }, []],
    [{ text: 'Save', index: 0 }, [0]],
    [{ text: 'Save', index: -1 }, [100]],
    [{ text: 'Save', index: 2 }, []],
    [{ text: 'Two lines' }, [200]],
    [{ text: '$5 (net)' }, [300]],
    [{ text: '+1 555' }, [400]],
    [{ text: 'Email', focused: true }, [500]],
    [{ id: 'sa.e' }, [100]],
    [{ id: 'app:id/save' }, [100]],
    [{ enabled: false }, [600]],
    [{ traits: 'SQUARE text' }, [600]],
    [{ width: 98, height: 100, tolerance: 2 }, [600]],
    [{ text: 'Card' }, [810]],
    [{ text: 'Card', id: 'card' }, [800]],
    [{ text: 'hunter.*' }, []],
    [{ text: 'Barely' }, [1995]],
    [{ css: 'a' }, 'UNSUPPORTED'],
  ])('%j', async (selector, expected) => {
    expect(
      await setUp(FORM)
        .tops(selector)
        .catch(({ code }) => code),
    ).toEqual(expected);
  });

  const [Delete, Beta] = [{ text: 'Delete' }, { text: 'Beta' }];
  test.each([
    [{ ...Delete, below: { text: 'Alpha' } }, [100, 200]],
    // Neither nearness nor the same line counts.
    [{ ...Delete, above: { text: 'Gamma' } }, [0, 100]],
    [{ ...Delete, rightOf: Beta }, [0, 100, 200]],
    [{ ...Delete, leftOf: Beta }, []],
    [{ containsChild: Beta }, [100]],
    [{ ...Delete, childOf: { containsChild: Beta } }, [100]],
    [{ ...Delete, childOf: { containsChild: Delete } }, [0]],
    [{ containsDescendants: [Beta, Delete], index: -1 }, [100]],
    [{ containsDescendants: [{ containsChild: Beta }, { text: 'Omega' }] }, []],
  ])('%j', async (selector, expected) => {
    expect(await setUp([list(['Alpha', 'Beta', 'Gamma'])]).tops(selector)).toEqual(expected);
  });

  test('leaves out a screen that a later one is painted over', async () => {
    const page = (name: string) =>
      view(
        'FrameLayout',
        [0, 0, 1000, 2000],
        `resource-id="${name}"`,
        ...[0, 100, 200].map((top) => button(`${name} ${top}`, rowAt(top))),
      );
    const { tops, failure } = setUp([page('old'), page('new')]);
    expect([await tops({ text: '.* 100' }), await tops({ id: 'old' })]).toEqual([[100], []]);
    // An index counts its nodes, unless that picks one of them.
    for (const index of [0, 1]) expect(await tops({ text: '.* 0', index })).toEqual([0]);
    expect((await failure({ text: 'old 0' })).details.join()).toContain('painted over');
  });

  test('a pattern that would never end is refused', async () => {
    const error = await setUp([text('a'.repeat(60), rowAt(0))]).failure({ text: '(a+)+b' });
    expect(error).toMatchObject({
      code: 'BAD_TARGET',
      message: expect.stringContaining('limit of 2 s'),
    });
  });
});

describe('a match', () => {
  const row = view(
    'LinearLayout',
    rowAt(0),
    'clickable="true"',
    text('Wi-Fi', [0, 0, 400, 100]),
    text('On', [600, 0, 1000, 100]),
  );
  const wrapper = view(
    'FrameLayout',
    rowAt(200),
    'resource-id="box"',
    button('Buy', [400, 200, 600, 300]),
  );

  test("is touched at its own centre, and has its control's label", async () => {
    const { spot } = setUp([row, wrapper]);
    expect(await spot({ text: 'On' })).toMatchObject({
      point: { x: 800, y: 50 },
      element: { ref: 'e1', role: 'button', label: 'Wi-Fi · On', nodeText: 'On' },
    });
    expect((await spot({ text: 'On' }, '@25%,50%')).point.x).toBeCloseTo(700, -1);
    expect(await spot({ id: 'box' })).toMatchObject({
      point: { x: 500, y: 250 },
      element: { label: 'Buy', nodeText: '' },
    });
  });

  test('keeps its centre under a control of the design, but not under one that it scrolled under', async () => {
    const search = button('Search', rowAt(1500), 'drawing-order="1"');
    const field = button('', [100, 1500, 1000, 1600], 'drawing-order="2"');
    const rows = view(
      'ListView',
      [0, 0, 1000, 1000],
      'scrollable="true"',
      button('Row', rowAt(400)),
    );
    const { spot } = setUp([rows, button('Add', [450, 400, 550, 500]), search, field]);
    expect((await spot({ text: 'Search' })).point).toEqual({ x: 500, y: 1550 });
    expect(Math.abs((await spot({ text: 'Row' })).point.x - 500)).toBeGreaterThan(50);
  });

  test('never holds a password', async () => {
    const [field] = await setUp(FORM).find({ id: 'pin' });
    expect(field.nodeText).toBe('•••••••');
    expect(JSON.stringify(field)).not.toContain('hunter2');
  });

  test('is touched clear of a cover, or refused', async () => {
    const covers = [
      { kind: 'bar', bounds: { left: 0, top: 40, right: 1000, bottom: 300 } },
    ] as const;
    const { spot, failure } = setUp([row, wrapper], { covers: [...covers] });
    expect((await spot({ text: 'On' })).point).toEqual({ x: 800, y: 20 });
    expect((await failure({ text: 'Buy' })).code).toBe('COVERED');
  });
});

describe('a miss', () => {
  test.each([
    [{ text: '.*Gama.*' }, 'button "Gamma"'],
    [{ text: 'Delete', below: { text: 'Gama' } }, 'under below, no node fits text: "Gama"'],
    [{ text: 'Delete', below: { text: 'Gama' } }, 'button "Gamma"'],
    [{ text: 'Delete', below: { text: 'Gamma' } }, 'text gives 2 nodes, and below leaves none'],
    [{ text: 'Delete', index: 5 }, 'index: 5 leaves none'],
    [{ id: 'com.android.systemui:id/back' }, 'use pressKey'],
  ])('of %j says %s', async (selector, words) => {
    const { code, details } = await setUp([list(['Alpha', 'Gamma'])]).failure(selector);
    expect([code, details.join('\n')]).toEqual(['NOT_FOUND', expect.stringContaining(words)]);
  });

  test('says when the keyboard is to blame', async () => {
    const bounds = { left: 0, top: 90, right: 1000, bottom: 2000 };
    const page = `<node class="android.webkit.WebView" bounds="[0,1100][1000,1900]">${text('Terms', rowAt(1200))}</node>`;
    const { tops, failure } = setUp([...FORM, page], {
      keyboard: true,
      covers: [{ kind: 'keyboard', bounds }],
    });
    expect(await tops({ text: 'Save' })).toEqual([0]);
    expect(await tops({ text: 'Terms' })).toEqual([1200]);
    expect((await failure({ id: 'save' })).details.join()).toContain('under the keyboard');
  });

  test('proves absence behind a dialog, but not on a display that is off', async () => {
    await setUp([button('OK', rowAt(0))], { dialog: true }).gone({ text: 'Save' });
    await expect(
      setUp([button('OK', rowAt(0))], {}, { on: false }).gone({ text: 'Save' }),
    ).rejects.toMatchObject({ inconclusive: true });
    await expect(setUp(FORM).gone({ text: 'Save' })).rejects.toMatchObject({ inconclusive: false });
  });

  test('proves nothing if its words are drawn on a canvas, or the tree was not read', async () => {
    const { device, lines } = drawnGame();
    await lines({ texts: [['Level 3', [200, 400, 800, 480]]] });
    const gone = (selector) => device.waitFor(targetOf(selector), { state: 'gone', timeoutMs: 0 });
    await gone({ text: 'Level 4' });
    await gone({ text: '.*', id: 'banner' });
    await expect(gone({ text: 'Level .' })).rejects.toMatchObject({
      inconclusive: true,
      hint: expect.stringContaining('drawnText'),
    });

    const broken = setUp(FORM);
    broken.driver.read = () =>
      Promise.reject(new ThumbwrightError('DUMP_FAILED', 'no dump', 'Try again.'));
    await expect(broken.gone({ text: 'Nothing' })).rejects.toMatchObject({ inconclusive: true });
  });
});
