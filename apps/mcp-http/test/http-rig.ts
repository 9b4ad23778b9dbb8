// Starts the built `thumbwright-http`, and real clients of it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';
import { callsOf, NODE, rig } from '#harness';

const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));

export const tokenOf = (name) => `secret-of-${name}-0123456789`;
export const eventually = (read) => expect.poll(read, { timeout: 40_000 });

export const INITIALIZE = {
  jsonrpc: '2.0',
  id: 0,
  method: 'initialize',
  params: {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'raw', version: '1' },
  },
};

/** `url` is undefined if it ends without listening. */
export async function launch(env, flags) {
  const child = spawn(NODE, ['--', MAIN, '--port', '0', ...flags], { env });
  const ended = once(child, 'close').then(([code]) => code);
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  const first = await Promise.race([once(child.stdout, 'data'), ended]);
  const [url, consoleLink] = String(first).match(/http:[^\s)]+(?<!\/mcp)(?=\s)/g) ?? [];
  return { child, ended, url, consoleLink, log: () => log };
}

/** Each of `tokens` gets the secret `tokenOf(name)`. */
export async function httpRig({ flags = [], tokens, env = {}, ...options } = {}) {
  const devices = await rig(options);
  const file = join(devices.home, 'tokens.json');
  if (tokens)
    writeFileSync(
      file,
      JSON.stringify(tokens.map((one) => ({ token: tokenOf(one.name), ...one }))),
    );
  const server = await launch({ ...devices.env, ...env }, [
    ...(tokens ? ['--tokens', file] : []),
    ...flags,
  ]);
  expect(server.url, server.log()).toBeDefined();
  const bearer = (as) => (as ? { Authorization: `Bearer ${tokenOf(as)}` } : {});

  async function connect({ as, name = 'test', capabilities } = {}) {
    const transport = new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), {
      requestInit: { headers: bearer(as) },
    });
    const client = new Client({ name, version: '1' }, { capabilities });
    await client.connect(transport);
    onTestFinished(() => client.close());
    const id = transport.sessionId;
    return { client, id, end: () => transport.terminateSession(), ...callsOf(client) };
  }

  /** Unlike fetch, this sends any Host and any path as they are. */
  async function send(method, path, { as, headers = {}, body } = {}) {
    const options = { method, path, headers: { ...bearer(as), ...headers }, agent: false };
    const response = await new Promise((resolve, reject) => {
      request(server.url, options, resolve).on('error', reject).end(body);
    });
    const bytes = Buffer.concat(await response.toArray());
    return { status: response.statusCode, headers: response.headers, bytes, text: String(bytes) };
  }

  const post = (message, { headers = {}, ...rest } = {}) =>
    send('POST', '/mcp', {
      ...rest,
      headers: {
        Accept: 'application/json, text/event-stream',
        'Content-Type': 'application/json',
        ...headers,
      },
      body: typeof message === 'string' ? message : JSON.stringify(message),
    });

  async function metric(name, as) {
    const lines = (await send('GET', '/metrics', { as })).text.split('\n');
    return Number(lines.find((line) => line.startsWith(`thumbwright_${name} `))?.split(' ')[1]);
  }
  return { ...devices, ...server, connect, send, post, metric };
}
