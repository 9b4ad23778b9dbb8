// The agent's answers are scripted from Android's source: while no window has the focus, the list
// of windows stays as it was, and a window that a splash screen has hidden gives no tree.
import type { AgentScreen, ReadOptions } from '@thumbwright/android-agent';
import { ThumbwrightError } from '@thumbwright/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AgentReader } from '../src/backends/agent-reader.ts';
import type { Backends } from '../src/backends/backends.ts';

const bounds = { left: 0, top: 0, right: 1080, bottom: 2400 };

interface Moment {
  /** The top task. */
  task: number;
  app: string;
  /** The window that is listed as focused, and its package. A hidden window has none. */
  window: [number, string];
}

const HOME: Moment = { task: 1, app: 'launcher', window: [1, 'launcher'] };
const SPLASH: Moment = { task: 2, app: 'shop', window: [1, ''] };
const NO_SPLASH: Moment = { ...SPLASH, window: HOME.window };
const SHOP: Moment = { ...SPLASH, window: [2, 'shop'] };

function screenAt({ task, app, window: [id, owner] }: Moment): AgentScreen {
  const place = { display: 0, kind: 'app', layer: 0, focused: true, bounds } as const;
  return {
    displays: [{ id: 0, on: true, width: 1080, height: 2400, density: 420, rotation: 0 }],
    states: [],
    windows: [],
    listed: [{ ...place, id, app: owner, region: [bounds] }],
    tasks: [{ id: task, depth: 1, display: 0, app, activity: 'Main', bounds }],
    digest: String(id),
    settled: true,
  } as Partial<AgentScreen> as AgentScreen;
}

/** A reader that has seen the launcher. Each later read takes a second on a clock of its own. */
async function readerOf(script: (second: number) => Moment) {
  let second = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => second * 1000);
  onTestFinished(() => clock.mockRestore());
  const read = async ({ tree = true }: ReadOptions): Promise<AgentScreen> => {
    const moment = second === 0 ? HOME : script(second);
    if (++second > 30) throw new Error('it reads without end');
    if (tree && moment.window[1] === '')
      throw new ThumbwrightError('DUMP_FAILED', 'the focused window gave no tree', 'Retry.');
    return { ...screenAt(moment), toasts: [], lastToast: 0 };
  };
  const agent = { alive: true, read };
  const failed = vi.fn();
  const backends = { agentFor: async () => agent, worked: () => undefined, failed, lastInputAt: 0 };
  const reader = new AgentReader(backends as unknown as Backends);
  await reader.read({ detail: 'windows' });
  return { reader, failed };
}

test.each([SPLASH, NO_SPLASH])(
  'a read waits out a cold start, with $window listed',
  async (gap) => {
    const { reader, failed } = await readerOf((second) => (second < 5 ? gap : SHOP));
    const reading = await reader.read({ detail: 'tree', afterInput: true });
    expect(reading).toMatchObject({ listed: [{ app: 'shop' }], arriving: [], settled: true });
    expect(failed).not.toHaveBeenCalled();
  },
);

test('a hidden window is never taken for that of the app being launched', async () => {
  const { reader } = await readerOf(() => SPLASH);
  for (let poll = 0; poll < 8; poll++)
    expect((await reader.read({ detail: 'windows' }))?.arriving).toEqual([0]);
});

test('a window that stays without a tree is left to plain adb', async () => {
  const { reader, failed } = await readerOf(() => SPLASH);
  expect(await reader.read({ detail: 'tree' })).toBeUndefined();
  expect(failed).toHaveBeenCalledWith('tree', expect.objectContaining({ code: 'DUMP_FAILED' }));
});

test('a read ends although activities keep starting', async () => {
  const { reader } = await readerOf((second) => ({ ...NO_SPLASH, task: 1 + second }));
  expect((await reader.read({ detail: 'tree' }))?.arriving).toEqual([0]);
});
