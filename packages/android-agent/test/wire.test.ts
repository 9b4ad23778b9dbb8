import { Duplex } from 'node:stream';
import { deflateSync } from 'node:zlib';
import { AgentClient } from '@thumbwright/android-agent';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';

function frame(head: object | string, body: Buffer | string = '') {
  const json = Buffer.from(typeof head === 'string' ? head : JSON.stringify(head));
  const prefix = Buffer.alloc(8);
  prefix.writeUInt32BE(json.length);
  prefix.writeUInt32BE(Buffer.byteLength(body), 4);
  return Buffer.concat([prefix, json, Buffer.from(body)]);
}

/** A client whose agent is the test. */
async function scripted() {
  const writes: string[] = [];
  const socket = new Duplex({
    read: () => undefined,
    writev(chunks, done) {
      writes.push(chunks.map(({ chunk }) => chunk.toString('latin1')).join(''));
      done();
    },
  });
  const connecting = AgentClient.connect(socket, 't');
  socket.push(frame({ id: 1, ok: { protocol: 1, api: 30, faults: {} } }));
  return { socket, writes, agent: await connecting };
}

const DISPLAY = { id: 0, uniqueId: 'local:1', width: 1000, height: 2000, density: 320 };

async function readOf(windows: object[], strings: string[] = [], task = [0, 0, 1000, 2000]) {
  const { socket, agent } = await scripted();
  const reading = agent.read();
  const tasks = [{ display: 0, app: 'a', activity: 'a.Main', bounds: task }];
  const ok = { displays: [DISPLAY], tasks, digest: 'd', toasts: [] };
  socket.push(frame({ id: 2, ok }, deflateSync(JSON.stringify({ windows, strings }))));
  return reading;
}

const window = (bounds: number[], more?: object) => ({
  display: 0,
  kind: 'app',
  layer: 0,
  focused: true,
  app: 'a',
  nodes: [],
  bounds,
  region: [bounds],
  ...more,
});

test('the first frame has these bytes', async () => {
  const { writes } = await scripted();
  expect(writes).toEqual([
    '\0\0\0\x3d\0\0\0\0{"op":"hello","protocol":1,"token":"t","idleMs":20000,"id":1}',
  ]);
});

test('an action and its read leave in one write', async () => {
  const { writes, agent, socket } = await scripted();
  const acting = agent.act({ kind: 'erase' });
  expect(writes.slice(1)).toEqual([expect.stringMatching(/"erase".*"id":2.*"read".*"after":2/s)]);
  socket.push(frame({ id: 2, ok: {} }));
  await acting;
  await agent.close();
});

test('replies survive any split into chunks, in any order', async () => {
  const texts = fc.array(fc.string({ unit: 'binary' }), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 1, max: 60 }), async (wanted, step) => {
      const { socket, agent } = await scripted();
      const calls = wanted.map(() => agent.clipboard());
      const replies = wanted.map((text, index) => frame({ id: index + 2, ok: { text } }));
      const bytes = Buffer.concat(replies.toReversed());
      for (let at = 0; at < bytes.length; at += step) socket.push(bytes.subarray(at, at + step));
      expect(await Promise.all(calls)).toEqual(wanted);
    }),
  );
});

test.each(['{]', 'null', '{"id":9,"ok":{}}', '{"id":2}', '{"id":2,"ok":{}}', '{"id":2,"error":7}'])(
  'the reply %s ends the connection',
  async (head) => {
    const { socket, agent } = await scripted();
    const reading = agent.read();
    socket.push(frame(head));
    await expect(reading).rejects.toMatchObject({ code: 'AGENT_FAILED' });
    expect(agent.alive).toBe(false);
  },
);

test('any numbers make a whole tree or a coded error', async () => {
  const numbers = fc.array(fc.integer({ min: -1, max: 2 }), { maxLength: 61, size: 'max' });
  await fc.assert(
    fc.asyncProperty(numbers, async (nodes) => {
      const outcome = await readOf([window([0, 0, 1, 1], { nodes })], ['', 'a', 'b']).then(
        () => nodes.length % 20,
        (error: { code: string }) => error.code,
      );
      expect([0, 'AGENT_FAILED']).toContain(outcome);
    }),
  );
});

test('extra attributes are present only when they have a value', async () => {
  const head = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  const nodes = [...head, 1, 2, 3, 4, 5, 0, 0, 1, 1, ...head, 0, 0, 0, 0, 0, 0, 0, 1, 1];
  const strings = ['', 'On', 'Name:', '0-4', 'forward', 'Too short'];
  const [full, bare] = (await readOf([window([0, 0, 1, 1], { nodes })], strings)).windows[0]!.roots;
  const { attributes } = full!;
  expect(Object.entries(attributes).filter(([name]) => !(name in bare!.attributes))).toEqual([
    ['state-description', 'On'],
    ['labeled-by', 'Name:'],
    ['links', '0-4'],
    ['scroll-actions', 'forward'],
    ['error', 'Too short'],
  ]);
});

describe('window states', () => {
  const keyboard = window([0, 1200, 1000, 2000], { kind: 'keyboard', layer: 1, focused: false });

  test.each([
    ['a whole screen', false, [window([0, 0, 1000, 2000])]],
    ['an app between the bars', false, [window([0, 80, 1000, 1900])]],
    ['an app above a keyboard', false, [window([0, 0, 1000, 1200]), keyboard]],
    ['a pillarboxed app', false, [window([200, 0, 800, 2000])]],
    ['an alert', true, [window([50, 800, 950, 1200])]],
    ['a tall dialog', true, [window([50, 90, 950, 1900])]],
    ['a bottom sheet', true, [window([0, 1400, 1000, 2000])]],
  ])('%s: dialog is %s', async (_, dialog, windows) => {
    expect((await readOf(windows)).states).toMatchObject([{ dialog, activity: '.Main' }]);
  });

  test('half of a split screen is no dialog', async () => {
    const half = [0, 0, 1000, 990];
    expect((await readOf([window(half)], [], half)).states).toMatchObject([{ dialog: false }]);
  });

  test("a cursor's handle beside the app's window is no pane", async () => {
    const handle = window([400, 1950, 500, 2000], { layer: 1, focused: false });
    const { states } = await readOf([window([0, 0, 1000, 1950]), handle]);
    expect(states[0]!.panes).toBeUndefined();
  });

  test('covers are touchable regions, not frames', async () => {
    const region = [[100, 900, 600, 1300]];
    const { states } = await readOf([
      window([0, 0, 1000, 2000]),
      { ...keyboard, bounds: [0, 0, 1000, 2000], region },
      window([0, 1950, 1000, 2000], { kind: 'system', layer: 2, focused: false, region: [] }),
      window([0, 0, 1000, 60], { kind: 'system', layer: 3, focused: false }),
      window([20, 60, 980, 260], { kind: 'system', layer: 4, focused: false }),
    ]);
    expect(states[0]!.covers.map(({ kind, bounds }) => [kind, bounds.bottom])).toEqual([
      ['window', 260],
      ['bar', 60],
      ['keyboard', 1300],
    ]);
  });
});
