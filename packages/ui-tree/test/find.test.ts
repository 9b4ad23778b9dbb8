import { describe, expect, test } from 'vitest';
import { findElements, nearMatches, renderElement } from '@thumbwright/ui-tree';
import { button, clickable, find, node, SCREEN, screen, text } from './dumps.ts';

const column = (...labels: string[]) =>
  screen(...labels.map((label, at) => button(label, [0, at * 100, 1000, at * 100 + 100])));
const labels = (elements: { label: string }[]) => elements.map(({ label }) => label);

describe('by text', () => {
  test.each([
    ['Allow', ["Don't allow", 'ALLOW', 'Allow'], ['Allow']],
    ['allow', ["Don't allow", 'ALLOW', 'Allow'], ['ALLOW', 'Allow']],
    ['Allow', ["Don't allow", 'Allow once'], []],
    ["Don't allow", ['Don’t\u00a0allow'], ['Don’t\u00a0allow']],
    ['Wi-Fi', ['\u200eWi\u2011Fi'], ['\u200eWi\u2011Fi']],
    ['Caf\u00e9', ['Cafe\u0301'], ['Cafe\u0301']],
    ['iptal', ['İPTAL'], ['İPTAL']],
    ['Search', ['Search\nTab 3 of 3'], ['Search\nTab 3 of 3']],
    [String.raw`Search\nTab 3 of 3`, ['Search\nTab 3 of 3'], ['Search\nTab 3 of 3']],
    ['Loading…', ['Loading failed'], []],
    ['contains=ALLOW', ["Don't allow", 'Deny'], ["Don't allow"]],
  ])('%j among %j', (target, present, expected) => {
    expect(labels(find(column(...present), target))).toEqual(expected);
  });

  test('a label copied from a cut line', () => {
    const tree = column('lorem ipsum '.repeat(80), 'lorem');
    const copied = JSON.parse(renderElement(tree.elements[0]!).replace('e1 button ', '')) as string;
    expect(copied).toMatch(/…$/);
    expect(find(tree, copied)).toEqual([tree.elements[0]]);
  });

  test("a field's hint or value, but not a password", () => {
    const tree = screen(
      node('EditText', [0, 0, 1000, 100], { text: 'Ada', hint: 'Name' }),
      node('EditText', [0, 100, 1000, 200], { text: 'hunter2', hint: 'Key', password: true }),
    );
    expect(['Name', 'Ada', 'hunter2'].map((target) => find(tree, target).length)).toEqual([
      1, 1, 0,
    ]);
  });

  test('a heading and a button are both given', () => {
    const tree = screen(text('Sign in', [0, 0, 500, 100]), button('Sign in', [0, 200, 500, 300]));
    expect(find(tree, 'Sign in').map(({ role }) => role)).toEqual(['text', 'button']);
  });

  test('a title names its row, not the switch that borrowed it', () => {
    const tree = screen(
      node(
        'View',
        [0, 0, 1000, 200],
        clickable,
        text('Sync', [0, 0, 500, 200]),
        node('Switch', [800, 0, 1000, 200], clickable),
      ),
    );
    expect(find(tree, 'Sync')).toMatchObject([{ role: 'button' }]);
    expect(find(tree, 'Sync >> Sync')).toMatchObject([{ role: 'switch' }]);
  });

  test('near matches come best first', () => {
    const tree = column('Cancel', 'Advanced settings', 'Settings', 'Sign in');
    expect(labels(nearMatches(tree, 'setting'))).toEqual(['Settings', 'Advanced settings']);
    expect(labels(nearMatches(tree, 'Cancle'))).toEqual(['Cancel']);
    expect(nearMatches(tree, 'setting', 1)).toHaveLength(1);
    expect(nearMatches(tree, 'zebra')).toEqual([]);
  });
});

describe('by id or XPath', () => {
  const tree = screen(
    node(
      'LinearLayout',
      [0, 0, 1000, 400],
      { 'resource-id': 'app:id/panel' },
      node(
        'LinearLayout',
        [0, 0, 1000, 100],
        clickable,
        text('Row', [0, 0, 500, 100], { 'resource-id': 'app:id/title' }),
      ),
      button('OK', [0, 300, 1000, 400]),
    ),
    button('OK', [0, 500, 1000, 600]),
    button('Gone', [0, 0, 0, 0], { 'resource-id': 'app:id/gone' }),
  );

  test.each([
    ['#title', ['e1']],
    ['id=app:id/title', ['e1']],
    ['#tit', []],
    ['#gone', []],
    ['#panel', ['px:500,200']],
    ['#panel >> OK', ['e2']],
    ['#panel >> xpath=.//node[@text="OK"]', ['e2']],
    ['xpath=//node[@text="OK"]', ['e2', 'e3']],
    ['xpath=(//android.widget.Button[@text!="node"])[2]', ['e3']],
    ['xpath=/hierarchy/*/*[1]/node()[2]/@text', ['e2']],
    ['xpath=//*[@text="Row"]/../..', ['px:500,200']],
  ])('%s', (target, refs) => {
    expect(find(tree, target).map(({ ref }) => ref)).toEqual(refs);
  });

  test.each(['//node[', 'count(//node)', '//node[nothing()]', '//x:y'])(
    '%s is refused',
    (value) => {
      expect(() => findElements(tree, { kind: 'xpath', value })).toThrow(
        expect.objectContaining({ code: 'BAD_TARGET' }),
      );
    },
  );
});

describe('within a row', () => {
  // Beta cannot be removed.
  const rows = ['Alpha', 'Beta', 'Gamma'].map((name, at) => {
    const [top, bottom] = [at * 100, at * 100 + 100];
    return (
      text(name, [0, top, 500, bottom]) +
      (name === 'Beta' ? '' : button('Remove', [800, top, 1000, bottom]))
    );
  });
  const wrap = (attributes = {}) =>
    rows
      .map((row, at) => node('LinearLayout', [0, at * 100, 1000, at * 100 + 100], attributes, row))
      .join('');

  test.each([
    ['a list', node('androidx.recyclerview.widget.RecyclerView', SCREEN, {}, wrap())],
    ['clickable rows', wrap(clickable)],
    ['a fixed layout', node('LinearLayout', [0, 0, 1000, 300], {}, wrap())],
    ['a flat column', node('View', SCREEN, { scrollable: true }, ...rows)],
    [
      'a page of a pager',
      node('androidx.viewpager.widget.ViewPager', SCREEN, {}, node('View', SCREEN, {}, wrap())),
    ],
  ])('of %s', (_name, xml) => {
    const tree = screen(xml);
    for (const element of tree.elements) element.ref = 'overwritten';
    expect(find(tree, 'Gamma >> Remove')).toMatchObject([{ bounds: { top: 200 } }]);
    expect(find(tree, 'Beta >> Remove')).toEqual([]);
  });

  test('never reaches the next card', () => {
    const tree = screen(
      node('View', [0, 0, 500, 200], {}, text('Alpha', [0, 0, 500, 100])),
      node(
        'View',
        [500, 0, 1000, 200],
        {},
        text('Beta', [500, 0, 1000, 100]),
        button('Remove', [500, 100, 1000, 200]),
      ),
    );
    expect(find(tree, 'Alpha >> Remove')).toEqual([]);
    expect(find(tree, 'Beta >> Remove')).toHaveLength(1);
  });
});
