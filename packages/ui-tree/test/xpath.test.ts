import { expect, test } from 'vitest';
import { findElements } from '@thumbwright/ui-tree';
import { button, find, node, screen, SCREEN, text } from './dumps.ts';

const ROWS = 1250;
const rows = Array.from({ length: ROWS }, (_, at) =>
  node(
    'LinearLayout',
    [0, at, 1000, at + 1],
    { 'resource-id': 'app:id/row' },
    node('FrameLayout', [0, at, 400, at + 1], {}, text(`Row ${at}`, [0, at, 400, at + 1])),
    button(`Open ${at}`, [500, at, 1000, at + 1]),
  ),
);
const tree = screen(node('LinearLayout', SCREEN, {}, ...rows));

test.each([
  ['//node[@text="Row 900"]', 'Row 900'],
  ['//*//*//*[@*="Row 900"]', 'Row 900'],
  ['//*[@text="Row 900"]/following::*[1]', 'Open 900'],
  ['//*[*/*[@text="Row 900"]]/android.widget.Button', 'Open 900'],
  ['//android.widget.Button/../..//*[attribute::text="Row 900"]', 'Row 900'],
  ['(//android.widget.Button)[last()]', 'Open 1249'],
  [`/*${'/*/..'.repeat(40)}//*[@text="Row 7"]`, 'Row 7'],
])('%s works on 5,000 nodes', (value, label) => {
  expect(find(tree, `xpath=${value}`)).toMatchObject([{ label }]);
});

test('the time limit is shared by all the scopes of one target', () => {
  const value = './/*[count(//*[count(*) > 0]) > 0]';
  const inEachRow = () =>
    find(tree, '#row').flatMap((row) => findElements(tree, { kind: 'xpath', value }, row));
  expect(inEachRow).toThrow('needs more than the limit of 2 s');
});
