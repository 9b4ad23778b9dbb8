import { Perception } from '@thumbwright/device';
import { parseDump } from '@thumbwright/ui-tree';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const DISPLAY = { id: 0, width: 1000, height: 1000, rotation: 0, density: 160, on: true };
const ROW = 100;

const node = (kind, [top, bottom], more = '', inner = '', [left, right] = [0, 1000]) =>
  `<node class="android.widget.${kind}" enabled="true" bounds="[${left},${top}][${right},${bottom}]" ${more}>${inner}</node>`;

/** A device that shows whatever `show` was last given. */
function screen() {
  let xml = '';
  const look = async () => ({
    displays: [DISPLAY],
    states: [],
    windows: parseDump(`<hierarchy>${xml}</hierarchy>`),
    settled: true,
  });
  const { screens } = new Perception({ look });
  return async (...nodes) => {
    xml = node('FrameLayout', [0, 1000], '', nodes.join(''));
    return (await screens.read(0)).elements;
  };
}

const button = (label, top = 0) =>
  node('Button', [top, top + ROW], `text="${label}" resource-id="app:id/go" clickable="true"`);
const title = (label) => node('TextView', [500, 600], `text="${label}"`);

function list(rows) {
  const inner = rows.map(({ name }, at) => {
    const span = [at * ROW, (at + 1) * ROW];
    const remove = node('Button', span, 'text="Delete" clickable="true"', '', [800, 1000]);
    return node(
      'LinearLayout',
      span,
      '',
      node('TextView', span, `text="${name}"`, '', [0, 500]) + remove,
    );
  });
  return node('ListView', [0, 1000], 'scrollable="true"', inner.join(''));
}

test('as rows come and go, no ref passes from one row to another', () => {
  const edit = fc.record({
    add: fc.boolean(),
    at: fc.nat(8),
    name: fc.constantFrom('Ann', 'Bob', 'Cy'),
  });
  return fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 12 }), async (edits) => {
      const show = screen();
      const owners = new Map();
      let rows = [];
      for (const [serial, { add, at, name }] of edits.entries()) {
        const grows = (add && rows.length < 9) || rows.length === 0;
        rows = grows
          ? rows.toSpliced(at, 0, { name, serial })
          : rows.toSpliced(at % rows.length, 1);
        for (const { ref, bounds, label } of await show(list(rows))) {
          if (label !== 'Delete') continue;
          const row = rows[bounds.top / ROW];
          const owner = owners.get(ref) ?? row;
          // A row that left and a namesake that came later cannot be told apart by anyone.
          expect(rows.includes(owner) ? owner : { ...row, name: owner.name }).toEqual(row);
          owners.set(ref, row);
        }
      }
    }),
    { numRuns: 300 },
  );
});

test('a control keeps its ref when it moves, and loses it when it says something else', async () => {
  const show = screen();
  const [next] = await show(button('Next'));
  expect((await show(button('Next', 300)))[0].ref).toBe(next.ref);
  expect((await show(button('Pay', 300)))[0].ref).not.toBe(next.ref);
});

test('refs return with their whole screen, not with one that only resembles it', async () => {
  const show = screen();
  const [anns] = await show(button('Delete'), title('Ann'));
  await show(title('Contacts'));
  expect((await show(button('Delete'), title('Bob')))[0].ref).not.toBe(anns.ref);
  await show(title('Contacts'));
  expect((await show(button('Delete'), title('Ann')))[0].ref).toBe(anns.ref);
});
