import { expect, test } from 'vitest';
import { score } from '../bench/score.ts';

const at = (text: string, top: number) => ({
  text,
  bounds: { left: 0, top, right: 200, bottom: top + 40 },
});
const screen = { name: '', image: '', wanted: [at('Wi-Fi off', 0)], others: [at('Go back', 100)] };

test.each([
  ['a reading in its place', at('WiFi Off', 5), 0, 0],
  ['a reading elsewhere', at('Wi-Fi off', 300), 1, 1],
  ['a slight misreading', at('Wi-Fl off', 0), 1, 0],
  ['junk over a text', at('Vvx71', 0), 1, 1],
  ['another drawn word', at('Go', 100), 1, 0],
  ['a letter out of a word', at('o', 100), 1, 1],
])('the benchmark scores %s', (_, line, missed, noise) => {
  const result = score(screen, [line]);
  expect([result.missed.length, result.noise.length]).toEqual([missed, noise]);
});
