import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseDump } from '@thumbwright/ui-tree';
import { button, displays, dump, linesOf, node, read, SCREEN, text, window } from './dumps.ts';

const failed = expect.objectContaining({ code: 'DUMP_FAILED' });
const sample = dump(
  node('LinearLayout', SCREEN, {}, text('One', [0, 0, 9, 9])),
  button('Two', [0, 9, 9, 20]),
);
const textOf = (attribute: string) =>
  parseDump(`<hierarchy><node ${attribute} bounds="[0,0][9,9]"/></hierarchy>`)[0]!.roots[0]!.text;

describe('dialects', () => {
  test.each([
    ['a status line after it', `${sample}UI hierchary dumped to: /dev/tty\n`],
    ['a warning before it', `WARNING: linker: <unused> DT entry\r\n${sample}`],
    ['single quotes', sample.replaceAll('"', "'")],
    ['UTF-16 with a BOM', Buffer.from(`\ufeff${sample}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(sample, 'utf16le').swap16()],
    ['indentation', sample.replaceAll('><', '>\r\n  <')],
  ])('reads a dump with %s', (_name, input) => {
    expect(parseDump(input)).toEqual(parseDump(sample));
  });

  test('takes the class from the tag in an Appium page source', () => {
    const xml = `<hierarchy><android.widget.Button text="Go" bounds="[0,0][9,9]"/>
      <android.widget.Button text="Hidden" displayed="false" bounds="[0,0][9,9]"/></hierarchy>`;
    expect(linesOf(read(xml))).toEqual(['button "Go"']);
  });

  test.each([
    ['text="&#55357;&#56832; &#128512; &#x1F600;"', '😀 😀 😀'],
    ['text="&amp;lt; &amp;#10;"', '&lt; &#10;'],
    ['text="  a&#10;\tb > c "', '  a\n\tb > c '],
    ['text="a\u0000\u0001b &#0; &#9999999; R&D"', 'a\u0000\u0001b \u0000 \ufffd R&D'],
    ['text="007"', '007'],
    [`text='say "hi"'`, 'say "hi"'],
  ])('decodes %j', (attribute, expected) => {
    expect(textOf(attribute)).toBe(expected);
  });

  test('keeps any text', async () => {
    await fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (words) => {
        expect(parseDump(dump(text(words, SCREEN)))[0]!.roots[0]!.children[0]!.text).toBe(words);
      }),
    );
  });

  test('expands no entity', () => {
    const xml = `<!DOCTYPE x [<!ENTITY a "boom">]><hierarchy><node text="&a;" bounds="[0,0][9,9]"/></hierarchy>`;
    expect(parseDump(xml)[0]!.roots[0]!.text).toBe('&a;');
  });

  test('shows only what has visible bounds', () => {
    const xml = dump(
      text('Inverted', [0, 2100, 500, 2000]),
      text('Zero', [0, 0, 0, 0]),
      text('Partly', [-50, -50, 50, 50]),
    );
    expect(read(xml).elements).toMatchObject([{ label: 'Partly', bounds: { left: 0, top: 0 } }]);
  });

  test('reads windows, and a child window once', () => {
    const popup = window('APPLICATION', 1, [0, 0, 500, 500], {});
    const app = window('APPLICATION', 0, SCREEN, { focused: true }).replace(
      '<hierarchy',
      `${popup}<hierarchy`,
    );
    const xml = displays(
      window('SYSTEM', 3, [0, 0, 1000, 60], {}) +
        window('INPUT_METHOD', 2, SCREEN, {}) +
        popup +
        app,
      window('APPLICATION', 0, SCREEN, { active: true }),
    );
    expect(
      parseDump(xml).map((w) => [w.display, w.kind, w.layer, w.focused, w.roots.length]),
    ).toEqual([
      [0, 'system', 3, false, 1],
      [0, 'keyboard', 2, false, 1],
      [0, 'app', 1, false, 1],
      [0, 'app', 0, true, 1],
      [1, 'app', 0, true, 1],
    ]);
  });

  test('reads a very deep tree, and refuses an endless one', () => {
    const nested = (depth: number) =>
      dump(
        '<node bounds="[0,0][99,99]">'.repeat(depth) +
          button('Deep', [0, 0, 99, 99]) +
          '</node>'.repeat(depth),
      );
    expect(linesOf(read(nested(1400)))).toEqual(['button "Deep"']);
    expect(() => parseDump(nested(2000))).toThrow(failed);
    expect(() => parseDump(nested(50_000))).toThrow(expect.objectContaining({ code: 'TOO_LARGE' }));
  });
});

describe('a failed dump', () => {
  test.each(['', 'ERROR: could not get idle state.', '<html><body/></html>', 'Killed'])(
    '%j is refused',
    (input) => {
      expect(() => parseDump(input)).toThrow(failed);
    },
  );

  test('is refused wherever it is cut', () => {
    for (const xml of [
      sample,
      displays(window('APPLICATION', 0, SCREEN, {}), window('SYSTEM', 1, SCREEN, {})),
    ]) {
      for (let end = 0; end < xml.length; end++)
        expect(() => parseDump(xml.slice(0, end))).toThrow(failed);
    }
  });

  test.each([
    ['a closing tag lost', sample.replace('</node>', '')],
    ['an opening tag lost', sample.replace(/<node[^>]*>/, '')],
    ['a second dump after the cut', sample.slice(0, sample.indexOf('</node>')) + sample],
    ['broken bounds', sample.replace('[0,0][9,9]', '[0,0][9')],
  ])('is refused with %s', (_name, xml) => {
    expect(() => parseDump(xml)).toThrow(failed);
  });
});
