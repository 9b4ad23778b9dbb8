import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadSettings, runServer, serverVariables } from '@thumbwright/settings';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cli, scratch } from '#harness';

/** The file after `init --write`, which a second run leaves as it is. */
async function written(client: string, name: string, before: string) {
  const cwd = scratch();
  const file = join(cwd, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, before);
  const env = { HOME: cwd, GEMINI_API_KEY: 'hunter2', SUITE_PASSWORD: 'hunter2' };
  const args = ['init', client, '--write', '--no-skill', '--allow-env', 'SHOP_TOKEN'];
  expect((await cli(args, env, { cwd })).code).toBe(0);
  expect((await cli(args, env, { cwd })).stdout).toContain('already up to date');
  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain('hunter2');
  expect(text).toContain('my note');
  return text;
}

test("Codex gets every name, after the user's own", async () => {
  const before = `[mcp_servers.thumbwright]
env_vars = [
  "MINE", # my note
  { name = "ANDROID_HOME", source = "local" },
]
`;
  const text = await written('codex', '.codex/config.toml', before);
  const names = parseToml(text).mcp_servers.thumbwright.env_vars;
  expect(names.slice(0, 2)).toEqual(['MINE', { name: 'ANDROID_HOME', source: 'local' }]);
  expect(names).not.toContain('ANDROID_HOME');
  expect(names).not.toContain('THUMBWRIGHT_TOKEN');
  const wanted = ['THUMBWRIGHT_READ_ONLY', 'ADB_SERVER_SOCKET', 'SUITE_PASSWORD', 'SHOP_TOKEN'];
  expect(names).toEqual(expect.arrayContaining(wanted));
});

test("Gemini CLI gets a reference for what it would drop, and the user's values stay", async () => {
  const own = { OPENAI_API_KEY: '$WORK_KEY', HTTP_PROXY: 'proxy.test:80' };
  const before = `{ // my note\n"mcpServers": { "thumbwright": { "env": ${JSON.stringify(own)} } } }`;
  const text = await written('gemini', '.gemini/settings.json', before);
  const { env } = parseJsonc(text).mcpServers.thumbwright;
  expect(env).toMatchObject(own);
  for (const name of ['GEMINI_API_KEY', 'VISION_MAX_TOKENS', 'HTTPS_PROXY', 'SUITE_PASSWORD'])
    expect(env[name]).toBe(`\${${name}}`);
  expect(env).not.toHaveProperty('http_proxy');
});

test('a variable that Gemini CLI passes as empty or as its reference is unset', async () => {
  const { argv } = process;
  process.argv = argv.slice(0, 2);
  onTestFinished(() => {
    process.argv = argv;
    vi.unstubAllEnvs();
  });
  vi.stubEnv('THUMBWRIGHT_HOME', scratch());
  vi.stubEnv('XAUTHORITY', '');
  vi.stubEnv('DISPLAY', ':7');
  vi.stubEnv('VISION_MAX_TOKENS', '${VISION_MAX_TOKENS}');
  const serve = vi.fn(async ({ env }) => [
    process.env.XAUTHORITY,
    env.VISION_MAX_TOKENS,
    process.env.DISPLAY,
  ]);
  await runServer({ name: 'test', version: '1', about: '', listTools: serve, serve });
  expect(serve).toHaveResolvedWith([undefined, undefined, ':7']);
});

test('Claude Desktop, which takes no names, is pointed to the .env file', async () => {
  const { stdout } = await cli(['init', 'claude-desktop'], { HOME: scratch() });
  expect(stdout).toContain('~/.thumbwright/.env');
});

test('the list has every variable that the packages read', () => {
  const sources = readdirSync('packages')
    .filter((name) => name !== 'simulator')
    .map((name) => join('packages', name, 'src'))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
    )
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  const found = (pattern: RegExp) => [...sources.matchAll(pattern)].map(([, name]) => name);
  const read = [
    ...found(/\benv\.([A-Z]\w+)/g),
    ...found(/(?<!pricingFrom)\(\s*env,\s*'([A-Z]\w+)'/g),
    ...found(/keyName = '(\w+)'/g),
    ...found(/\{ ([A-Z]\w+)[^{}]*\}: Environment/g),
    ...found(/pricingFrom\(env, '(\w+)'/g).map((prefix) => `${prefix}_PRICE_PER_1M_INPUT`),
  ];
  expect(read).toEqual(expect.arrayContaining(['SCRCPY_SERVER_PATH', 'VISION_MAX_CALLS']));
  const { settings } = loadSettings({ argv: [], env: { THUMBWRIGHT_HOME: scratch() } });
  // Every client passes on PATH and HOME, and the server sets the allocator's variable itself.
  const known = [...serverVariables(settings), 'PATH', 'Path', 'HOME', 'MALLOC_MMAP_THRESHOLD_'];
  expect(read.filter((name) => !known.includes(name))).toEqual([]);
});
