import { ThumbwrightError } from '@thumbwright/core';
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Leases } from '../src/leases/leases.ts';

const IDLE_MS = 1000;
const never = new AbortController().signal;
const any = async (ready) => ready;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp(devices = ['phone']) {
  const locked = new Set();
  const elsewhere = new Set();
  const leases = new Leases({
    idleMs: IDLE_MS,
    ready: async () => devices,
    async lock(device) {
      if (elsewhere.has(device)) throw new ThumbwrightError('DEVICE_BUSY', 'locked', 'Wait.');
      locked.add(device);
      return async () => void locked.delete(device);
    },
  });
  function holder(name, operator = false) {
    const made = {
      name,
      operator,
      releaseInput: vi.fn(async () => {}),
      cleanUp: vi.fn(async () => true),
    };
    leases.join(made);
    return made;
  }
  const act = async (who, device = 'phone') => (await leases.admit(who, device, true)).done();
  return { leases, holder, act, locked, elsewhere, devices };
}

test('reading leases nothing; acting leases the device, and stops and refuses other readers', async () => {
  const { leases, holder, act, locked } = setUp();
  const [reader, actor] = [holder('reader'), holder('actor')];
  const reading = await leases.admit(reader, 'phone', false);
  expect(leases.list()).toEqual([]);
  reading.signal.addEventListener('abort', () => reading.done());

  await act(actor);
  expect(reading.signal.reason.code).toBe('DEVICE_BUSY');
  expect([leases.holderOf('phone'), [...locked]]).toEqual([actor, ['phone']]);
  await expect(leases.admit(reader, 'phone', false)).rejects.toThrow('held by "actor"');
});

test('a lease ends when idle, but never during a call', async () => {
  const { leases, holder, locked } = setUp();
  const first = holder('first');
  const running = await leases.admit(first, 'phone', true);
  await vi.advanceTimersByTimeAsync(10 * IDLE_MS);
  running.done();
  await vi.advanceTimersByTimeAsync(IDLE_MS - 1);
  expect(leases.holderOf('phone')).toBe(first);
  await vi.advanceTimersByTimeAsync(1);
  expect(first.cleanUp.mock.calls).toEqual([['phone', 'idle']]);
  expect([leases.list(), locked.size]).toEqual([[], 0]);
});

test('waiters are served in order, ahead of a newcomer, and one that gave up is passed over', async () => {
  const { leases, holder, act } = setUp();
  const [first, quitter, second, third] = ['first', 'quitter', 'second', 'third'].map((name) =>
    holder(name),
  );
  await act(first);
  const quit = new AbortController();
  const gaveUp = leases.wait(quitter, any, quit.signal).catch(({ code }) => code);
  const waits = [leases.wait(second, any, never), leases.wait(third, any, never)];
  quit.abort();
  expect(await gaveUp).toBe('CANCELLED');

  await leases.end(first);
  await expect(act(holder('newcomer'))).rejects.toThrow('held by "second"');
  expect(await waits[0]).toBe('phone');
  await leases.end(second);
  await waits[1];
  expect(leases.holderOf('phone')).toBe(third);
});

test('a later waiter passes only for a device that no earlier one wants', async () => {
  const { leases, holder, act } = setUp(['phone', 'tablet']);
  await act(holder('first'));
  void leases.wait(holder('picky'), async () => ['phone'], never);
  expect(await leases.wait(holder('later'), any, never)).toBe('tablet');
  expect(leases.waiting).toBe(1);
});

test('a waiter gets a device once another process has unlocked it', async () => {
  const { leases, holder, elsewhere } = setUp();
  elsewhere.add('phone');
  const waiting = leases.wait(holder('waiter'), any, never);
  await vi.advanceTimersByTimeAsync(600);
  expect(leases.list()).toEqual([]);
  elsewhere.clear();
  await vi.advanceTimersByTimeAsync(300);
  expect(await waiting).toBe('phone');
});

test("an operator stops the holder's input but not its reading, and its lease does not run out", async () => {
  const { leases, holder, act } = setUp();
  const [agent, person] = [holder('agent'), holder('person', true)];
  const swiping = await leases.admit(agent, 'phone', true);
  swiping.signal.addEventListener('abort', () => swiping.done());

  await leases.takeOver('phone', person);
  expect(swiping.signal.reason.code).toBe('DEVICE_TAKEN_OVER');
  expect(agent.releaseInput).toHaveBeenCalledWith('phone');
  await expect(act(agent)).rejects.toMatchObject({ code: 'DEVICE_TAKEN_OVER' });
  await expect(leases.takeOver('phone', holder('other', true))).rejects.toThrow('"person"');
  (await leases.admit(agent, 'phone', false)).done();
  await vi.advanceTimersByTimeAsync(10 * IDLE_MS);

  await leases.handBack('phone');
  await act(agent);
  expect(agent.cleanUp).not.toHaveBeenCalled();
});

test('a device that was away when its lease ended is cleaned up when it is back', async () => {
  const { leases, holder, act, devices } = setUp();
  const first = holder('first');
  await act(first);
  devices.pop();
  first.cleanUp.mockResolvedValueOnce(false);
  await leases.end(first);
  await vi.advanceTimersByTimeAsync(5000);
  expect(first.cleanUp).toHaveBeenCalledTimes(1);
  devices.push('phone');
  await vi.advanceTimersByTimeAsync(5000);
  expect(first.cleanUp).toHaveBeenCalledTimes(2);
  expect(leases.list()).toEqual([]);
});

test('in any order of calls, a device passes to another holder only after its clean-up', async () => {
  const step = fc.tuple(
    fc.constantFrom('act', 'end', 'idle'),
    fc.nat(2),
    fc.constantFrom('phone', 'tablet'),
  );
  const property = fc.asyncProperty(
    fc.array(fc.array(step, { maxLength: 4 }), { maxLength: 10 }),
    async (rounds) => {
      const { leases, holder, locked } = setUp(['phone', 'tablet']);
      const dirtiedBy = new Map();
      const holders = ['a', 'b', 'c'].map((name) => holder(name));
      for (const each of holders)
        each.cleanUp.mockImplementation(async (device) => (dirtiedBy.delete(device), true));
      const play = async ([what, at, device]) => {
        if (what === 'end') return leases.end(holders[at]);
        if (what === 'idle') return vi.advanceTimersByTime(IDLE_MS);
        const permit = await leases.admit(holders[at], device, true).catch(({ code }) => {
          expect(code).toBe('DEVICE_BUSY');
        });
        if (!permit) return undefined;
        expect(dirtiedBy.get(device) ?? at).toBe(at);
        if (!permit.signal.aborted) dirtiedBy.set(device, at);
        return permit.done();
      };
      for (const together of rounds) await Promise.all(together.map(play));
      await Promise.all(holders.map((each) => leases.leave(each)));
      expect([dirtiedBy.size, locked.size, leases.list()]).toEqual([0, 0, []]);
    },
  );
  await fc.assert(property);
});
