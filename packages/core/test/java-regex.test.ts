// Each expected result is what java.util.regex gives with Maestro's flags.
import { compileJavaRegex, parseTarget, quoteJavaRegex } from '@thumbwright/core';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const raw = String.raw;

describe("Java's regular expressions", () => {
  test.each([
    ['sign in|log in', ['Log In'], ['Sign in now', 'Do log in']],
    ['a.b', ['a\nb', 'a😀b'], ['ab']],
    ['(?-s)a.b', ['a b'], ['a\nb']],
    ['(?i)ok', ['OK'], []],
    ['(?-i)OK(?i) go', ['OK GO'], ['ok go']],
    ['(?-i:[A-Z]+)-[a-c]', ['AB-C'], ['ab-c']],
    [raw`\Q$5.00 (net)\E.*`, ['$5.00 (NET) due'], ['$5x00 (net)']],
    [raw`1\Q+`, ['1+'], ['11']],
    [raw`\p{Alpha}+`, ['abc'], ['é', '1']],
    [raw`\p{IsAlphabetic}\p{L}\pN\p{IsHan}`, ['éж4你'], ['éж4a']],
    [raw`\w+`, ['a_1'], ['é']],
    [raw`(?U)\w+`, ['é'], ['-']],
    [raw`a\sb`, ['a b'], ['a\u00a0b']],
    [raw`a\hb`, ['a\u00a0b'], ['a\nb']],
    [raw`\d++5`, [], ['15']],
    ['(?>a|ab)c', ['ac'], ['abc']],
    [raw`a*+(b)\1(?<x>c)\k<x>`, ['abbcc'], ['abacc']],
    [raw`\Aa$\n^b\z`, ['a\nb'], ['a\nb\n']],
    [raw`.*\bcafé\b.*`, ['le café noir'], ['les cafés']],
    ['[a-z&&[^aeiou]]', ['b'], ['a', '&']],
    ['[]a[0-2]-]+', [']a1-'], ['3']],
    [raw`\-\:\"\ \#a]}`, ['-:" #a]}'], []],
    [raw`\u00e9\x41\x{1F600}\uD83D\uDE00\0101\t`, ['Éa😀😀a\t'], []],
    ['(?x) a b # comment', ['ab'], ['a b']],
    ['istanbul', ['İSTANBUL'], []],
    ['οδός', ['ΟΔΌΣ'], []],
    ['$5', [], ['$5']],
  ])('%s', (pattern, matching, others) => {
    const regex = compileJavaRegex(pattern);
    expect([...matching, ...others].filter((text) => regex.test(text))).toEqual(matching);
  });

  test.each(
    [
      '+1 555',
      '*',
      'a**',
      '(a',
      'a)',
      '[a',
      '[]',
      '{name}',
      'a{2,1}',
      '[z-a]',
      raw`C:\yard`,
      'a\\',
      raw`\p{Nope}`,
      '(?P<a>b)',
      '('.repeat(3000),
    ].map((each) => [each.slice(0, 12), each]),
  )('%s is refused', (_, pattern) => expect(() => compileJavaRegex(pattern)).toThrow(SyntaxError));

  test('a quoted text matches itself, and nothing longer', () =>
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.string({ unit: 'grapheme' })), (text) => {
        const regex = compileJavaRegex(quoteJavaRegex(text));
        expect([regex.test(text), regex.test(`${text}x`)]).toEqual([true, false]);
      }),
    ));
});

describe('targets with a pattern, a side or a selector', () => {
  const side = fc.constantFrom('below', 'above', 'left-of', 'right-of');

  test.each([
    [
      raw`regex=Item \d+@10%,50%`,
      { path: [{ kind: 'regex', value: raw`Item \d+` }], at: { x: 0.1 } },
    ],
    [
      'display=2 >> below=#head >> Edit',
      { display: 2, path: [{ kind: 'id', side: 'below' }, { value: 'Edit' }] },
    ],
    [
      'right-of=e7',
      { path: [{ kind: 'ref', side: 'right-of' }, { kind: 'nearest' }], lookalike: undefined },
    ],
    ['text=below=a', { path: [{ kind: 'text', value: 'below=a' }] }],
  ])('%s', (text, target) => expect(parseTarget(text)).toMatchObject(target));

  test.each([
    ['regex=(a', 'a ( is not closed'],
    ['below=', 'empty part'],
    ['below=px:1,2', 'needs an element'],
    ['below=above=a', 'needs an element'],
    ['maestro=OK', 'JSON object'],
    ['maestro={"below":{"txt":"a"}}', 'unknown key "txt"'],
    ['maestro={"index":"0"}', 'a number for index'],
    ['maestro={"containsDescendants":[null]}', 'JSON object'],
    ['maestro={"traits":"text round"}', 'trait "round"'],
  ])('%s is refused', (text, cause) => expect(() => parseTarget(text)).toThrow(cause));

  const awkward = fc
    .array(fc.constantFrom(' >> ', '@1%,2%', '"', '}', 'a', '\\', '\n'), { minLength: 1 })
    .map((parts) => `x${parts.join('')}`);

  test('maestro= holds any text, and may end in a share', () =>
    fc.assert(
      fc.property(awkward, fc.boolean(), (text, hasShare) => {
        const value = JSON.stringify({ text });
        expect(parseTarget(`maestro=${value}${hasShare ? '@25%,50%' : ''}`)).toMatchObject({
          path: [{ kind: 'maestro', value }],
          at: hasShare ? { x: 0.25, y: 0.5 } : undefined,
        });
      }),
    ));

  test('text= is literal after a side too', () =>
    fc.assert(
      fc.property(side, awkward, (name, value) => {
        expect(parseTarget(`${name}=text=${value}`)).toMatchObject({
          path: [{ kind: 'text', value, side: name }, { kind: 'nearest' }],
          at: undefined,
        });
      }),
    ));

  test('any mix of their tokens gives a path that ends in no side, or a coded error', () => {
    const token = fc.constantFrom(
      ...raw`below= left-of= regex= maestro= {"id":"a"} e1 a ( ) [ ] \ { } * (?i) \p{ @1%,2%`.split(
        ' ',
      ),
      ' >> ',
    );
    return fc.assert(
      fc.property(fc.array(token), (tokens) => {
        let target;
        try {
          target = parseTarget(tokens.join(''));
        } catch (error) {
          expect(error.code).toBe('BAD_TARGET');
          return;
        }
        expect(target.path.at(-1).side).toBeUndefined();
      }),
      { numRuns: 2000 },
    );
  });
});
