import type { WindowState } from '@thumbwright/core';
import { Device, Perception, rememberFrame } from '@thumbwright/device';
import { describe, expect, test } from 'vitest';
import { button, FakeDriver, list, rowAt, text, view } from './fake-driver.ts';

function setUp(views: string[], window: Partial<WindowState> = {}) {
  const driver = new FakeDriver();
  driver.show(views, window);
  const perception = new Perception(driver);
  const point = async (...args: Parameters<Perception['spot']>) => {
    const { x, y } = (await perception.spot(...args)).point;
    return [x, y];
  };
  /** The error that resolving a target throws. */
  const failure = (...args: Parameters<Perception['spot']>) =>
    perception.spot(...args).then(
      () => expect.unreachable('the target was resolved'),
      (error) => error,
    );
  return { driver, perception, point, failure };
}

// The elements get the refs e1 to e8, and each is centred at 500,50 plus 100 for each row above.
const FORM = [
  button('Sign in', rowAt(0), 'resource-id="app:id/login"'),
  button('Don&apos;t allow', rowAt(100)),
  view('ImageButton', rowAt(200), 'content-desc="Close" clickable="true"'),
  view('EditText', rowAt(300), 'hint="Email"'),
  view('CheckBox', rowAt(400), 'text="Remember" checkable="true" checked="true"'),
  button('OK', rowAt(500)),
  button('Ok', rowAt(600)),
  view(
    'LinearLayout',
    rowAt(700),
    'clickable="true"',
    text('Wi-Fi', [0, 700, 400, 800]),
    text('Connected', [600, 700, 1000, 800]),
  ),
];

describe('element targets', () => {
  test.each([
    ['e3', 250],
    ['ref=e3', 250],
    ['Sign in', 50],
    ['SIGN IN', 50],
    ['text=Sign in', 50],
    ['Close', 250],
    ['Email', 350],
    ['OK', 550],
    ['Ok', 650],
    ['Connected', 750],
    ['contains=ALLOW', 150],
    ['#login', 50],
    ['id=login', 50],
    ['id=app:id/login', 50],
    ['xpath=//*[@checked="true"]', 450],
  ])('%s is at y=%i', async (target, y) => {
    expect(await setUp(FORM).point(target)).toEqual([500, y]);
  });

  test.each([
    ['Allow', 'NOT_FOUND'],
    ['#log', 'NOT_FOUND'],
    ['xpath=//*[@selected="true"]', 'NOT_FOUND'],
    ['e99', 'STALE_REF'],
    ['ok', 'AMBIGUOUS_TARGET'],
    ['css=button', 'UNSUPPORTED'],
    ['image=no-such-template.png', 'BAD_IMAGE'],
    ['px:0,0..10,10', 'BAD_TARGET'],
  ])('%s is refused with %s', async (target, code) => {
    expect(await setUp(FORM).failure(target)).toMatchObject({ code });
  });

  test('a miss lists the near matches', async () => {
    const { details } = await setUp(FORM).failure('Sing in');
    expect(details).toEqual(['e1 button "Sign in"']);
  });

  test('a point with no space is refused with the ways to write it', async () => {
    expect((await setUp(FORM).failure('540,1200')).hint).toContain('px:540,1200');
  });

  test('a ref that is also a label needs its prefix', async () => {
    const { point, failure } = setUp([button('e2', rowAt(0)), button('e4', rowAt(100))]);
    expect(await failure('e2')).toMatchObject({ code: 'AMBIGUOUS_TARGET' });
    expect(await point('text=e2')).toEqual([500, 50]);
    expect(await point('ref=e2')).toEqual([500, 150]);
  });

  test('contains= goes to the words themselves, where the app says they are', async () => {
    const { driver, point } = setUp([text('Read the terms first', rowAt(0))]);
    const words = { left: 200, top: 0, right: 300, bottom: 100 };
    const locateText = async ({ text: whole, start, end }) =>
      whole.slice(start, end) === 'terms' ? [words] : [];
    Object.assign(driver, { locateText });
    expect(await point('contains=terms')).toEqual([250, 50]);
  });

  test('a target that appears within the timeout is found', async () => {
    const { driver, point } = setUp([text('Loading', rowAt(0))]);
    setTimeout(() => driver.show([button('Start', rowAt(100))]), 20);
    expect(await point('Start', { timeoutMs: 10_000 })).toEqual([500, 150]);
  });
});

describe('several matches', () => {
  const rows = [list(['Ann', 'Bob', 'Cy'])];

  test('an ambiguous target is refused with its candidates', async () => {
    const { code, details } = await setUp(rows).failure('Delete');
    expect(code).toBe('AMBIGUOUS_TARGET');
    expect(details.map((line) => /near "(.*)"/.exec(line)?.[1])).toEqual(['Ann', 'Bob', 'Cy']);
  });

  test('nth counts from 1, in reading order', async () => {
    const { point, failure } = setUp(rows);
    expect(await point('Delete', { nth: 1 })).toEqual([900, 50]);
    expect(await point('Delete', { nth: 3 })).toEqual([900, 250]);
    expect(await failure('Delete', { nth: 4 })).toMatchObject({ code: 'NOT_FOUND' });
  });

  test('>> searches within a label or a ref', async () => {
    const { perception, point, failure } = setUp([...rows, button('Add', rowAt(1500))]);
    expect(await point('Bob >> Delete')).toEqual([900, 150]);
    const { element } = await perception.spot('Cy');
    expect(await point(`${element.ref} >> Delete`)).toEqual([900, 250]);
    expect(await failure('Bob >> Add')).toMatchObject({ code: 'NOT_FOUND' });
    expect(await failure('Di >> Delete')).toMatchObject({ code: 'NOT_FOUND' });
  });

  test('a tap takes the one control among plain texts with the same words', async () => {
    const { driver } = setUp([text('Sign in', rowAt(0)), button('Sign in', rowAt(300))]);
    await new Device(driver).tap('Sign in');
    expect(driver.taps).toEqual([{ display: 0, x: 500, y: 350 }]);
  });
});

describe('coordinates', () => {
  const slider = [view('SeekBar', [100, 400, 900, 500], 'content-desc="Volume"')];

  test.each([
    ['px:540,1200', [540, 1200]],
    ['px:999,1999', [999, 1999]],
    ['50%,80%', [500, 1600]],
    ['100%,100%', [999, 1999]],
    ['Volume@75%,50%', [700, 450]],
    ['e1@0%,0%', [100, 400]],
    ['e1@100%,100%', [899, 499]],
  ])('%s is %j', async (target, expected) => {
    expect(await setUp(slider).point(target)).toEqual(expected);
  });

  test.each(['px:1000,10', 'px:-1,10', '50%,101%', 'Volume@110%,50%'])(
    '%s is off the screen',
    async (target) => {
      expect(await setUp(slider).failure(target)).toMatchObject({ code: 'OFF_SCREEN' });
    },
  );

  /** f1 is the whole display at half size, and f2 its lower right quarter at a fifth. */
  function withScreenshots() {
    const context = setUp(slider);
    const display = { id: 0, width: 1000, height: 2000, rotation: 0 };
    const remember = (id, left, top, width) =>
      rememberFrame(context.perception.memory, {
        id,
        display,
        picture: { width, height: 2 * width },
        shows: { left, top, right: 1000, bottom: 2000 },
      });
    remember('f1', 0, 0, 500);
    remember('f2', 500, 1000, 100);
    return context;
  }

  test('a point in a screenshot goes to the middle of the pixels that it stands for', async () => {
    const { point, failure } = withScreenshots();
    expect(await point('f1:210,400')).toEqual([421, 801]);
    expect(await point('f2:10,20')).toEqual([552, 1102]);
    expect(await failure('f2:100,20')).toMatchObject({ code: 'OFF_SCREEN' });
  });

  test.each([
    ['turned on its side', { width: 2000, height: 1000, rotation: 1 }],
    ['turned upside down', { rotation: 2 }],
    ['been resized', { width: 800 }],
  ])('a screenshot is stale once the display has %s', async (_, geometry) => {
    const { driver, failure } = withScreenshots();
    driver.show(slider, {}, geometry);
    expect(await failure('f1:10,10')).toMatchObject({ code: 'STALE_FRAME' });
  });

  test('an unknown screenshot is stale', async () => {
    expect(await withScreenshots().failure('f9:10,10')).toMatchObject({ code: 'STALE_FRAME' });
  });

  test.each([
    ['px:10,20..90,100', [10, 20, 90, 100]],
    ['10%,10%..50%,100%', [100, 200, 500, 2000]],
    ['f2:10,20..90,100', [550, 1100, 950, 1500]],
    ['Volume', [100, 400, 900, 500]],
  ])('the region of %s is %j', async (target, [left, top, right, bottom]) => {
    const { region } = await withScreenshots().perception.region(target);
    expect(region).toEqual({ left, top, right, bottom });
  });

  test('a region must lie on the display, and a point is not one', async () => {
    const { perception } = setUp(slider);
    await expect(perception.region('px:0,0..1001,9')).rejects.toMatchObject({ code: 'OFF_SCREEN' });
    await expect(perception.region('px:5,5')).rejects.toMatchObject({ code: 'BAD_TARGET' });
  });
});

describe('displays', () => {
  function twoDisplays() {
    const context = setUp([button('Map', rowAt(0))]);
    context.driver.show([button('Map', rowAt(300))], { display: 2 }, { height: 600 });
    return context;
  }

  test('a tap goes to display 0, unless the target or the call names another', async () => {
    const { driver } = twoDisplays();
    const device = new Device(driver);
    await device.tap('Map');
    const { element } = await device.tap('display=2 >> Map');
    await device.tap('Map', { display: 2 });
    await device.tap(element.ref);
    await device.tap('display=2 >> 10%,50%', { readBack: false });
    const map = { display: 2, x: 500, y: 350 };
    const share = { display: 2, x: 100, y: 300 };
    expect(driver.taps).toEqual([{ display: 0, x: 500, y: 50 }, map, map, map, share]);
  });

  test('a target and a call that name different displays are refused', async () => {
    const { perception, failure } = twoDisplays();
    const { element } = await perception.spot('display=2 >> Map');
    expect(await failure('display=2 >> Map', { display: 0 })).toMatchObject({ code: 'BAD_TARGET' });
    expect(await failure(`display=0 >> ${element.ref}`)).toMatchObject({ code: 'BAD_TARGET' });
  });

  test('a point is checked against its own display', async () => {
    const { failure } = twoDisplays();
    expect(await failure('display=2 >> px:10,700')).toMatchObject({ code: 'OFF_SCREEN' });
    expect(await failure('display=7 >> px:10,10')).toMatchObject({ code: 'UNKNOWN_DISPLAY' });
  });
});

describe('covered targets', () => {
  const keyboard = { kind: 'keyboard', bounds: { left: 0, top: 1200, right: 1000, bottom: 2000 } };
  const underKeyboard = () =>
    setUp([button('Half', [0, 1100, 1000, 1400]), button('Send', rowAt(1500))], {
      keyboard: true,
      covers: [keyboard],
    });

  test('an element under the keyboard is refused, and nothing is sent', async () => {
    const { driver } = underKeyboard();
    await expect(new Device(driver).tap('Send')).rejects.toMatchObject({
      code: 'COVERED',
      coveredBy: 'keyboard',
      delivery: 'not_sent',
    });
    expect(driver.taps).toEqual([]);
  });

  test('a partly covered element is touched where it shows', async () => {
    expect(await underKeyboard().point('Half')).toEqual([500, 1150]);
  });

  test('a share is refused only where it is covered', async () => {
    const { point, failure } = underKeyboard();
    expect(await point('Half@50%,10%')).toEqual([500, 1130]);
    expect(await failure('Half@50%,90%')).toMatchObject({ code: 'COVERED' });
  });

  test('an element that is scrolled off the display is not found', async () => {
    const { failure } = setUp([button('Top', rowAt(0)), button('Below', rowAt(2100))]);
    expect(await failure('Below')).toMatchObject({ code: 'NOT_FOUND' });
  });
});
