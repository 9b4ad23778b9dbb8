import * as fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import type { Element } from '@thumbwright/core';
import {
  diffElements,
  elementJson,
  isEmptyDiff,
  renderDiff,
  renderElement,
  renderElements,
} from '@thumbwright/ui-tree';
import { button, screen } from './dumps.ts';

const plain = screen(button('Go', [0, 0, 100, 50], { 'resource-id': 'app:id/go' })).elements[0]!;
const element = (more: Partial<Element>): Element => ({ ...plain, ...more });
const many = (count: number, label: string) =>
  Array.from({ length: count }, (_, at) => element({ ref: `e${at + 1}`, label }));

describe('a line', () => {
  test.each<[Partial<Element>, string]>([
    [{ role: 'switch', checked: false }, 'e1 switch "Go" off'],
    [{ role: 'field', value: 'Home', focused: true }, 'e1 field "Go" = "Home" focused'],
    [{ label: '' }, 'e1 button #go px:50,25'],
    [{ label: '', id: 'a" on\ne2' }, String.raw`e1 button #"a\" on\ne2" px:50,25`],
    [
      { selected: true, disabled: true, coveredBy: 'bar' },
      'e1 button "Go" selected disabled covered',
    ],
  ])('for %j', (more, line) => {
    expect(renderElement(element(more))).toBe(line);
  });

  test('with bounds', () => {
    expect(renderElement(plain, { bounds: true })).toBe('e1 button "Go" #go px:0,0..100,50');
  });

  test('stays one line, whatever the app says', async () => {
    const unit = fc.constantFrom('\n', '\r', '\u2028', '\u0085', '\u202e', '"', '\\', 'e2 ', 'x');
    const words = fc.string({ unit });
    await fc.assert(
      fc.property(words, words, words, (label, id, value) => {
        const line = renderElement(element({ label, id, value }), { bounds: true });
        expect(line).not.toMatch(/[\n\r\u2028\u0085\u202e]/);
        expect(line.replace(/"(\\.|[^"\\])*"/g, 'Q')).toMatch(
          /^e1 button( Q)?( #\w+)?( = Q)? px:\S+$/,
        );
      }),
    );
  });

  test('keeps every part of a long label', () => {
    const line = renderElement(
      element({ label: `${'a'.repeat(900)} · ${'😀'.repeat(900)} · Today` }),
    );
    expect(line).toMatch(/^e1 button "a{160}… · (😀){160}… · Today"$/u);
  });

  test('as JSON has only the states that apply', () => {
    const bounds = { left: 0, top: 0, right: 100, bottom: 50 };
    const json = {
      ref: 'e1',
      role: 'button',
      label: 'Go',
      id: 'app:id/go',
      display: 0,
      source: 'tree',
      bounds,
    };
    expect(elementJson(plain)).toStrictEqual(json);
    expect(elementJson(element({ checked: false, disabled: true }))).toStrictEqual({
      ...json,
      checked: false,
      disabled: true,
    });
  });
});

describe('the budget', () => {
  test.each([
    'Network and internet settings',
    '显示与亮度自动调节屏幕',
    'اعرض سياراتك',
    'ตั้งค่าเครือข่าย',
    '📷🔥🧭',
    '12:45 · $3,499',
    'A',
    '',
  ])('holds for %j', (label) => {
    for (const bounds of [false, true]) {
      const lines = renderElements(many(3000, label), { bounds });
      expect(countTokens(lines.join('\n'))).toBeLessThan(6000);
      expect(lines.at(-1)).toMatch(new RegExp(`${3001 - lines.length} more.*find.*tappable`));
    }
  });

  test('can be set', () => {
    expect(renderElements(many(50, 'Go'), { maxChars: 300 }).join('\n').length).toBeLessThan(300);
    expect(renderElements(many(50, 'Go'))).toHaveLength(50);
  });
});

describe('a diff', () => {
  const lower = { bounds: { left: 0, top: 50, right: 100, bottom: 100 }, point: { x: 50, y: 75 } };

  test('of equal screens is empty', () => {
    const diff = diffElements(many(3, 'Go'), many(3, 'Go'));
    expect(isEmptyDiff(diff)).toBe(true);
    expect(renderDiff(diff)).toEqual([]);
  });

  test('says what changed, went, came and moved', () => {
    const before = [...many(3, 'Go'), element({ ref: 'e4', label: '' })];
    const after = [
      element({ disabled: true, ...lower }),
      element({ ref: 'e2', ...lower }),
      element({ ref: 'e4', label: '', ...lower }),
      element({ ref: 'e5', label: 'New' }),
    ];
    const diff = diffElements(before, after);
    expect(isEmptyDiff(diff)).toBe(false);
    expect(renderDiff(diff)).toEqual([
      '~ e1 button "Go" disabled',
      '~ e4 button #go px:50,75',
      '- e3 button "Go"',
      '+ e5 button "New"',
      '~ 1 moved',
    ]);
  });

  test('collapses many removals', () => {
    expect(renderDiff(diffElements(many(12, 'Go'), [element({ ref: 'e11' })]))).toEqual([
      '- 11 gone: e1-e10 e12',
    ]);
  });

  test('keeps to a budget', () => {
    const lines = renderDiff(diffElements([], many(99, 'Go')), { maxChars: 300 });
    expect(lines.at(-1)).toContain(`${100 - lines.length} more`);
  });
});
