import { decodeText, parseTarget, Queue, quote, sleep, withDeadline } from '@thumbwright/core';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const step = (kind, value) => ({ kind, value });

describe('targets', () => {
  test.each([
    ['e12', { path: [step('ref', 'e12')], lookalike: 'e12' }],
    ['ref=e12', { path: [step('ref', 'e12')], lookalike: undefined }],
    [' Sign in ', { path: [step('text', 'Sign in')] }],
    ['540,1200', { path: [step('text', '540,1200')] }],
    ['ada@example.com', { path: [step('text', 'ada@example.com')], at: undefined }],
    ['#login', { path: [step('id', 'login')], lookalike: '#login' }],
    ['text=a >> b@1%,2%', { path: [step('text', 'a >> b@1%,2%')], at: undefined }],
    ['xpath=//a[@b="c"]', { path: [step('xpath', '//a[@b="c"]')] }],
    ['e5@70%,50%', { path: [step('ref', 'e5')], at: { x: 0.7, y: 0.5 } }],
    [
      'display=2 >> e7 >> Delete',
      { display: 2, path: [step('ref', 'e7'), step('text', 'Delete')] },
    ],
    ['px:540, 1200', { kind: 'point', space: { unit: 'px' }, point: { x: 540, y: 1200 } }],
    ['display=2 >> 50%,80%', { display: 2, space: { unit: 'share' }, point: { x: 0.5, y: 0.8 } }],
    [
      'f3:10,20..90,100',
      { space: { frame: 'f3' }, region: { left: 10, top: 20, right: 90, bottom: 100 } },
    ],
  ])('%s', (text, target) => expect(parseTarget(text)).toMatchObject(target));

  test.each(['', 'text=', 'display=2', 'px:5', 'f3:9,9..1,1', 'e7 >> px:1,1', 'a >> '])(
    '%j is refused',
    (text) =>
      expect(() => parseTarget(text)).toThrow(expect.objectContaining({ code: 'BAD_TARGET' })),
  );

  test('text= is literal whatever follows', () =>
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (value) => {
        fc.pre(value.trim() !== '');
        expect(parseTarget(`text=${value}`)).toMatchObject({ path: [step('text', value)] });
      }),
    ));

  test('any mix of its tokens parses or gives a coded error', () => {
    const token = fc.constantFrom(
      'e',
      'f',
      '1',
      '-',
      '.',
      '..',
      ',',
      ':',
      '%',
      '@',
      '#',
      ' >> ',
      'px:',
      'text=',
      'display=',
      ' ',
    );
    return fc.assert(
      fc.property(fc.array(token), (tokens) => {
        try {
          expect(JSON.stringify(parseTarget(tokens.join('')))).not.toContain('null');
        } catch (error) {
          expect(error.code).toBe('BAD_TARGET');
        }
      }),
      { numRuns: 2000 },
    );
  });
});

test('quoted text stays on one line and reads back whole', () =>
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      const quoted = quote(`${text}\n\u2028\u202e`);
      expect(quoted).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
      expect(JSON.parse(quoted)).toBe(`${text}\n\u2028\u202e`);
    }),
  ));

test('text decodes from each form that an editor saves', () => {
  const text = '<a>é你</a>';
  const little = (value) => Buffer.from(value, 'utf16le');
  const forms = [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    little(text),
    little(`\ufeff${text}`),
    little(`\ufeff${text}`).swap16(),
  ];
  for (const bytes of forms) expect(decodeText(bytes)).toBe(text);
});

test('a deadline and a cancel are told apart', async () => {
  const wait = (timeoutMs, signal) =>
    withDeadline({ what: 'it', timeoutMs, signal }, (within) => sleep(60_000, within));
  await expect(wait(1)).rejects.toMatchObject({ code: 'TIMEOUT' });
  await expect(wait(60_000, AbortSignal.abort())).rejects.toMatchObject({ code: 'CANCELLED' });
});

test('a queue keeps its order past failures, and cancelled work never starts', async () => {
  const queue = new Queue();
  const ran = [];
  const work = (name, ms) => () => sleep(ms).then(() => ran.push(name));
  const results = await Promise.allSettled([
    queue.run(work('slow', 20)),
    queue.run(() => Promise.reject(new Error('broken'))),
    queue.run(work('cancelled', 0), AbortSignal.abort()),
    queue.run(work('last', 0)),
  ]);
  expect(ran).toEqual(['slow', 'last']);
  expect(results.map(({ status }) => status)).toEqual([
    'fulfilled',
    'rejected',
    'rejected',
    'fulfilled',
  ]);
});
