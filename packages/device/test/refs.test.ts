import type { WindowState } from '@thumbwright/core';
import { Device, type DeviceMemory, type DeviceOptions } from '@thumbwright/device';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { button, FakeDriver, list, ROW, rowAt, text, view } from './fake-driver.ts';

/** `show` puts views on the screen, and returns the elements that the device then reads. */
function setUp(options: DeviceOptions = {}) {
  const driver = new FakeDriver();
  const device = new Device(driver, options);
  const show = async (views: string[], window: Partial<WindowState> = {}) => {
    driver.show(views, window);
    return (await device.observe({ display: window.display })).elements;
  };
  const refs = async (...args: Parameters<typeof show>) =>
    (await show(...args)).map(({ ref }) => ref);
  return { driver, device, show, refs };
}

const go = (label: string, top = 0) => button(label, rowAt(top), 'resource-id="app:id/go"');
const title = (label: string) => text(label, rowAt(500));
const deleteRefs = (elements) =>
  elements.filter(({ label }) => label === 'Delete').map(({ ref }) => ref);
const shared = (a: string[], b: string[]) => a.filter((ref) => b.includes(ref));

describe('a ref stays with its element', () => {
  test('a control keeps its ref when it moves, and loses it when it says something else', async () => {
    const { refs } = setUp();
    const [next] = await refs([go('Next')]);
    expect(await refs([go('Next', 300)])).toEqual([next]);
    expect(await refs([go('Pay', 300)])).not.toContain(next);
  });

  test('a tap by ref goes to where the element is now', async () => {
    const { driver, device, refs } = setUp();
    const [next] = await refs([go('Next')]);
    driver.show([go('Next', 300)]);
    await device.tap(next);
    expect(driver.taps).toEqual([{ display: 0, x: 500, y: 350 }]);
  });

  test('a counter keeps its ref as its number changes, and a new text does not take it', async () => {
    const { refs } = setUp();
    const counter = await refs([title('3 items')]);
    expect(await refs([title('12 items')])).toEqual(counter);
    expect(await refs([title('Cart is empty')])).not.toEqual(counter);
  });

  test('a field keeps its ref and its label when typing hides its hint', async () => {
    const { show } = setUp();
    const [empty] = await show([view('EditText', rowAt(0), 'hint="Email"')]);
    const [filled] = await show([view('EditText', rowAt(0), 'text="ada"')]);
    expect(filled).toMatchObject({ ref: empty.ref, label: 'Email', value: 'ada' });
  });

  test.each([
    ['activity', { activity: '.Other' }],
    ['app', { app: 'other' }],
    ['display', { display: 2 }],
  ])('the same button in another %s has another ref', async (_, window) => {
    const { refs } = setUp();
    expect(shared(await refs([go('OK')]), await refs([go('OK')], window))).toEqual([]);
  });

  test("one dialog's OK does not pass its ref to the next dialog's", async () => {
    const { refs } = setUp();
    const ask = (question: string) => refs([title(question), go('OK', 700)], { dialog: true });
    expect(shared(await ask('Save?'), await ask('Erase all?'))).toEqual([]);
  });
});

describe('list rows', () => {
  test('as rows come and go, no ref passes from one row to another', () => {
    const edit = fc.record({
      add: fc.boolean(),
      at: fc.nat(8),
      name: fc.constantFrom('Ann', 'Bob', 'Cy'),
    });
    return fc.assert(
      fc.asyncProperty(fc.array(edit, { maxLength: 12 }), async (edits) => {
        const { show } = setUp();
        const owners = new Map();
        let rows = [];
        for (const [serial, { add, at, name }] of edits.entries()) {
          const grows = (add && rows.length < 9) || rows.length === 0;
          rows = grows
            ? rows.toSpliced(at, 0, { name, serial })
            : rows.toSpliced(at % rows.length, 1);
          for (const { ref, bounds, label } of await show([list(rows.map((row) => row.name))])) {
            if (label !== 'Delete') continue;
            const row = rows[bounds.top / ROW];
            const owner = owners.get(ref) ?? row;
            // A row that left cannot be told from a later one with the same name.
            expect(rows.includes(owner) ? owner : { ...row, name: owner.name }).toEqual(row);
            owners.set(ref, row);
          }
        }
      }),
      { numRuns: 300 },
    );
  });

  test('after a scroll, refs follow the data and not the recycled views', async () => {
    const { show } = setUp();
    const before = deleteRefs(await show([list(['Ann', 'Bob', 'Cy'])]));
    const after = deleteRefs(await show([list(['Bob', 'Cy', 'Di'])]));
    expect(after.slice(0, 2)).toEqual(before.slice(1));
    expect(before).not.toContain(after[2]);
  });

  test('the button of a one-row list gets a new ref when the row shows other data', async () => {
    const { show } = setUp();
    const anns = deleteRefs(await show([list(['Ann'])]));
    expect(deleteRefs(await show([list(['Bob'])]))).not.toEqual(anns);
  });

  test('identical rows keep their refs until they shift', async () => {
    const { driver, device, show } = setUp();
    const before = deleteRefs(await show([list(['Ann', 'Ann'])]));
    expect(deleteRefs(await show([list(['Ann', 'Ann'])]))).toEqual(before);
    expect(shared(before, deleteRefs(await show([list(['Bob', 'Ann', 'Ann'])])))).toEqual([]);
    await expect(device.tap(before[1])).rejects.toMatchObject({
      code: 'STALE_REF',
      message: expect.stringContaining('can no longer be told from others like it'),
    });
    expect(driver.taps).toEqual([]);
  });
});

describe('earlier screens', () => {
  test('refs return with their whole screen, not with one that only resembles it', async () => {
    const { refs } = setUp();
    const [anns] = await refs([go('Delete'), title('Ann')]);
    await refs([title('Contacts')]);
    expect(await refs([go('Delete'), title('Bob')])).not.toContain(anns);
    await refs([title('Contacts')]);
    expect((await refs([go('Delete'), title('Ann')]))[0]).toBe(anns);
  });

  test.each([
    ['a dialog', { dialog: true }],
    ['another activity', { activity: '.Details' }],
  ])('a screen gets its refs back after %s', async (_, window) => {
    const { refs } = setUp();
    const before = await refs([list(['Ann', 'Bob'])]);
    await refs([title('Sure?'), go('OK', 700)], window);
    expect(await refs([list(['Ann', 'Bob'])])).toEqual(before);
  });

  test('a stale ref is refused, and its old position is not tapped', async () => {
    const { driver, device, refs } = setUp();
    const [next] = await refs([go('Next')]);
    driver.show([go('Pay')]);
    await expect(device.tap(next)).rejects.toMatchObject({
      code: 'STALE_REF',
      message: `${next} (button "Next") has left the screen`,
      delivery: 'not_sent',
    });
    expect(driver.taps).toEqual([]);
  });
});

describe('saved memory', () => {
  /** Each call starts a new device from the last one's memory, as the CLI does. */
  function restarts() {
    let memory: DeviceMemory = { scopes: [], frames: [] };
    let next = 1;
    return () => {
      memory = JSON.parse(JSON.stringify(memory));
      return setUp({ memory, ids: (count) => (next += count) - count });
    };
  }

  test('a ref from one run works in the next', async () => {
    const restart = restarts();
    const [, bobs] = deleteRefs(await restart().show([list(['Ann', 'Bob'])]));
    const { driver, device } = restart();
    driver.show([list(['Bob', 'Cy'])]);
    await device.tap(bobs);
    expect(driver.taps).toEqual([{ display: 0, x: 900, y: 50 }]);
  });

  test('a later run reuses no ref, and restores those of a screen that comes back', async () => {
    const restart = restarts();
    const first = await restart().refs([go('Next')]);
    expect(shared(first, await restart().refs([go('Pay')]))).toEqual([]);
    expect(await restart().refs([go('Next')])).toEqual(first);
  });

  test('the stored field names stay as they are', async () => {
    const memory: DeviceMemory = { scopes: [], frames: [] };
    await setUp({ memory }).show([go('Next')], { activity: '.Main' });
    const place = 'app|.Main|false|false';
    expect(memory.scopes.find(({ reader }) => reader === 'tree')).toMatchObject({
      display: 0,
      current: { place, app: 'app', overlay: false, elements: [{ ref: 'e1', label: 'Next' }] },
      earlier: [],
      labels: [{ place, app: 'app', label: 'Next' }],
    });
  });
});
