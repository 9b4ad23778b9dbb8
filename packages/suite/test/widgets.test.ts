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

test('an offset is measured from a caption, and not from the field that is named after it', async () => {
  const elements = async () => [
    { ref: 'e1', role: 'text', label: 'Name:', bounds },
    {
      ref: 'e2',
      role: 'field',
      label: 'Name:',
      nearbyLabel: true,
      bounds: { ...bounds, left: 100, right: 900 },
    },
  ];
  const targets: string[] = [];
  const act = async ({ target }) => {
    targets.push(target);
    return {};
  };
  await runOffDevice(csvProject({ A: ['Press Element,Name:,offset_x=300'] }), {
    connect: async () => [fakeDevice({ elements, act })],
  });
  expect(targets).toEqual(['px:350,50']);
});
