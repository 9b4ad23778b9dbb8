import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { AgentClient, type AgentOptions } from '@thumbwright/android-agent';
import { centerOf, type UiNode } from '@thumbwright/core';
import type { DeviceOptions } from '@thumbwright/simulator';
import { parseDump } from '@thumbwright/ui-tree';
import { describe, expect, onTestFinished, test } from 'vitest';
import { corpusFile, corpusNames, corpusPath, needs } from '#testing';
import { byId, nodesOf, PATIENT, simulated } from './rig.ts';

const HERE = { x: 500, y: 1900 };
const SWIPE = {
  kind: 'stroke',
  display: 0,
  from: HERE,
  to: { x: 9, y: 9 },
  durationMs: 60_000,
} as const;

async function start(options?: AgentOptions, deviceOptions?: DeviceOptions) {
  const { phone, device } = await simulated(deviceOptions);
  const agent = await AgentClient.start(device, options);
  onTestFinished(() => agent.close());
  return { phone, device, agent };
}

describe('starting', () => {
  test('pushes the jar once, and again if it is damaged', async () => {
    const { phone, device, agent } = await start();
    await agent.close();
    expect([phone.agentRunning, agent.alive]).toEqual([false, false]);
    const { files } = phone.phone;
    const path = `/data/local/tmp/${files.list('/data/local/tmp')!.join()}`;
    expect(path).toMatch(/\/thumbwright-agent-[\da-f]{16}\.jar$/);
    const jar = files.read(path)!;
    await (await AgentClient.start(device)).close();
    expect(files.read(path)).toBe(jar);
    files.write(path, Buffer.alloc(0));
    await (await AgentClient.start(device)).close();
    expect(files.read(path)?.equals(jar)).toBe(true);
  });

  test('keeps the token off the command line', async () => {
    const { phone } = await start();
    expect(phone.commandLines.at(-1)).toMatch(
      /^env CLASSPATH=\S+\.jar nohup app_process \/ [\w.]+ thumbwright-[\da-f]{24}$/,
    );
  });

  test('a failed start gives what the agent said, without its stack', async () => {
    const { phone, device } = await simulated();
    phone.faults.agentWillNotStart = true;
    await expect(AgentClient.start(device)).rejects.toMatchObject({
      code: 'AGENT_FAILED',
      message: expect.stringMatching(/exited with 1 and said "java.lang.NoSuchMethod[^\\]*"$/),
    });
  });

  test('a start that hangs runs out of time', async () => {
    const { phone, device } = await simulated();
    phone.faults.hang.app_process = true;
    await expect(AgentClient.start(device, { timeoutMs: 300 })).rejects.toMatchObject({
      code: 'TIMEOUT',
    });
  });
});

test('an idle client lets Node exit, upon which the finger lifts', async () => {
  const { phone, port } = await simulated();
  const script = fileURLToPath(new URL('idle-host.mjs', import.meta.url));
  await promisify(execFile)(process.execPath, [script, String(port)], { timeout: 30_000 });
  await expect.poll(() => phone.agentRunning, PATIENT).toBe(false);
  expect(phone.events).toMatchObject([{ action: 'down' }, { action: 'cancel' }]);
});

test('holds the stick while firing, pinches, and holds a gamepad key', async () => {
  const { phone, agent } = await start();
  phone.open('game');
  const at = (name: string) => centerOf(phone.game.bounds[name]!);
  const tap = (name: string) =>
    agent.input({ ...SWIPE, from: at(name), to: at(name), durationMs: 50 });
  await tap('arena');
  await agent.input({ kind: 'touch', action: 'down', finger: 0, display: 0, point: at('move') });
  await tap('fire');
  const { x, y } = at('field');
  const tracks = [-1, 1].map((side) => ({
    points: [100, 100, 200].map((reach, step) => ({ x: x + side * reach, y, atMs: 40 * step })),
  }));
  await agent.input({ kind: 'gesture', display: 0, tracks });
  await agent.input({ kind: 'key', action: 'down', codes: [97], source: 'gamepad' });
  expect(phone.game).toMatchObject({ shotsWhileMoving: 1, zoom: expect.closeTo(2), shield: true });
});

describe('faults', () => {
  test('a death mid-gesture may have sent it, and the next agent clears the finger', async () => {
    const { phone, device, agent } = await start();
    phone.faults.agentDiesMidGesture = 1;
    const lost = { code: 'CONNECTION_LOST', delivery: 'maybe_sent' };
    await expect(agent.input(SWIPE)).rejects.toMatchObject(lost);
    expect([agent.alive, phone.fingerDown]).toEqual([false, true]);
    await (await AgentClient.start(device)).input({ ...SWIPE, durationMs: 0 });
    expect(phone.fingerDown).toBe(false);
  });

  test('a death while idle is noticed', async () => {
    const { phone, agent } = await start();
    phone.killAgent();
    expect(await agent.closed).toMatchObject({ code: 'CONNECTION_LOST' });
    await expect(agent.input(SWIPE)).rejects.toMatchObject({ delivery: 'not_sent' });
  });

  test('an oversized frame ends the connection', async () => {
    const { phone, agent } = await start();
    phone.faults.agentOversizedFrame = 1;
    await expect(agent.read()).rejects.toMatchObject({ code: 'TOO_LARGE' });
    await expect.poll(() => phone.agentRunning, PATIENT).toBe(false);
  });

  test('a frozen agent is killed, which frees the slot for uiautomator', async () => {
    const { phone, agent } = await start({ timeoutMs: 1500 });
    const dump = async () => (await phone.shell('uiautomator dump')).exitCode;
    phone.faults.agentHangs = 1;
    await expect(agent.read()).rejects.toMatchObject({ code: 'TIMEOUT' });
    expect(await dump()).toBe(137);
    await agent.close();
    expect(await dump()).toBe(0);
  });
});

describe('window states', () => {
  test('a keyboard and the bars cover the app', async () => {
    const { agent } = await start();
    const field = centerOf(byId(await agent.read(), 'email').bounds);
    const { screen } = await agent.act({ ...SWIPE, from: field, to: field, durationMs: 0 });
    const [state] = (await screen).states;
    expect(state).toMatchObject({ keyboard: true, dialog: false, locked: false });
    expect(state!.covers.map(({ kind }) => kind)).toEqual(['bar', 'bar', 'keyboard']);
  });

  test('the lock screen takes the focus', async () => {
    const { phone, agent } = await start();
    phone.faults.locked = true;
    expect((await agent.read({ tree: false })).states).toMatchObject([
      { locked: true, app: 'com.android.systemui', activity: 'dev.thumbwright.demo.MainActivity' },
      { locked: false },
    ]);
  });
});

const withoutSliderText = (node: UiNode) => ({
  ...node,
  text: node.attributes.text ?? node.text,
  children: node.children.length,
});

test('nodes and attributes are those of uiautomator', async () => {
  const { phone, agent } = await start();
  phone.open('controls');
  const nodes = nodesOf(await agent.read());
  await agent.releaseAutomation();
  const { stdout } = await phone.shell(
    'uiautomator dump --windows /sdcard/a >/dev/null; cat /sdcard/a',
  );
  // The agent does not walk the bars.
  const windows = parseDump(stdout).filter(({ kind }) => kind === 'app');
  const dumped = nodesOf({ windows }).map((node) => {
    const { NAF: _, ...attributes } = node.attributes;
    return withoutSliderText({ ...node, attributes });
  });
  expect(nodes.map(withoutSliderText)).toMatchObject(dumped);
});

test.skipIf(!needs.corpus)('recorded screens survive the wire', async () => {
  const { phone, agent } = await start({}, { screens: corpusPath('screens') });
  const essence = ({ className, id, description, bounds, clickable, children }: UiNode) =>
    JSON.stringify([className, id, description, bounds, clickable, children.length]);
  for (const name of corpusNames('screens', '.xml')) {
    phone.show(name);
    const dumped = nodesOf({ windows: parseDump(corpusFile('screens', name)) });
    expect(nodesOf(await agent.read()).map(essence), name).toEqual(dumped.map(essence));
  }
});
