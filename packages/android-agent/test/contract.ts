import { once } from 'node:events';
import {
  AgentClient,
  PatchedFrames,
  type AgentInput,
  type AgentOptions,
} from '@thumbwright/android-agent';
import { centerOf, containsRect, type Point, type TouchEvent } from '@thumbwright/core';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { byId, PATIENT, TOKEN, type Rig } from './rig.ts';

const A = 29;
const CTRL = 113;
const BUTTON_A = 96;
const MINUTE = 60_000;
const HERE = { x: 500, y: 1900 };
const THERE = { x: 700, y: 1900 };

const touch = (action: TouchEvent['action'], finger: number, point = HERE, display = 0) =>
  ({ kind: 'touch', action, finger, point, display }) as const;
const stroke = (from: Point, to = from, durationMs = 0) =>
  ({ kind: 'stroke', display: 0, from, to, durationMs }) as const;
const key = (action: 'down' | 'up' | 'press' | 'long_press' | 'double_press', ...codes: number[]) =>
  ({ kind: 'key', action, codes, source: 'keyboard' }) as const;

async function decode(jpeg: Buffer) {
  const { data, info } = await sharp(jpeg)
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

/** What every agent must do, as the client sees it. */
export function contract(startRig: () => Promise<Rig>) {
  async function start(options?: AgentOptions, given?: Rig) {
    const rig = given ?? (await startRig());
    const socket = await rig.open();
    const agent = await AgentClient.connect(socket, TOKEN, options);
    onTestFinished(() => agent.close());
    const events = async () => (await rig.state()).events;
    const brief = async (...fields: string[]) =>
      (await events()).map((event) => fields.map((field) => event[field]).join(' '));
    const until = (action: string) => expect.poll(() => brief('action'), PATIENT).toContain(action);
    return { rig, socket, agent, events, brief, until };
  }

  describe('reading', () => {
    test('one read gives displays, states and trees', async () => {
      const { agent } = await start();
      expect(agent.info).toEqual({ protocol: 1, api: 35, faults: {} });
      const screen = await agent.read();
      expect(screen.displays).toMatchObject([
        { id: 0, width: 1080, height: 2400, density: 420, rotation: 0, on: true, virtual: false },
        { id: 2, width: 1280, height: 720, physicalId: '4619827551948147201' },
      ]);
      expect(await agent.displays()).toEqual(screen.displays);
      expect(screen.states).toMatchObject([
        { display: 0, app: 'dev.thumbwright.demo', activity: '.MainActivity', focused: true },
        { display: 2, app: 'dev.thumbwright.panel', focused: false, dialog: false },
      ]);
      expect(screen.windows.filter(({ focused }) => focused)).toMatchObject([
        { display: 0, kind: 'app' },
        { display: 2, kind: 'app' },
      ]);
      expect(byId(screen, 'code')).toMatchObject({
        className: 'android.widget.EditText',
        packageName: 'dev.thumbwright.demo',
        hint: 'Code',
        clickable: true,
        enabled: true,
        checked: false,
        attributes: { 'resource-id': 'dev.thumbwright.demo:id/code', 'showing-hint': 'true' },
      });
      expect(byId(screen, 'volume')).toMatchObject({
        text: '30%',
        attributes: { text: '', 'range-value': '30' },
      });
    });

    test('characters are located in the view that has the given text and bounds', async () => {
      const { agent } = await start();
      const { bounds, text } = byId(await agent.read(), 'code');
      const locate = (from: number, end: number, own = text) =>
        agent.locateText({ display: 0, bounds, text: own, start: from, end });
      const [[head], [tail], whole] = await Promise.all([locate(0, 2), locate(2, 4), locate(0, 4)]);
      expect(whole).toEqual([{ ...head, right: tail!.right }]);
      expect(head!.right).toBe(tail!.left);
      expect(containsRect(bounds, whole[0]!)).toBe(true);
      expect(await locate(0, 2, 'Other')).toEqual([]);
      await expect(locate(2, 5)).rejects.toThrow('end must be a number from 3 to 4');
    });

    test('an unchanged screen comes back as the same objects, in few bytes', async () => {
      const { agent, socket } = await start();
      const sizes: number[] = [0];
      socket.on('data', (chunk: Buffer) => (sizes[0]! += chunk.length));
      const first = await agent.read();
      const bare = await agent.read({ tree: false });
      expect(bare).toMatchObject({ windows: [], states: first.states });
      sizes.unshift(0);
      expect((await agent.read()).windows).toBe(first.windows);
      expect(sizes[0]).toBeLessThan(1500);
    });

    test('an action is read back settled, with its toast', async () => {
      const { agent } = await start();
      const before = await agent.read();
      const tap = stroke(centerOf(byId(before, 'airplane_row').bounds));
      const after = await (await agent.act(tap, { toastsSince: before.lastToast })).screen;
      expect(byId(before, 'airplane').checked).toBe(false);
      expect(byId(after, 'airplane').checked).toBe(true);
      expect(after).toMatchObject({
        settled: true,
        toasts: [{ text: 'Mobile data is off', app: 'dev.thumbwright.demo' }],
      });
      expect((await agent.read({ toastsSince: after.lastToast })).toasts).toEqual([]);
    });

    test('the read of an action waits for the end of its input', async () => {
      const { agent } = await start();
      const row = centerOf(byId(await agent.read(), 'airplane_row').bounds);
      const { screen } = await agent.act(stroke(row, row, 120), { settle: undefined });
      expect(byId(await screen, 'airplane').checked).toBe(true);
    });

    test('an action with no effect is read only after the app has had time to react', async () => {
      const { agent } = await start();
      const before = await agent.read({ keepPicture: 0 });
      const tap = stroke({ x: 5, y: 2000 });
      const after = await (await agent.act(tap, { comparePicture: true })).screen;
      expect(after).toMatchObject({ digest: before.digest, settled: true, early: false });
      expect(after.picture).toEqual({ display: 0, result: 'same' });
      const still = { display: 0, ms: 30, maxMs: MINUTE };
      expect(await agent.read({ settle: { still } })).toMatchObject({ settled: true });
      await expect(
        agent.read({ settle: { still: { ...still, display: 7 } } }),
      ).rejects.toMatchObject({ code: 'UNKNOWN_DISPLAY' });
    });

    test('a screen that never idles is read as unsettled', async () => {
      const { agent, rig } = await start();
      await rig.set('restless');
      const screen = await agent.read({ settle: { quietMs: 5000, maxMs: 50 } });
      expect(screen.settled).toBe(false);
      expect(byId(screen, 'tick').text).toMatch(/^Tick \d+$/);
    });

    test('the last tree serves again until something happens', async () => {
      const { agent } = await start();
      const options = { settle: {}, watchPicture: 0, reuse: true };
      const first = await agent.read(options);
      expect(first.reused).toBe(false);
      // The first reads may come before the mirror has a picture.
      await expect.poll(async () => (await agent.read(options)).reused, PATIENT).toBe(true);
      expect((await agent.read({ ...options, reuse: false })).reused).toBe(false);
      expect((await agent.read({ ...options, reconnect: true })).reused).toBe(false);
      const displays = await agent.input(stroke(centerOf(byId(first, 'airplane_row').bounds)));
      expect(displays).toEqual(first.displays);
      const after = await agent.read({ ...options, settle: { overlap: true, leastMs: 200 } });
      expect([after.reused, after.settled, byId(after, 'airplane').checked]).toEqual([
        false,
        true,
        true,
      ]);
    });

    test('patches bring a frame up to date, to the very pixels of a whole one', async () => {
      const { agent } = await start();
      const row = centerOf(byId(await agent.read(), 'airplane_row').bounds);
      const decoded: number[] = [];
      const frames = new PatchedFrames(agent, 0, 90, async (jpeg) => {
        const part = await decode(jpeg);
        decoded.push(part.width * part.height);
        return part;
      });
      const before = await frames.next();
      expect(decoded.splice(0)).toEqual([1080 * 2400]);
      expect((await frames.next()).frame).toBe(before.frame);

      await agent.input(stroke(row));
      const times = { afterMs: 0, gapMs: 20, smallAfterMs: MINUTE, maxMs: MINUTE };
      const rule = { share: 0, smallShare: 0, shareElsewhere: 0, moving: [], ignore: [] };
      const { frame } = await frames.next({ ...times, ...rule });
      expect(decoded.reduce((sum, pixels) => sum + pixels, 0)).toBeLessThan(0.5 * 1080 * 2400);
      const whole = await decode((await agent.frame(0, { quality: 90 })).jpeg);
      expect(Buffer.compare(frame.data, whole.data)).toBe(0);
      expect(Buffer.compare(frame.data, before.frame.data)).not.toBe(0);

      // Once the agent holds another base, the next frame comes whole.
      await agent.patches(0, { quality: 90 });
      await frames.next();
      expect(decoded.at(-1)).toBe(1080 * 2400);
      await expect(agent.patches(7, { quality: 90 })).rejects.toMatchObject({
        code: 'UNKNOWN_DISPLAY',
      });
    });

    test('frames are scaled JPEGs of the display asked for', async () => {
      const { agent } = await start();
      const frame = await agent.frame(2, { maxEdge: 320 });
      expect(frame).toMatchObject({ width: 320, height: 180, display: { id: 2, width: 1280 } });
      const { format, width, height } = await sharp(frame.jpeg).metadata();
      expect([format, width, height]).toEqual(['jpeg', 320, 180]);
      expect(await agent.frame(2, { maxEdge: 5000 })).toMatchObject({ width: 1280 });
      await expect(agent.frame(7)).rejects.toMatchObject({ code: 'UNKNOWN_DISPLAY' });
    });
  });

  describe('touch', () => {
    test('fingers share one down time, and reuse pointer ids', async () => {
      const { agent, brief } = await start();
      await agent.input(touch('down', 7));
      await agent.input(stroke(THERE, THERE, 20));
      await agent.input(touch('down', 3, THERE));
      await agent.input(touch('up', 7));
      await agent.input(touch('move', 3));
      await agent.input(touch('up', 3));
      expect((await brief('action', 'pointer', 'x')).join()).toBe(
        'down 0 500,down 1 700,up 1 700,down 1 700,up 0 500,move 1 500,up 1 500',
      );
      expect(new Set(await brief('downTime')).size).toBe(1);
    });

    test('a pinch moves both fingers to their ends, and a track can stay down', async () => {
      const { agent, events, brief } = await start();
      const to = (from: Point, x: number) => [
        { ...from, atMs: 0 },
        { ...from, x, atMs: 60 },
      ];
      const tracks = [{ points: to(HERE, 300) }, { finger: 1, points: to(THERE, 900), hold: true }];
      await agent.input({ kind: 'gesture', display: 0, tracks });
      const all = await brief('action', 'pointer', 'x');
      expect(all.slice(0, 2)).toEqual(['down 0 500', 'down 1 700']);
      expect(all.slice(-3)).toEqual(['move 0 300', 'move 1 900', 'up 0 300']);
      const onward = [{ finger: 1, points: to({ ...THERE, x: 900 }, 950) }];
      await agent.input({ kind: 'gesture', display: 0, tracks: onward });
      expect((await events()).filter(({ action }) => action === 'down')).toHaveLength(2);
      expect((await events()).at(-1)).toMatchObject({ action: 'up', pointer: 1, x: 950 });
    });

    test('a read and a frame pass a gesture, and a cancel lifts only its finger', async () => {
      const { agent, brief, until } = await start();
      const [playing, waiting] = [new AbortController(), new AbortController()];
      await agent.input(touch('down', 0));
      const long = agent.input(stroke(THERE, HERE, MINUTE), playing.signal);
      const queued = agent.input(key('press', A), waiting.signal);
      await until('move');
      await Promise.all([agent.read(), agent.frame(2, { maxEdge: 64 })]);
      waiting.abort();
      await expect(queued).rejects.toMatchObject({ code: 'CANCELLED', delivery: 'not_sent' });
      playing.abort();
      await expect(long).rejects.toMatchObject({ code: 'CANCELLED', delivery: 'maybe_sent' });
      await agent.input(touch('up', 0));
      const ends = (await brief('action', 'pointer')).filter((one) => !one.startsWith('move'));
      expect(ends).toEqual(['down 0', 'down 1', 'cancel 1', 'up 0']);
    });

    test('takes ten fingers on one display, and no more', async () => {
      const { agent, events } = await start();
      const refusal = { code: 'FINGER_DOWN', delivery: 'not_sent' };
      for (let finger = 0; finger < 9; finger++) await agent.input(touch('down', finger));
      await expect(agent.input(touch('down', 0))).rejects.toMatchObject(refusal);
      await expect(agent.input(touch('down', 9, { x: 9, y: 9 }, 2))).rejects.toMatchObject(refusal);
      await agent.input(touch('down', 9));
      await expect(agent.input(stroke(HERE))).rejects.toMatchObject(refusal);
      expect(await events()).toHaveLength(10);
    });
  });

  describe('keys and text', () => {
    test('a combination carries its meta state and comes up in reverse', async () => {
      const { agent, brief } = await start();
      await agent.input({ ...key('press', CTRL, A), display: 2 });
      expect((await brief('action', 'code', 'meta', 'display')).join()).toBe(
        'down 113 12288 2,down 29 12288 2,up 29 12288 2,up 113 0 2',
      );
    });

    test('a held key repeats until it comes up', async () => {
      const { agent, brief } = await start();
      await agent.input({ ...key('down', BUTTON_A), source: 'gamepad' });
      const seen = () => brief('action', 'source', 'repeat', 'longPress');
      await expect.poll(seen, PATIENT).toContain('down gamepad 2 false');
      await agent.input(key('up', BUTTON_A));
      const all = await seen();
      expect(all.slice(0, 2)).toEqual(['down gamepad 0 false', 'down gamepad 1 true']);
      expect(all.at(-1)).toBe('up gamepad 0 false');
    });

    test('a key that an earlier run left down can be released', async () => {
      const { agent, brief } = await start();
      await agent.input(key('up', A));
      expect(await brief('action', 'code')).toEqual(['up 29']);
    });

    test('long and double presses', async () => {
      const { agent, brief } = await start();
      await agent.input({ ...key('long_press', A), holdMs: 1 });
      await agent.input(key('double_press', A));
      expect((await brief('action', 'longPress')).join()).toBe(
        'down false,down true,up false,down false,up false,down false,up false',
      );
    });

    test('axes stay where they are put, until all is released', async () => {
      const { agent, events } = await start();
      await agent.input({ kind: 'axes', axes: { 0: 0.5 } });
      await agent.input({ kind: 'axes', axes: { 1: -1 } });
      await agent.input({ kind: 'releaseAll' });
      expect((await events()).map(({ axes }) => axes)).toEqual([
        { 0: 0.5 },
        { 0: 0.5, 1: -1 },
        { 0: 0, 1: 0 },
      ]);
    });

    test.each([true, false])('types any text at the cursor (slot free: %s)', async (free) => {
      const { agent, rig } = await start();
      const typed = async () => byId(await agent.read(), 'email').text;
      await rig.focusField();
      await agent.input({ kind: 'setClipboard', text: 'mine ✓' });
      await agent.input({ kind: 'text', text: 'ab' });
      await agent.input(key('press', 21));
      if (!free) {
        await agent.releaseAutomation();
        await rig.set('slotTaken');
      }
      await agent.input({ kind: 'text', text: 'Wünderbar 你好 🙂' });
      await agent.input({ kind: 'text', text: 'c' });
      expect(await agent.clipboard()).toBe('mine ✓');
      if (!free) await rig.set('slotFree');
      expect(await typed()).toBe('aWünderbar 你好 🙂cb');
      await agent.input({ kind: 'erase' });
      await agent.input({ kind: 'text', text: 'z' });
      expect(await typed()).toBe('z');
    });
  });

  describe('bad input', () => {
    test.each<[string, AgentInput]>([
      ['UNKNOWN_DISPLAY', touch('down', 0, HERE, 7)],
      ['UNKNOWN_DISPLAY', { ...key('press', A), display: 7 }],
      ['FINGER_NOT_DOWN', touch('move', 0)],
      ['BAD_ARGUMENT', stroke({ x: NaN, y: 0 })],
      ['BAD_ARGUMENT', stroke(HERE, THERE, -1)],
      ['BAD_ARGUMENT', { kind: 'gesture', display: 0, tracks: [] }],
      ['BAD_ARGUMENT', key('press', A, 0)],
      ['BAD_ARGUMENT', { kind: 'axes', axes: { 0: 0.5, 1: 2 } }],
      ['TOO_LARGE', { kind: 'text', text: 'x'.repeat(2 ** 20) }],
    ])('%s sends nothing (case %#)', async (code, input) => {
      const { agent, events } = await start();
      await expect(agent.act(input)).rejects.toMatchObject({ code, delivery: 'not_sent' });
      expect([await events(), (await agent.displays()).length]).toEqual([[], 2]);
    });

    test('a denied injection names the switch', async () => {
      const { agent, rig } = await start();
      await rig.set('inputDenied');
      for (const input of [touch('down', 0), touch('down', 0), key('down', A), stroke(HERE)]) {
        await expect(agent.input(input)).rejects.toMatchObject({
          code: 'INPUT_DENIED',
          hint: expect.stringContaining('Security settings'),
          delivery: 'not_sent',
        });
      }
    });

    test('a wrong token is refused, and the right one still gets in', async () => {
      const rig = await startRig();
      await expect(AgentClient.connect(await rig.open(), 'wrong')).rejects.toMatchObject({
        code: 'AGENT_FAILED',
        message: 'the agent refused the token',
      });
      expect((await rig.state()).slotHeld).toBe(false);
      expect((await start({}, rig)).agent.alive).toBe(true);
    });

    test.each([
      ['TOO_LARGE', '\x7f\xff\xff\xff\xff\xff\xff\xff'],
      ['AGENT_FAILED', '\0\0\0\x02\0\0\0\0{]'],
    ])('a bad frame ends the run with %s, and lifts the fingers', async (code, bytes) => {
      const { agent, socket, rig, until } = await start();
      await agent.input(touch('down', 0));
      socket.write(Buffer.from(bytes, 'latin1'));
      expect(await agent.closed).toMatchObject({ code });
      await expect(agent.input(stroke(HERE))).rejects.toMatchObject({ code, delivery: 'not_sent' });
      await until('cancel');
      await expect.poll(async () => (await rig.state()).running, PATIENT).toBe(false);
    });

    test('a hang ends the connection', async () => {
      const { agent, rig } = await start();
      const stop = new AbortController();
      await rig.set('hung');
      const stuck = agent.input(stroke(HERE), stop.signal);
      await rig.stuck();
      stop.abort();
      await expect(stuck).rejects.toMatchObject({ code: 'CANCELLED', delivery: 'maybe_sent' });
      expect([agent.alive, await agent.closed]).toMatchObject([false, { code: 'TIMEOUT' }]);
    });
  });

  describe('manners', () => {
    test('gives the slot up when idle, and takes it back to read', async () => {
      const { agent, rig } = await start({ idleMs: 30 });
      await agent.read({ reconnect: true });
      await expect.poll(async () => (await rig.state()).slotHeld, PATIENT).toBe(false);
      await agent.input(stroke(HERE));
      expect((await rig.state()).slotHeld).toBe(false);
      expect(byId(await agent.read(), 'volume')).toBeDefined();
    });

    test('while another tool has the slot, only reads fail', async () => {
      const rig = await startRig();
      await rig.set('slotTaken');
      const { agent, brief } = await start({}, rig);
      const busy = { code: 'AUTOMATION_BUSY', message: expect.stringContaining('another tool') };
      expect(agent.info.faults).toMatchObject({ tree: busy });
      await expect((await agent.act(stroke(HERE))).screen).rejects.toMatchObject(busy);
      expect(await brief('action')).toEqual(['down', 'up']);
      expect(await agent.frame(2, { maxEdge: 64 })).toMatchObject({ width: 64 });
    });

    test('releases everything and exits when the host goes away', async () => {
      const { agent, socket, rig, events, until } = await start();
      await agent.input(touch('down', 0));
      await agent.input(key('down', BUTTON_A));
      await agent.input({ kind: 'axes', axes: { 0: 1 } });
      const lost = agent.input(stroke(THERE, HERE, MINUTE)).catch((error: unknown) => error);
      const never = agent.input(key('press', A)).catch((error: unknown) => error);
      await until('move');
      await once(socket.destroy(), 'close');
      expect(await lost).toMatchObject({ code: 'CONNECTION_LOST', delivery: 'maybe_sent' });
      await never;
      await expect
        .poll(() => rig.state(), PATIENT)
        .toMatchObject({ running: false, slotHeld: false });
      const all = await events();
      expect(all.filter(({ action }) => action === 'cancel')).toHaveLength(2);
      expect(all.filter(({ action }) => action === 'up')).toMatchObject([{ code: BUTTON_A }]);
      expect(all.findLast(({ type }) => type === 'axes')).toMatchObject({ axes: { 0: 0 } });
    });
  });
}
