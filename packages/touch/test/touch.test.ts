import { ThumbwrightError } from '@thumbwright/core';
import { drag, Fingers, glide, line, play, stroke, tap, twoFingers } from '@thumbwright/touch';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';

function recorder(more = {}) {
  const sink = {
    fingers: 10,
    events: [],
    down: new Set(),
    onEvent: () => {},
    async send(event) {
      sink.onEvent(event);
      sink.events.push(event);
      if (event.action === 'down') sink.down.add(event.finger);
      else if (event.action !== 'move') sink.down.delete(event.finger);
    },
    ...more,
  };
  return sink;
}

const at = (x, y) => ({ x, y });
const actions = (sink) => sink.events.map((event) => `${event.action}${event.finger}`);
const offline = () => new ThumbwrightError('DEVICE_OFFLINE', 'gone', 'Plug it in.');
const press = { display: 0, from: at(0, 0), to: at(0, 1000), durationMs: 60 };

afterEach(() => vi.useRealTimers());

describe('one finger', () => {
  test('a double tap is two presses on one point', async () => {
    const sink = recorder();
    await tap(new Fingers(sink), { display: 2, point: at(5, 6), count: 2 });
    expect(actions(sink)).toEqual(['down1', 'up1', 'down1', 'up1']);
    expect(sink.events[3]).toMatchObject({ display: 2, point: at(5, 6) });
  });

  test('a double tap is not called unsent when only its second tap surely was', async () => {
    const failures = [];
    const stroke = () => new Promise((_, fail) => failures.push(fail));
    const fingers = new Fingers(recorder({ slow: true, stroke }));
    const tapping = tap(fingers, { display: 0, point: at(1, 1), count: 2 });
    await vi.waitUntil(() => failures.length === 2);
    failures[1](Object.assign(offline(), { delivery: 'not_sent' }));
    failures[0](Object.assign(offline(), { delivery: 'maybe_sent' }));
    await expect(tapping).rejects.toMatchObject({ delivery: 'maybe_sent' });
  });

  test('on a slow sink the second tap starts before the first has returned', async () => {
    const returns = [];
    const sink = recorder({ slow: true, stroke: () => new Promise((done) => returns.push(done)) });
    const tapping = tap(new Fingers(sink), { display: 0, point: at(1, 1), count: 2 });
    await vi.waitUntil(() => returns.length === 2);
    for (const done of returns) done();
    await tapping;
  });

  test('a drag moves in small steps and lifts exactly at its end', async () => {
    const sink = recorder();
    await drag(new Fingers(sink), press);
    const ys = sink.events.map((event) => event.point.y);
    expect(Math.max(...ys.slice(1).map((y, index) => y - ys[index]))).toBeLessThanOrEqual(101);
    expect(sink.events.at(-1)).toMatchObject({ action: 'up', point: at(0, 1000) });
  });

  test('a drag reports its resting finger before it lifts, or a ListView would fling', async () => {
    vi.useFakeTimers();
    const times = [];
    const sink = recorder({ onEvent: () => times.push(Date.now()) });
    const dragging = drag(new Fingers(sink), press);
    await vi.runAllTimersAsync();
    await dragging;
    const end = { action: 'move', point: at(0, 1000) };
    expect(sink.events.slice(-3)).toMatchObject([end, end, { action: 'up' }]);
    expect(times.at(-2) - times.at(-3)).toBeGreaterThan(40);
  });

  test('hold-then-drag does not move during the hold', async () => {
    vi.useFakeTimers();
    const sink = recorder();
    const dragging = drag(new Fingers(sink), { ...press, holdMs: 600 });
    await vi.advanceTimersByTimeAsync(590);
    expect(actions(sink)).toEqual(['down1']);
    await vi.runAllTimersAsync();
    await dragging;
    expect(actions(sink).at(-1)).toBe('up1');
  });

  test('a sink that is too slow to pace gets the drag as one stroke', async () => {
    const sink = recorder({ slow: true, stroke: vi.fn(async () => {}) });
    await drag(new Fingers(sink), press);
    expect(sink.stroke).toHaveBeenCalledOnce();
    expect(sink.events).toEqual([]);
  });
});

describe('several fingers', () => {
  const twoFingerGesture = async (shape) => {
    const sink = recorder();
    const legs = twoFingers(at(500, 500), { radius: 200, ...shape }).map((path) => [path]);
    await play(new Fingers(sink), { display: 0, legs, durationMs: 40 });
    return sink.events.filter((event) => event.action !== 'move').map((event) => event.point);
  };

  test('a pinch doubles the distance', async () => {
    const points = await twoFingerGesture({ scale: 2 });
    expect(points).toEqual([at(400, 500), at(600, 500), at(700, 500), at(300, 500)]);
  });

  test('a quarter turn clockwise takes the right finger to the bottom', async () => {
    const points = await twoFingerGesture({ degrees: 90 });
    expect(points).toEqual([at(300, 500), at(700, 500), at(500, 700), at(500, 300)]);
  });

  test('a path touches each of its corners', async () => {
    const sink = recorder();
    const legs = [[line(at(0, 0), at(333, 0)), line(at(333, 0), at(333, 77))]];
    await play(new Fingers(sink), { display: 0, legs, durationMs: 40 });
    expect(sink.events.map((event) => event.point)).toContainEqual(at(333, 0));
    expect(sink.events.at(-1).point).toEqual(at(333, 77));
  });

  test('a tap beside a held finger uses a second one', async () => {
    const sink = recorder({ stroke: vi.fn() });
    const fingers = new Fingers(sink);
    await fingers.down({ finger: 1, display: 0, point: at(1, 1) });
    await tap(fingers, { display: 0, point: at(9, 9) });
    await glide(fingers, new Map([[1, line(at(1, 1), at(2, 2))]]), 0);
    expect(actions(sink)).toEqual(['down1', 'down2', 'up2', 'move1']);
    await fingers.abandon();
  });

  test('a sink with one finger refuses a pinch before sending anything', async () => {
    const sink = recorder({ fingers: 1 });
    const legs = twoFingers(at(5, 5), { radius: 2 }).map((path) => [path]);
    await expect(
      play(new Fingers(sink), { display: 0, legs, durationMs: 9 }),
    ).rejects.toMatchObject({ code: 'UNSUPPORTED', delivery: 'not_sent' });
    expect(sink.events).toEqual([]);
  });
});

describe('no finger is left down', () => {
  test('after a cancelled drag', async () => {
    const abort = new AbortController();
    const sink = recorder({ onEvent: (event) => event.action === 'move' && abort.abort() });
    await expect(drag(new Fingers(sink), press, abort.signal)).rejects.toMatchObject({
      code: 'CANCELLED',
      delivery: 'maybe_sent',
    });
    expect(actions(sink)).toEqual(['down1', 'move1', 'cancel1']);
  });

  test('after a stroke that broke off on the device', async () => {
    const sink = recorder({ stroke: () => Promise.reject(offline()) });
    await expect(stroke(new Fingers(sink), press)).rejects.toThrow('gone');
    expect(actions(sink)).toEqual(['cancel1']);
  });

  test('after the idle limit, which activity postpones', async () => {
    vi.useFakeTimers();
    const sink = recorder();
    const onIdleLift = vi.fn();
    const fingers = new Fingers(sink, { idleMs: 1000, onIdleLift });
    const held = { finger: 3, display: 0, point: at(1, 1) };
    await fingers.down(held);
    await vi.advanceTimersByTimeAsync(900);
    fingers.keepAlive();
    await vi.advanceTimersByTimeAsync(900);
    expect(actions(sink)).toEqual(['down3']);
    await vi.advanceTimersByTimeAsync(200);
    expect(actions(sink)).toEqual(['down3', 'cancel3']);
    expect(onIdleLift).toHaveBeenCalledWith([held]);
  });

  test('whatever is called and whichever sends fail', async () => {
    const step = fc.record({
      verb: fc.constantFrom('down', 'move', 'up', 'tap'),
      finger: fc.integer({ min: 1, max: 3 }),
      broken: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 30 }), async (steps) => {
      const sink = recorder({ fingers: 2 });
      const fingers = new Fingers(sink);
      for (const { verb, finger, broken } of steps) {
        sink.onEvent = () => {
          if (broken) throw offline();
        };
        const calls = {
          down: () => fingers.down({ finger, display: 0, point: at(1, 1) }),
          move: () => fingers.move(finger, at(2, 2)),
          up: () => fingers.lift(finger),
          tap: () => tap(fingers, { display: 0, point: at(3, 3) }),
        };
        await calls[verb]().catch((error) => expect(error).toBeInstanceOf(ThumbwrightError));
        for (const held of fingers.held) expect(sink.down).toContain(held.finger);
      }
      sink.onEvent = () => {};
      await fingers.abandon();
      expect(sink.down.size).toBe(0);
    });
    await fc.assert(property);
  });
});
