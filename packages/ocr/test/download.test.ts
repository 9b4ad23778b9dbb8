import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { CLI, cli, NODE, rig, serve } from '#harness';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EngineChooser } from '../src/engine-chooser.ts';
import { blank, folderWith, open } from './install.ts';

/** Each holds its own address. */
const fileOf = (name: string) => ({
  path: name,
  name: `model/${name}`,
  bytes: name.length + 1,
  sha256: createHash('sha256').update(`/${name}`).digest('hex'),
});
const FILES = ['det.onnx', 'rec.onnx', 'keys.txt'].map(fileOf);
const WAIT = { timeout: 50_000, interval: 50 };

async function listen(answer?: RequestListener) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  const { port } = server.address() as AddressInfo;
  return { server, port, url: `http://127.0.0.1:${port}` };
}

/** Points downloads at a local server, and lists what it is asked for. */
async function mockHub(answer: RequestListener = ({ url }, response) => response.end(url)) {
  const asked: string[] = [];
  const hub = await listen((request, response) => {
    asked.push(request.url!);
    answer(request, response);
  });
  vi.stubEnv('HF_ENDPOINT', hub.url);
  return { ...hub, asked };
}

function chooser(cacheDir: string, engine: 'auto' | 'paddle' = 'auto', files = FILES) {
  const news: string[] = [];
  const onProgress = (message: string) => void news.push(message);
  const own = new EngineChooser({ engine, cacheDir, offline: false, onProgress }, files);
  const until = (expected: object) =>
    vi.waitFor(async () => expect(await own.choose()).toMatchObject(expected), WAIT);
  return { news, until, choose: () => own.choose() };
}

const limited = (text: RegExp) => ({ limitation: expect.stringMatching(text) });
const PADDLE = { setup: { engine: 'paddle' } };

test('the bundled engine serves while readers share one download, which survives a kill', async () => {
  let stalled = true;
  const { asked } = await mockHub(({ url }, response) => {
    if (stalled && url === '/rec.onnx') response.write('/rec');
    else response.end(url);
  });
  const cacheDir = folderWith();
  const [first, second] = [chooser(cacheDir), chooser(cacheDir)];
  expect(await first.choose()).toMatchObject({ setup: { engine: 'tesseract' } });
  await second.until(limited(/downloaded \(48%\)/));
  await first.choose();

  const folder = join(cacheDir, 'PP-OCRv6');
  stalled = false;
  writeFileSync(join(folder, 'model', '.left-by-a-kill.tmp'), '');
  process.kill(JSON.parse(readFileSync(join(folder, 'download.json'), 'utf8')).pid, 'SIGKILL');
  await first.until(PADDLE);
  expect(asked).toEqual(['/det.onnx', '/rec.onnx', '/rec.onnx', '/keys.txt']);
  expect(readdirSync(join(folder, 'model'))).toEqual(['det.onnx', 'keys.txt', 'rec.onnx']);
  expect(first.news.slice(0, 2).join()).toMatch(/: 0% of .*: 48% of/);
  expect(first.news.at(-1)).toMatch(/are downloaded/);
});

test('a refusal is told once and remembered, until paddle is asked for or the hub changes', async () => {
  const { asked } = await mockHub((_, response) => response.writeHead(403).end());
  const cacheDir = folderWith();
  const first = chooser(cacheDir);
  await first.until(limited(/HTTP 403/));
  await first.choose();
  expect(first.news).toEqual([expect.any(String), expect.stringMatching(/403.*in 24 h/)]);

  const later = chooser(cacheDir);
  expect(await later.choose()).toMatchObject(limited(/HTTP 403/));
  expect([later.news, asked]).toEqual([[], ['/det.onnx']]);

  await expect(chooser(cacheDir, 'paddle').choose()).rejects.toThrow(/download .* failed .*403/);
  expect(asked).toHaveLength(2);
  await mockHub();
  expect(await chooser(cacheDir, 'paddle').choose()).toMatchObject(PADDLE);
});

test('the general models serve when only a later one is refused', async () => {
  await mockHub(({ url }, response) =>
    response.writeHead(/korean/.test(url!) ? 404 : 200).end(url),
  );
  const files = [...FILES, ...['tiny_rec.onnx', 'tiny_keys.txt', 'korean_rec.onnx'].map(fileOf)];
  const cacheDir = folderWith();
  const reader = chooser(cacheDir, 'auto', files);
  await reader.until(PADDLE);
  expect(reader.news.at(-1)).toMatch(/^Some of .*404 for model.korean/);

  // Another hub is tried at once, and this one never answers.
  await mockHub(() => undefined);
  expect(await chooser(cacheDir, 'auto', files).choose()).toMatchObject(PADDLE);
});

test('a failure that its short command did not see is told by the next one, once', async () => {
  await mockHub((_, response) => response.writeHead(403).end());
  const cacheDir = folderWith();
  await chooser(cacheDir).choose();
  const record = join(cacheDir, 'PP-OCRv6', 'download.json');
  await vi.waitFor(() => expect(readFileSync(record, 'utf8')).toMatch(/HTTP 403/), WAIT);
  const [second, third] = [chooser(cacheDir), chooser(cacheDir)];
  await second.choose();
  await third.choose();
  expect([second.news, third.news]).toEqual([[expect.stringMatching(/HTTP 403/)], []]);
});

test.each([true, false])(
  'goes on after a redirect and a broken connection (the hub takes ranges: %s)',
  async (takesRanges) => {
    const sent: string[] = [];
    await mockHub(({ url = '', headers }, response) => {
      if (!url.startsWith('/cdn')) return response.writeHead(302, { location: `/cdn${url}` }).end();
      const from = takesRanges ? Number(/\d+/.exec(headers.range ?? '')?.[0] ?? 0) : 0;
      const rest = url.slice('/cdn'.length + from);
      sent.push(rest);
      response.writeHead(from > 0 ? 206 : 200, { 'content-length': rest.length });
      if (sent.length > 1) return response.end(rest);
      return response.write(rest.slice(0, 4), () => response.socket?.end());
    });
    expect(await chooser(folderWith(), 'paddle').choose()).toMatchObject(PADDLE);
    expect(sent).toHaveLength(4);
  },
);

test('gives up on a connection that keeps breaking at one place', async () => {
  await mockHub((_, response) => response.write('/de', () => response.socket?.end()));
  const reader = chooser(folderWith(), 'paddle');
  await expect(reader.choose()).rejects.toThrow(/download .* failed/);
  expect(reader.news.at(-1)).toMatch(/in 1 h/);
});

test('downloads for a program whose NODE_OPTIONS name a file by a relative path', async () => {
  await mockHub();
  vi.stubEnv('NODE_OPTIONS', '--require ./package.json');
  expect(await chooser(folderWith(), 'paddle').choose()).toMatchObject(PADDLE);
});

test('a downloader that cannot start is a failure', async () => {
  await mockHub();
  vi.stubEnv('NODE_OPTIONS', '--require ./no-such-file');
  await expect(chooser(folderWith(), 'paddle').choose()).rejects.toThrow(/its process ended/);
});

test('keeps nothing that has the wrong checksum', async () => {
  const { asked } = await mockHub((_, response) => response.end('<html>'));
  const cacheDir = folderWith();
  const reading = open({ engine: 'paddle', cacheDir, offline: false }).read(blank());
  await expect(reading).rejects.toThrow(/wrong checksum/);
  expect(asked).toEqual([expect.stringMatching(/^\/PaddlePaddle\/.*\/inference\.onnx$/)]);
  expect(readdirSync(cacheDir, { recursive: true }).join()).not.toMatch(/inference|tmp/);
});

test.each(['http://', ''])('goes through a proxy that is named %shost:port', async (scheme) => {
  const asked: string[] = [];
  const proxy = await listen(({ url }, response) => {
    asked.push(url!);
    response.end(new URL(url!).pathname);
  });
  vi.stubEnv('HTTP_PROXY', `${scheme}127.0.0.1:${proxy.port}`);
  vi.stubEnv('HF_ENDPOINT', 'http://hub.test');
  await chooser(folderWith(), 'paddle').choose();
  expect(asked).toContain('http://hub.test/rec.onnx');
});

test('a folder that cannot be written leaves the bundled engine in use', async () => {
  const { asked } = await mockHub();
  const reader = chooser(join(folderWith({ file: '' }), 'file'));
  expect(await reader.choose()).toMatchObject(limited(/ENOTDIR/));
  expect(asked).toEqual([]);
});

test('an agent hears of a download and of its failure, and then no more', async () => {
  const { url } = await mockHub((_, response) => response.writeHead(403).end());
  const { ok } = await serve({ env: { THUMBWRIGHT_OFFLINE: '0', HF_ENDPOINT: url } });
  const observe = () => ok('observe', { source: 'pixels' });
  expect(await observe()).toMatch(/Downloading PaddleOCR's models.*0% of 49 MB/);
  await vi.waitFor(async () => expect(await observe()).toMatch(/HTTP 403/), WAIT);
  expect(await observe()).not.toMatch(/PaddleOCR/);
});

test('the hub and the proxy may be named in the .env file', async () => {
  const hub = await mockHub((_, response) => response.writeHead(403).end());
  const proxied: unknown[] = [];
  const proxy = await listen(({ headers }, response) => {
    proxied.push(headers.host);
    response.writeHead(407).end();
  });
  const { env, home } = await rig();
  const observe = async (lines: string[]) => {
    writeFileSync(join(home, '.env'), lines.join('\n'));
    const flags = ['--ocr', 'paddle', '--no-offline', '--source', 'pixels'];
    // Were the file ignored, the request for the usual hub would end at this proxy.
    return (await cli(['observe', ...flags], { ...env, HTTPS_PROXY: proxy.url })).stderr;
  };
  expect(await observe([`HF_ENDPOINT=${hub.url}`])).toMatch(/HTTP 403/);
  expect(await observe(['HF_ENDPOINT=http://hub.test', `HTTP_PROXY=${proxy.url}`])).toContain(
    `the proxy 127.0.0.1:${proxy.port} answered HTTP 407`,
  );
  expect([hub.asked.length, proxied]).toEqual([1, ['hub.test']]);
});

test('the CLI tells of a download while it waits for it, and only then', async () => {
  let stderr = '';
  // The hub holds its answer back until the user has heard of the download.
  const { url } = await mockHub((_, response) => {
    const heard = vi.waitUntil(() => stderr.includes('Downloading'), WAIT);
    void heard.then(() => response.writeHead(403).end());
  });
  const { env } = await rig();
  const flags = ['--ocr', 'paddle', '--no-offline', '--source', 'pixels'];
  const child = spawn(NODE, [CLI, 'observe', ...flags], { env: { ...env, HF_ENDPOINT: url } });
  onTestFinished(() => void child.kill());
  child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
  await once(child, 'close');
  expect(stderr).toMatch(/^Downloading .*\n.*HTTP 403.*\nOCR_FAILED: /);
  expect(stderr.match(/Downloading/g)).toHaveLength(1);
});
