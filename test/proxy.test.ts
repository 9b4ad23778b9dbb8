// Each use of the network, behind a proxy on loopback that alone knows the names under `.test`.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { fetchWithProxy, formatError } from '@thumbwright/core';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { cli, freePort, mcpClient, NODE, rig, scratch } from '#harness';
import { isDirect } from '../packages/core/src/proxy.ts';
import { completion, failure, image, visionAt } from '../packages/vision/test/mock.ts';
import { standInHub } from './stand-in-hub.ts';

const LOGIN = 'ann:hunter%402';

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined);
    vi.stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => void vi.unstubAllEnvs());

async function listen(answer) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { server, port, host: `127.0.0.1:${port}` };
}

/** `ports` gives the mock behind each name. Any other name gets 502, and a wrong login 407. */
async function startProxy(ports = {}) {
  const { server, host } = await listen();
  const asked = [];
  server.on('connect', ({ url, headers }, socket) => {
    asked.push(url);
    socket.on('error', () => undefined);
    const port = ports[url.split(':')[0]];
    if (headers['proxy-authorization'] !== `Basic ${btoa(decodeURIComponent(LOGIN))}`)
      return socket.end('HTTP/1.1 407 No\r\n\r\n');
    if (!port) return socket.end('HTTP/1.1 502 No\r\n\r\n');
    const upstream = connect(port, '127.0.0.1').on('error', () => socket.destroy());
    onTestFinished(() => void [socket.destroy(), upstream.destroy()]);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    return socket.pipe(upstream).pipe(socket);
  });
  return { host, asked, url: `http://${LOGIN}@${host}` };
}

test.each([
  ['http://localhost:1', '', true],
  ['http://0x7f.1', '', true],
  ['http://[::1]', '', true],
  ['http://[::ffff:127.0.0.1]', '', true],
  ['http://localhost.example.test', '', false],
  ['http://a.test', 'b.test, *', true],
  ['http://api.a.test', 'A.test', true],
  ['http://a.test', '.a.test', true],
  ['http://api.a.test', '*.a.test', true],
  ['http://data.test', 'a.test,', false],
  ['https://a.test', 'a.test:443', true],
  ['http://a.test:4723', 'a.test:443', false],
  ['http://192.0.2.7', '192.0.2.0/24', true],
  ['http://192.0.2.7', '192.0.2.8 2.7 192.0.2.0/99', false],
  ['http://[2001:db8::7]:81', '[2001:db8::7]:81', true],
  ['http://[2001:db8::7]', '2001:db8::/32', true],
])('%s with NO_PROXY=%j is direct: %s', (url, list, direct) => {
  expect(isDirect(new URL(url), list)).toBe(direct);
});

test('each step of a redirect is routed anew, and loopback is never proxied', async () => {
  const far = await listen((_, response) => response.end('far'));
  const near = await listen((_, response) =>
    response.writeHead(302, { location: 'http://far.test/' }).end(),
  );
  const proxy = await startProxy({ 'far.test': far.port });
  vi.stubEnv('http_proxy', `${LOGIN}@${proxy.host}`);
  expect(await (await fetchWithProxy()(`http://${near.host}`)).text()).toBe('far');
  expect(proxy.asked).toEqual(['far.test:80']);
  const unusable = fetchWithProxy({ HTTP_PROXY: 'socks5://127.0.0.1:1' });
  expect(await (await unusable(`http://${far.host}`)).text()).toBe('far');
});

test('vision goes through it, and its failures name it, hide its password and cost nothing', async () => {
  const seen = [];
  const model = await listen(({ headers }, response) => {
    seen.push(headers['proxy-authorization']);
    response.end(JSON.stringify(completion('Yes')));
  });
  const proxy = await startProxy({ 'model.test': model.port });
  const ask = (url, env) => visionAt('openai', url, env).ask(image, 'Is it red?');
  expect(await ask('http://model.test', { HTTP_PROXY: proxy.url })).toMatchObject({ text: 'Yes' });
  expect(seen).toEqual([undefined]);

  const closed = `127.0.0.1:${await freePort()}`;
  for (const [HTTPS_PROXY, words] of [
    [proxy.url, `the proxy ${proxy.host} answered HTTP 502 when asked for other.test`],
    [`ann:hunter%@${proxy.host}`, 'Check the user and password in HTTPS_PROXY'],
    [`http://${LOGIN}@${closed}`, `the proxy ${closed} did not answer`],
    [`http://ann:hunter/2@${proxy.host}`, 'the proxy in HTTPS_PROXY is not an http'],
    [`socks5://${LOGIN}@${proxy.host}`, 'the proxy in HTTPS_PROXY is not an http'],
  ]) {
    const error = await failure(ask('https://other.test', { HTTPS_PROXY }));
    expect(formatError(error)).toContain(words);
    expect(formatError(error)).not.toContain('hunter');
    expect(error.costUsd).toBe(0);
  }
});

test('a hub, a flow and --server follow the .env file', async () => {
  const hub = await standInHub();
  const bodies = [];
  const api = await listen((request, response) => {
    void text(request).then((body) => {
      bodies.push(body);
      return response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('pong'));
    });
  });
  const proxy = await startProxy({
    'hub.test': Number(new URL(hub.url).port),
    'api.test': api.port,
  });
  const { env, home } = await rig({ backend: 'adb' });
  writeFileSync(join(home, '.env'), `HTTP_PROXY=${proxy.url}`);

  const { ok, fails } = await mcpClient(env, { flags: ['--profile', 'session'] });
  const refusal = `the proxy ${proxy.host} answered HTTP 502`;
  const at = (host) => ({ driver: 'appium', url: `http://${host}/wd/hub` });
  expect(await fails('CONNECT_FAILED', 'start_session', at('other.test'))).toContain(refusal);
  await ok('start_session', at('hub.test'));
  await ok('end_session');
  expect(hub.sent('POST /session')).toHaveLength(1);

  const cwd = scratch();
  const flow = [
    'appId: dev.thumbwright.demo',
    '---',
    `- assertTrue: \${http.post('http://api.test/', {body:'ping'}).body == 'pong'}`,
    `- evalScript: \${http.get('http://other.test/')}`,
  ];
  writeFileSync(join(cwd, 'flow.yaml'), flow.join('\n'));
  const runs = await Promise.all([
    cli(['run', 'flow.yaml'], env, { cwd }),
    cli(['observe', '--server', 'http://rig.test'], env),
  ]);
  expect(bodies).toEqual(['ping']);
  for (const { stdout, stderr } of runs) {
    expect(stdout + stderr).toContain(refusal);
    expect(stdout + stderr).not.toContain('hunter');
  }
});

test("undici loads only for a proxy, and a program's own fetch is left as it was", async () => {
  const far = await listen((_, response) => response.end('far'));
  const proxy = await startProxy({ 'far.test': far.port });
  const script = `
    import { createRequire } from 'node:module';
    import { fetchWithProxy } from '${new URL('../packages/core/dist/index.js', import.meta.url).href}';
    const require = createRequire('${new URL('../packages/core/', import.meta.url).href}');
    const loaded = () => Object.keys(require.cache).some((path) => path.includes('undici'));
    const before = loaded();
    const body = new FormData();
    body.set('a', 'b');
    const reply = await fetchWithProxy({ HTTP_PROXY: '${proxy.url}' })('http://far.test', { method: 'POST', body });
    const [after, { Dispatcher, getGlobalDispatcher }] = [loaded(), require('undici')];
    console.log(before, after, await reply.text(), getGlobalDispatcher() instanceof Dispatcher);`;
  const { stdout } = await promisify(execFile)(NODE, ['--input-type=module', '-e', script], {
    env: {},
  });
  expect(stdout).toBe('false true far false\n');
});
