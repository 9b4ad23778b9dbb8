import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { scratch } from '#harness';
import { Approvals, describeSubject } from '@thumbwright/policy';

const LIFE_MS = 60_000;
const subject = {
  tool: 'send_sms',
  device: 'a',
  args: { phone: '1', message: 'hi' },
  preview: 'send',
};

async function granted(folder = scratch()): Promise<Approvals> {
  const approvals = new Approvals(folder);
  await approvals.request(subject, LIFE_MS);
  expect(await approvals.take(subject, 'granted')).toBe(false);
  expect(
    await approvals.answer((await approvals.pending())[0], { approve: true, by: 'terminal' }),
  ).toBe(true);
  return approvals;
}

afterEach(() => vi.useRealTimers());

it('covers one tool, device and set of arguments, in any order', async () => {
  const approvals = await granted();
  for (const other of [
    { tool: 'shell' },
    { device: 'b' },
    { args: { phone: '1', message: 'hi ' } },
  ]) {
    expect(await approvals.take({ ...subject, ...other }, 'granted')).toBe(false);
  }
  const reordered = { ...subject, args: { message: 'hi', phone: '1' } };
  expect(await approvals.take(reordered, 'granted')).toBe(true);
  expect(await approvals.take(reordered, 'granted')).toBe(false);
  expect(await approvals.pending()).toEqual([]);
});

it('goes to one of many callers at once', async () => {
  const folder = scratch();
  await granted(folder);
  const takers = Array.from({ length: 30 }, () => new Approvals(folder).take(subject, 'granted'));
  expect((await Promise.all(takers)).filter(Boolean)).toHaveLength(1);
});

it('lets requests and approvals expire', async () => {
  const approvals = await granted();
  await approvals.request(subject, LIFE_MS);
  const [request] = await approvals.pending();
  vi.setSystemTime(Date.now() + LIFE_MS + 1);
  expect(await approvals.pending()).toEqual([]);
  expect(await approvals.answer(request, { approve: true, by: 'terminal' })).toBe(false);
  expect(await approvals.take(subject, 'granted')).toBe(false);
});

it('ignores a request that is damaged, or shows other arguments than it stands for', async () => {
  const folder = scratch();
  const approvals = new Approvals(folder);
  await approvals.request(subject, LIFE_MS);
  const file = join(folder, readdirSync(folder)[0]);
  writeFileSync(file, readFileSync(file, 'utf8').replace('"hi"', '"bye"'));
  writeFileSync(join(folder, 'b.asked'), '{');
  expect(await approvals.pending()).toEqual([]);
});

it('shows what would otherwise hide or move text', () => {
  const args = { message: 'a\n\u001b[2K\u202e\u200b\u{e0041}é' };
  expect(describeSubject({ ...subject, args }).at(-1)).toBe(
    String.raw`  message: "a\n\u001b[2K\u{202e}\u{200b}\u{e0041}é"`,
  );
});
