import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { NODE, rig } from '#harness';

const HTTP = fileURLToPath(new URL('../../mcp-http/dist/main.js', import.meta.url));

export const TOKENS = {
  operator: 'operator-token-for-tests/=',
  agent: 'agent-token-for-tests',
  narrow: 'narrow-token-for-tests',
};

export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 50 });

/** Starts a server, and gives the first link that it prints. */
export async function launch(program, args, env) {
  const child = spawn(program, args, { env });
  const ended = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (printed += text));
  const link = /http:\/\/127\.0\.0\.1:\d+(\/#token=\w+)?(?=[\s"/])/;
  await eventually(() => printed).toMatch(link);
  return { child, ended, url: link.exec(printed)[0], printed: () => printed };
}

/** `thumbwright-http` on simulated devices. */
export async function startRig({ flags = [], tokens = true, ...options } = {}) {
  const devices = await rig(options);
  const file = join(devices.home, 'tokens.json');
  const list = [
    { name: 'lab', token: TOKENS.operator, operator: true },
    { name: 'nightly', token: TOKENS.agent },
    { name: 'guest', token: TOKENS.narrow, operator: true, devices: ['simulator-2'] },
  ];
  writeFileSync(file, JSON.stringify(list));
  const args = ['--', HTTP, '--port', '0', '--profile', 'comms', ...flags];
  // On a busy machine, input must not be dropped as late unless a test is about that.
  if (!flags.includes('--console-timeout-ms')) args.push('--console-timeout-ms', '120000');
  if (tokens) args.push('--tokens', file);
  return { ...devices, args, ...(await launch(NODE, args, devices.env)) };
}

/** An MCP client of the rig. It gives each reply's text. */
export async function agentOn(url) {
  const client = new Client({ name: 'agent', version: '1' });
  const requestInit = { headers: { Authorization: `Bearer ${TOKENS.agent}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  onTestFinished(() => client.close());
  return async (name, args = {}) =>
    (await client.callTool({ name, arguments: args })).content[0].text;
}

export function socketTo(url, token, headers = {}) {
  const protocols = ['thumbwright'];
  if (token) protocols.push(`token.${Buffer.from(token).toString('hex')}`);
  const socket = new WebSocket(`ws://${new URL(url).host}/console/socket`, protocols, { headers });
  socket.on('error', () => undefined);
  onTestFinished(() => socket.terminate());
  return socket;
}

/** A tab without a browser. */
export async function viewerOn(url, token) {
  const socket = socketTo(url, token);
  const [messages, frames] = [[], []];
  socket.on('message', (data, binary) =>
    binary ? frames.push(data) : messages.push(JSON.parse(data)),
  );
  await once(socket, 'message');
  const offset = messages[0].clock - performance.now();
  const clock = () => performance.now() + offset;
  const send = (message) => socket.send(JSON.stringify(message));
  const last = (type) => messages.findLast((message) => message.type === type);
  let lastId = 0;
  async function run(command) {
    const id = ++lastId;
    send({ type: 'command', id, at: clock(), command });
    const answer = () => messages.find((each) => each.type === 'done' && each.id === id);
    await eventually(answer).toBeDefined();
    return answer().problem?.code ?? 'done';
  }
  const steps = () => messages.flatMap((message) => message.steps ?? []);
  return { socket, messages, frames, send, last, run, steps, clock };
}

/** A reading has boxes only if a picture follows within 3 s, so a busy machine may need another. */
export function expectBoxes(page, read) {
  const boxes = page.locator('.box');
  return eventually(async () => {
    await read();
    await boxes
      .first()
      .waitFor({ timeout: 4000 })
      .catch(() => undefined);
    return boxes.count();
  }).toBeGreaterThan(0);
}
