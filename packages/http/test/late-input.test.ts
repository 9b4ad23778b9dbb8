import { copyFileSync, appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '#harness';
import { InputQueue } from '../src/console/input-queue.ts';
import { Timeline } from '../src/console/timeline.ts';

const place = { device: 'phone', display: 0, x: 1, y: 1 };

test.each(['before', 'after'])(
  'a device that stalls %s a move goes out gets nothing late, and its touch is cancelled',
  async (when) => {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => vi.useRealTimers());
    const played = [];
    async function call(tool, { action = tool }, _signal, { onSend }) {
      const stall = (now) => action === 'move' && when === now && vi.advanceTimersByTime(61_000);
      stall('before');
      const error = await onSend?.().catch((thrown) => thrown);
      if (!error) played.push(action);
      stall('after');
      return { error };
    }
    const queue = new InputQueue({ call }, { lateMs: 60_000, onSent: async () => undefined });
    const send = (input, at = performance.now()) =>
      queue.send({ ...input, ...place }, at).catch(({ message }) => message);
    const dropped = 'your input could not be delivered at once, so it was dropped';
    const results = await Promise.all(
      ['down', 'move', 'up'].map((action) => send({ type: 'touch', action })),
    );
    expect(results.at(-1)).toBe(dropped);
    // This is not late itself, but the person gave it before they could know of the drop.
    expect(await send({ type: 'text', text: 'a' }, performance.now() - 10)).toBe(dropped);
    vi.advanceTimersByTime(1);
    await send({ type: 'tap' });
    expect(played).toEqual(['down', ...(when === 'after' ? ['move'] : []), 'cancel', 'tap']);
  },
);

test('the timeline reads an audit log of the first release', async () => {
  const home = scratch();
  const audit = join(home, 'audit.jsonl');
  copyFileSync(new URL('../../../test/stored/1/audit.jsonl', import.meta.url), audit);
  const entry = { event: 'granted', tool: 'send_sms', args: {}, request: 'a1', operator: 'lab' };
  appendFileSync(audit, `${JSON.stringify({ version: 1, time: new Date(), ...entry })}\n`);
  const timeline = new Timeline(home);
  onTestFinished(() => timeline.close());
  expect(await timeline.next()).toMatchObject([{ caller: 'lab', summary: 'approved send_sms' }]);
  expect(await timeline.next()).toEqual([]);
});
