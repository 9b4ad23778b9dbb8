// How jobs are counted, and how many calls mobile-mcp's scripts make.
import { expect, test } from 'vitest';
import { comparison, RIVAL } from '../scripts/jobs/comparison.ts';
import { KnownScreen } from '../scripts/jobs/known-screen.ts';
import { RivalUser } from '../scripts/jobs/rival/user.ts';
import { tap } from '../scripts/jobs/steps.ts';

test('totals leave out what either side failed, and count screenshots apart', () => {
  const jobs = ['first', 'second', 'third'].map((name) => ({ name, screen: '.Main' }));
  // "{}" is one token, and so is each " word".
  const call = (words, more = {}) => ({ args: {}, text: ' word'.repeat(words), ms: 1000, ...more });
  const picture = call(0, { image: { width: 1500, height: 2048 } });
  const run = (at, side, exchanges, fault?: string) => ({
    job: jobs[at],
    side,
    style: 'batched',
    passed: !fault,
    fault,
    exchanges,
  });
  const text = comparison(
    [
      ...[0, 1, 2].map((at) => run(at, 'adb', [call(19)])),
      run(0, RIVAL, [call(99), call(99)]),
      run(1, RIVAL, [call(999)], 'no Unicode'),
      run(2, RIVAL, [call(99), picture]),
    ],
    jobs,
  );
  for (const line of [
    'adb | 2, all | text only | 2 / 3 = 0.667, MISSED | 40 / 300 = 0.133, met | 2 / 3 | 1.333',
    'adb | 2, all | with screenshots | 2 / 4 = 0.500, met | 40 / 1325 = 0.030, met',
    'adb | 1, set aside | text only | 1 / 1 = 1.000, MISSED | 20 / 100 = 0.200, MISSED',
    'Left out: second on mobile-mcp: no Unicode',
  ]) {
    expect(text).toContain(line);
  }
});

test('the known screen follows diffs, and starts anew with a whole screen', () => {
  const screen = new KnownScreen();
  screen.read('e1 text "One"\ne2 text "Two"\ne3 text "Three"\ne4 switch "Wi-Fi" off');
  screen.read('~ e4 switch "Wi-Fi" on\n- e1 text "One"\n- 2 gone: e2-e3\n+ e5 text "Five"');
  expect(['One', 'Two', 'Three', 'Five'].filter((text) => screen.has(text))).toEqual(['Five']);
  expect(screen.isChecked('Wi-Fi')).toBe(true);
  screen.read('e6 text "Six"');
  expect([screen.has('Five'), screen.isChecked('Wi-Fi')]).toEqual([false, undefined]);
});

const [LIST, CLICK] = ['mobile_list_elements_on_screen', 'mobile_click_on_screen_at_coordinates'];

test.each([
  ['single', [LIST, CLICK, CLICK, LIST]],
  ['batched', [LIST, 'mobile_batch_commands']],
])('mobile-mcp lists once for two taps and once to confirm: %s', async (style, tools) => {
  const text = 'Button text="Up" at=0,0 size=100x40\nButton label="Down" at=0,40 size=100x40';
  const server = { serial: 'framework', call: async () => ({ text, failed: false }) };
  const user = new RivalUser(server, style, {});
  await user.do({ name: 'two-taps', steps: [tap('Up'), tap('Down')], shows: { texts: ['Up'] } });
  expect(user.exchanges.map(({ tool }) => tool)).toEqual(tools);
  expect(JSON.stringify(user.exchanges)).toMatch(/"x":50,"y":20.*"x":50,"y":60/);
  expect(() => user.confirm({ texts: ['Up'] })).not.toThrow();
  expect(() => user.confirm({ texts: ['Done'], gone: ['Up'] })).toThrow('not show Done, Up gone');
});
