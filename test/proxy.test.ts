// Each use of the network, behind a proxy on loopback that alone knows the names under `.test`.
import { execFile } from 'node:child_process';
import dns from 'node:dns';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { fetchWithProxy, formatError } from '@thumbwright/core';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { needs } from '#testing';
import { cli, freePort, mcpClient, NODE, rig, scratch } from '#harness';
import { Rig } from '../apps/cli/src/remote/rig.ts';
import { isDirect } from '../packages/core/src/proxy.ts';
import { completion, failure, image, visionAt } from '../packages/vision/test/mock.ts';
import { standInHub } from './stand-in-hub.ts';

const LOGIN = 'ann:hunter%402';

afterEach(() => void vi.unstubAllEnvs());

async function listen(answer, tls) {
  const server = tls ? createTlsServer(tls, answer) : createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { server, port, host: `127.0.0.1:${port}` };
}

/**
 * Forwards plain HTTP, or opens a tunnel, to the mock that `ports` gives for a name.
 * Any other name gets 502, and a wrong login 407.
 */
async function startProxy(ports = {}) {
  const asked = [];
  const isKnown = (login) => login === `Basic ${btoa(decodeURIComponent(LOGIN))}`;
  const { server, host } = await listen((request, response) => {
    const { hostname, pathname: path } = new URL(request.url);
    const { 'proxy-authorization': login, ...headers } = request.headers;
    const port = ports[hostname];
    asked.push(hostname);
    if (!isKnown(login) || !port) return response.writeHead(isKnown(login) ? 502 : 407).end('No');
    const upstream = forward({ host: '127.0.0.1', port, path, method: request.method, headers });
    upstream.on('response', (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    return request.pipe(upstream.on('error', () => response.destroy()));
  });
  server.on('connect', ({ headers, url }, socket) => {
    const [port, known] = [ports[url.split(':')[0]], isKnown(headers['proxy-authorization'])];
    socket.on('error', () => undefined);
    if (!known || !port) return void socket.end(`HTTP/1.1 ${known ? 502 : 407} No\r\n\r\n`);
    asked.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => undefined);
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
  ['http://192.0.2.7', 'a.test;192.0.*', true],
  ['http://192.0.2.7', 'a.test|192.*.*.*', true],
  ['http://192.0.2.7', '192.0.20.*,19.*', false],
  ['http://192.0.a.test', '192.0.*', false],
  ['http://a.test:4723', 'http://a.test:4723/wd/hub', true],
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
  expect(proxy.asked).toEqual(['far.test']);
  const unusable = fetchWithProxy({ HTTP_PROXY: 'socks5://127.0.0.1:1' });
  expect(await (await unusable(`http://${far.host}`)).text()).toBe('far');
});

test('a plain HTTP request names a proxy that is down or refuses the login', async () => {
  const proxy = await startProxy();
  const closed = `127.0.0.1:${await freePort()}`;
  const get = (HTTP_PROXY) => fetchWithProxy({ HTTP_PROXY })('http://far.test').catch(formatError);
  expect(await get(closed)).toContain(`the proxy ${closed} did not answer`);
  expect(await get(`ann:wrong@${proxy.host}`)).toBe(
    `CONNECT_FAILED: the proxy ${proxy.host} answered HTTP 407. Check the user and password in HTTP_PROXY, or add the host to NO_PROXY.`,
  );
});

test('NO_PROXY counts beside no_proxy, and a plain HTTP rig is never proxied', async () => {
  const proxy = await startProxy();
  const env = { HTTP_PROXY: proxy.url, no_proxy: 'a.test', NO_PROXY: 'far.test' };
  // Every name leads to loopback, so that a direct request stays on this machine.
  const near = await listen((_, response) => response.end('near'));
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest));
  onTestFinished(() => void vi.restoreAllMocks());
  expect(await (await fetchWithProxy(env)(`http://far.test:${near.port}`)).text()).toBe('near');
  const direct = new Rig({ server: `http://rig.test:${near.port}`, token: 'hunter2', env });
  expect(await (await direct.request('devices')).text()).toBe('near');
  expect(proxy.asked).toEqual([]);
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
  expect(await fails('CONNECT_FAILED', 'start_session', at('other.test'))).toMatch(
    /HTTP 502.*add the hub to NO_PROXY/,
  );
  await ok('start_session', at('hub.test'));
  await ok('end_session');
  expect(hub.sent('POST /session')).toHaveLength(1);

  const cwd = scratch();
  const flow = [
    'appId: dev.thumbwright.demo',
    '---',
    `- assertTrue: \${http.post('http://api.test/', {body:'ping'}).body == 'pong'}`,
    `- evalScript: \${http.get('https://other.test/')}`,
  ];
  writeFileSync(join(cwd, 'flow.yaml'), flow.join('\n'));
  const runs = await Promise.all([
    cli(['run', 'flow.yaml'], env, { cwd }),
    cli(['observe', '--server', 'https://rig.test'], env),
  ]);
  expect(bodies).toEqual(['ping']);
  for (const { stdout, stderr } of runs) {
    expect(stdout + stderr).toContain(refusal);
    expect(stdout + stderr).not.toContain('hunter');
  }
});

test.runIf(needs.openssl)('HTTPS is tunnelled, and its certificate is checked', async () => {
  const cwd = scratch();
  const request =
    'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=api.test';
  await promisify(execFile)(needs.openssl, request.split(' '), { cwd });
  const [key, cert] = ['key.pem', 'ca.pem'].map((name) => readFileSync(join(cwd, name)));
  const seen = [];
  const api = await listen(
    ({ headers }, response) => {
      seen.push(headers['proxy-authorization']);
      response.end('pong');
    },
    { key, cert },
  );
  const proxy = await startProxy({ 'api.test': api.port });
  const { env } = await rig({ backend: 'adb' });
  const check = "- assertTrue: ${http.get('https://api.test/').body == 'pong'}";
  writeFileSync(join(cwd, 'flow.yaml'), `appId: dev.thumbwright.demo\n---\n${check}`);
  const run = (more) =>
    cli(['run', 'flow.yaml'], { ...env, HTTPS_PROXY: proxy.url, ...more }, { cwd });

  expect((await run({ NODE_EXTRA_CA_CERTS: join(cwd, 'ca.pem') })).stdout).toContain('1 passed');
  expect(proxy.asked).toEqual(['api.test:443']);
  const { stdout, stderr } = await run();
  expect(stdout + stderr).toMatch(/certificate|SELF_SIGNED/);
  expect(seen).toEqual([undefined]);
});

test("undici loads only for a proxy, and a program's own fetch is left as it was", async () => {
  const far = await listen((request, response) => request.pipe(response));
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
    console.log(before, after, (await reply.text()).includes('name="a"'), getGlobalDispatcher() instanceof Dispatcher);`;
  const { stdout } = await promisify(execFile)(NODE, ['--input-type=module', '-e', script], {
    env: {},
  });
  expect(stdout).toBe('false true true false\n');
});
