import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '#harness';
import { csvProject, folderWith } from '../../../test/suites.ts';

const within = (folder, ...flags) => ['--profile', 'suite', '--host-root', folder, ...flags];

test('an agent learns the format from resources, and runs keywords and suites', async () => {
  const folder = csvProject({ A: ['Press Element,Remember me'] });
  const { client, ok, fails, phone } = await serve({ flags: within(folder) });
  const read = async (name) =>
    (await client.readResource({ uri: `thumbwright://${name}` })).contents[0];
  expect((await read('keywords')).text).toContain('**Press Element**');
  expect((await read('project-format')).text).toContain('test_case,test_step');
  expect((await read('session/elements')).text).toContain('"label":"Sign in"');
  expect((await read('session/source')).text).toContain('text="Sign in"');
  expect((await read('session/screenshot')).blob).toMatch(/^\/9j\//);

  await ok('run_keyword', { keyword: 'Evaluate', params: ['code', '6 * 7'] });
  await ok('run_keyword', { keyword: 'enter_text', params: ['Email', '${code}'] });
  expect(phone.demo.email).toBe('42');
  await fails('EXPECT_FAILED', 'run_keyword', { keyword: 'Assert Equality', params: [1, 2] });

  expect(await ok('run_suite', { path: '.' })).toContain('1 passed');
  expect(phone.demo.remember).toBe(true);
  expect(existsSync(join(folder, 'execution_output', 'junit.xml'))).toBe(true);
});

test("a suite's files, variables, scripts and API calls obey the policy", async () => {
  const asked = [];
  const listen = async (answer) => {
    const server = createServer((request, response) => answer(response, asked.push(request.url)));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  };
  const other = await listen((response) => response.end('{}'));
  const allowed = await listen((response, count) =>
    count === 1 ? response.end('{}') : response.writeHead(302, { location: `${other}/x` }).end(),
  );
  const collection = (base_url) => ({ base_url, apis: { get: { endpoint: '/a' } } });
  const collections = { allowed: collection(allowed), other: collection(other) };
  const files = { 'api.yaml': `api: ${JSON.stringify({ collections })}` };
  const folder = csvProject({ A: ['Sleep,0'] }, { files });
  const outside = join(folderWith({ 'private.csv': 'a,b\n1,2\n' }), 'private.csv');
  const { ok, fails } = await serve({
    flags: within(folder, '--allow-api', allowed),
    env: { SUITE_USER: 'ann', PRIVATE: 'x' },
  });
  const step = (keyword, ...params) => ({ keyword, params, path: '.' });

  await ok('run_keyword', step('Read Data', 'x', 'ENV:SUITE_USER'));
  await ok('run_keyword', step('Invoke Api', 'allowed.get'));
  for (const refused of [
    step('Read Data', 'x', 'ENV:PRIVATE'),
    step('Enter Text', 'Email', '@:ENV:PRIVATE'),
    step('Read Data', 'x', outside),
    step('Execute Script', '1 + 1'),
    step('Invoke Api', 'other.get'),
    step('Invoke Api', 'allowed.get'),
  ]) {
    await fails('POLICY_DENIED', 'run_keyword', refused);
  }
  expect(asked).toEqual(['/a', '/a']);
  await fails('POLICY_DENIED', 'run_suite', { path: '.', out: join(outside, '..') });
});

test('a suite cannot go round an approval', async () => {
  const clear = 'Call Tool,clear_app,"{""app"": ""dev.thumbwright.demo"", ""confirm"": true}"';
  const folder = csvProject({ A: [clear] });
  const { call, phone } = await serve({ flags: within(folder, '--profile', 'apps') });
  expect((await call('run_suite', { path: '.' })).isError).toBe(true);
  expect(phone.commandLines.join('\n')).not.toContain('clear');
});

test.each([
  ['UNSUPPORTED', 'failed', []],
  ['POLICY_DENIED', 'refused', ['--allow-app', 'dev.thumbwright.demo']],
])('an allowed script that ends in %s is in the audit log', async (code, event, more) => {
  const { fails, home } = await serve({
    flags: ['--profile', 'suite', '--allow-scripts', ...more],
  });
  await fails(code, 'run_keyword', { keyword: 'Execute Script', params: ['1 + 1'] });
  const [first] = readFileSync(join(home, 'audit.jsonl'), 'utf8').split('\n');
  expect(JSON.parse(first)).toMatchObject({
    event,
    tool: 'execute_script',
    args: { script: '1 + 1' },
  });
});

test('one element that is there fails an assertion that several are gone', async () => {
  const { fails } = await serve({ flags: ['--profile', 'suite'] });
  const params = ['Nowhere|Sign in', 'invisible', '0'];
  await fails('EXPECT_FAILED', 'run_keyword', { keyword: 'Is Element', params });
});

test('a caller can bring the secrets of a suite, and they are written nowhere', async () => {
  const folder = csvProject({ A: ['Enter Text,Password,@:ENV:PW'] });
  const { ok, phone, client, home } = await serve({ flags: within(folder) });
  await ok('run_suite', { path: '.', env: { PW: 'hunter-22' }, screenshots: 'none' });
  expect(phone.demo.password).toBe('hunter-22');
  await client.close();
  const written = [home, folder].flatMap((root) =>
    readdirSync(root, { recursive: true })
      .filter((name) => /\.(jsonl|xml|html)$/.test(name))
      .map((name) => readFileSync(join(root, name), 'utf8')),
  );
  expect(written).toHaveLength(4);
  expect(written.join()).not.toContain('hunter-22');
});
