// Suites that were written when a slider had no name, and a picker was a field.
import { expect, test } from 'vitest';
import { csvProject } from '../../../test/suites.ts';
import { fakeDevice, outputsOf, runOffDevice } from './support.ts';

const bounds = { left: 0, top: 0, right: 100, bottom: 100 };

test.each([
  ['Get Text,contains=Volume', ['text', 'Volume: 40'], ['slider', 'Volume', '40%'], 'Volume: 40'],
  ['Get Text,Guests', ['text', 'Guests'], ['picker', 'Guests', '3'], '3'],
  ['Get Interactive Elements,inputs', ['text', 'Guests'], ['picker', 'Guests'], 'picker "Guests"'],
  ['Get Interactive Elements,buttons', ['text', 'Color'], ['option', 'Red'], 'option "Red"'],
])('%s', async (step, first, second, output) => {
  const elements = async () =>
    [first, second].map(([role, label, value], at) => ({
      ref: `e${at}`,
      role,
      label,
      value,
      bounds,
    }));
  const { cases } = await runOffDevice(csvProject({ A: [step] }), {
    connect: async () => [fakeDevice({ elements })],
  });
  expect(outputsOf(cases[0])).toEqual([output]);
});
