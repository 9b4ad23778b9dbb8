import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { containsPoint, type Cover } from '@thumbwright/core';
import {
  button,
  clickable,
  displays,
  dump,
  labelled,
  linesOf,
  node,
  read,
  SCREEN,
  screen,
  text,
  window,
} from './dumps.ts';

const keyboard: Cover = {
  kind: 'keyboard',
  bounds: { left: 0, top: 1200, right: 1000, bottom: 2000 },
};

describe('a tap point', () => {
  test('lies above the keyboard, or is absent', () => {
    const tree = read(
      dump(button('Half', [0, 1100, 1000, 1400]), button('Under', [0, 1400, 1000, 1500])),
      { covers: [keyboard] },
    );
    expect(labelled(tree, 'Half').point).toEqual({ x: 500, y: 1150 });
    expect(labelled(tree, 'Under').point).toBeUndefined();
    expect(labelled(tree, 'Under').coveredBy).toBe('keyboard');
  });

  test('lies in the part that its list and the display show', () => {
    const xml = dump(
      node(
        'ScrollView',
        [0, 0, 1000, 1000],
        { scrollable: true },
        button('Cut', [0, 900, 1000, 1300]),
        button('Out', [0, 1300, 1000, 1400]),
      ),
    );
    const { elements } = read(xml, { size: { width: 600, height: 2000 } });
    expect(elements.slice(1)).toMatchObject([{ label: 'Cut', point: { x: 300, y: 950 } }]);
  });

  test("avoids a row's own button", () => {
    const tree = screen(
      node(
        'View',
        [0, 0, 1000, 200],
        { ...clickable, text: 'Row' },
        button('Buy', [400, 0, 1000, 200]),
      ),
    );
    expect(labelled(tree, 'Row').point).toEqual({ x: 200, y: 100 });
  });

  test.each([false, true])('avoids a disabled floating button (listed first: %s)', (first) => {
    const nodes = [
      button('Row', [0, 0, 1000, 200]),
      button('Add', [400, 0, 700, 200], { enabled: false }),
    ];
    const tree = screen(...(first ? nodes.toReversed() : nodes));
    expect(labelled(tree, 'Row').point).toEqual({ x: 200, y: 100 });
    expect(labelled(tree, 'Add').point).toEqual({ x: 550, y: 100 });
  });

  test('is free of any covers whenever a free pixel exists', async () => {
    const rect = fc
      .tuple(fc.nat(11), fc.nat(11), fc.nat(11), fc.nat(11))
      .map(([left, top, width, height]) => ({
        left,
        top,
        right: left + width + 1,
        bottom: top + height + 1,
      }));
    const pixels = Array.from({ length: 144 }, (_, at) => ({ x: at % 12, y: Math.floor(at / 12) }));
    await fc.assert(
      fc.property(fc.array(rect, { maxLength: 6 }), (rects) => {
        const covers = rects.map((bounds): Cover => ({ kind: 'window', bounds }));
        const { point } = read(dump(button('Go', [0, 0, 12, 12])), { covers }).elements[0]!;
        const free = pixels.filter((pixel) => !rects.some((cover) => containsPoint(cover, pixel)));
        if (free.length > 0) expect(free).toContainEqual(point);
        else expect(point).toBeUndefined();
      }),
    );
  });

  test('is found for each of thousands of controls', () => {
    const cells = Array.from({ length: 5000 }, (_, at) => {
      const [left, top] = [(at % 50) * 20, Math.floor(at / 50) * 20];
      return button(`c${at}`, [left, top, left + 20, top + 20]);
    });
    const { elements } = screen(...cells);
    expect(
      elements.filter(({ bounds, point }) => point && containsPoint(bounds, point)),
    ).toHaveLength(5000);
  });
});

describe('an element is covered', () => {
  test('by a page that is drawn later, and not without that evidence', () => {
    const pages = (order: number) =>
      screen(
        button('New', SCREEN, { 'drawing-order': 2 * order }),
        button('Old', [0, 0, 500, 100], { 'drawing-order': order }),
      );
    expect(linesOf(pages(1))).toEqual(['button "New"', 'button "Old" covered']);
    expect(linesOf(pages(0))).toEqual(['button "New"', 'button "Old"']);
  });

  test('by the bar that its list scrolls under', () => {
    const tree = screen(
      node('ScrollView', SCREEN, { scrollable: true }, button('Last', [0, 1900, 1000, 2000])),
      button('Home', [0, 1850, 500, 2000]),
      button('More', [500, 1850, 1000, 2000]),
    );
    expect(labelled(tree, 'Last').coveredBy).toBe('element');
    expect(labelled(tree, 'Home').point).toEqual({ x: 250, y: 1925 });
  });

  test.each([0, 300])('by an open drawer at x = %i', (left) => {
    const tree = screen(
      node(
        'androidx.drawerlayout.widget.DrawerLayout',
        SCREEN,
        {},
        node(
          'FrameLayout',
          [left, 0, left + 700, 2000],
          {},
          button('Inbox', [left, 0, left + 700, 100]),
        ),
        node('FrameLayout', SCREEN, {}, button('Mail', [0, 0, 1000, 100])),
      ),
    );
    expect(linesOf(tree)).toEqual(['button "Inbox"', 'button "Mail" covered']);
  });
});

describe('several windows', () => {
  const content = [button('Top', [0, 0, 1000, 200]), button('Low', [0, 1500, 1000, 1600])];
  const app = (focused: boolean) => window('APPLICATION', 0, SCREEN, { focused }, ...content);
  const bar = window('SYSTEM', 9, [0, 0, 1000, 120], {}, text('12:00', [0, 0, 200, 100]));

  test('bars and the keyboard only cover', () => {
    const keys = window(
      'INPUT_METHOD',
      5,
      [0, 1200, 1000, 2000],
      {},
      button('q', [0, 1200, 99, 1300]),
    );
    expect(read(displays(bar + keys + app(true))).elements).toMatchObject([
      { label: 'Top', point: { x: 500, y: 160 } },
      { label: 'Low', coveredBy: 'keyboard' },
    ]);
  });

  test('a focused dialog hides the app', () => {
    const dialog = window(
      'APPLICATION',
      1,
      [100, 800, 900, 1100],
      { focused: true },
      button('OK', [100, 800, 500, 900]),
    );
    expect(linesOf(read(displays(bar + dialog + app(false))))).toEqual(['button "OK"']);
  });

  test('a popup is listed, and is not covered by itself', () => {
    const popup = window(
      'APPLICATION',
      1,
      [0, 1400, 1000, 1700],
      {},
      button('Pick', [0, 1400, 1000, 1700]),
    );
    const covers: Cover[] = [
      { kind: 'window', bounds: { left: 0, top: 1400, right: 1000, bottom: 1700 } },
    ];
    expect(linesOf(read(displays(popup + app(true)), { covers }))).toEqual([
      'button "Top"',
      'button "Low" covered',
      'button "Pick"',
    ]);
  });

  test('both halves of a split screen are listed, through a dimmer', () => {
    const xml = displays(
      window('ACCESSIBILITY_OVERLAY', 2, SCREEN, {}) +
        window('APPLICATION', 1, [0, 1000, 1000, 2000], { focused: true }, content[1]!) +
        window('APPLICATION', 0, [0, 0, 1000, 1000], {}, content[0]!),
    );
    expect(linesOf(read(xml))).toEqual(['button "Top"', 'button "Low"']);
  });

  test('each display is read alone', () => {
    const xml = displays(app(true), window('APPLICATION', 0, SCREEN, {}, button('Map', SCREEN)));
    expect(read(xml, { display: 1 }).elements).toMatchObject([{ label: 'Map', display: 1 }]);
    expect(read(xml, { display: 7 })).toMatchObject({ elements: [], empty: true });
  });
});

test('in a crowd of overlapping controls, a point is never on one that lies in front', async () => {
  const side = fc.integer({ min: 20, max: 400 });
  const pin = fc.record({ x: fc.nat(500), y: fc.nat(500), width: side, height: side });
  await fc.assert(
    fc.property(fc.array(pin, { minLength: 2, maxLength: 150, size: 'max' }), (drawn) => {
      const pins = drawn.map(({ x, y, width, height }, at) => ({
        order: at + 1,
        rect: { left: x, top: y, right: x + width, bottom: y + height },
      }));
      // A dump sorts them by position.
      const nodes = pins
        .toSorted((a, b) => a.rect.top - b.rect.top)
        .map(({ order, rect: { left, top, right, bottom } }) =>
          button(`Pin ${order}`, [left, top, right, bottom], { 'drawing-order': order }),
        );
      const tree = screen(...nodes);
      for (const { order } of pins) {
        const { point } = labelled(tree, `Pin ${order}`);
        const hit = point && pins.findLast(({ rect }) => containsPoint(rect, point));
        if (point || order === pins.length) expect(hit?.order).toBe(order);
      }
    }),
  );
});
