import { expect, test } from 'vitest';
import { asError, ThumbwrightError } from '@thumbwright/core';
import { fuzz } from './fuzz.ts';

const SAMPLE = '{"a":[1,2]}';
const unlessWhole = (work) => (bytes) => (bytes.toString() === SAMPLE ? undefined : work());

test('a coded error passes', async () => {
  let refused = 0;
  const refuse = () => {
    refused++;
    throw new ThumbwrightError('BAD_CONFIG', 'no', 'No.');
  };
  await fuzz([SAMPLE], unlessWhole(refuse));
  expect(refused).toBeGreaterThan(50);
});

test.each([
  ['an error without a code', () => JSON.parse('{'), /SyntaxError/],
  ['an internal error', () => Promise.reject(asError(new Error('ours'))), /ours/],
  ['a pattern that never ends', () => /(a+)+$/.test(`${'a'.repeat(80)}b`), /timed out/],
  ['a promise that never settles', () => new Promise(() => undefined), /timed out/],
])('%s fails', async (name, work, said) => {
  const hangMs = name.includes('never') ? 50 : undefined;
  await expect(fuzz([SAMPLE], unlessWhole(work), hangMs)).rejects.toThrow(said);
});
