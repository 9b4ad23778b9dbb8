import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { asError, formatError } from '@thumbwright/core';
import * as fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { runInit, type InitOptions } from '../src/init/index.ts';

const server = { command: '/bin/node', args: ['/tw/main.js'] };
const posix = process.platform !== 'win32';
let root: string;

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'thumbwright-init-'));
});
afterEach(() => fs.rmSync(root, { recursive: true }));

function init(client: string | undefined, more: Partial<InitOptions> = {}) {
  const env = { HOME: join(root, 'home'), USERPROFILE: join(root, 'home'), ...more.env };
  return runInit({ client, write: true, server, cwd: root, platform: 'linux', ...more, env });
}

function put(file: string, content: string | Uint8Array) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

const fileOf = async (client: string, more: Partial<InitOptions> = {}) =>
  (await init(client, { ...more, write: false })).path;

/** Merges into `before`, and checks that a second run has nothing to do. */
async function merged(client: string, before: string, more: Partial<InitOptions> = {}) {
  const file = put(await fileOf(client), before);
  await init(client, more);
  expect((await init(client, more)).written).toBe(false);
  return fs.readFileSync(file, 'utf8');
}

const failure = (run: Promise<unknown>) =>
  run.then(
    () => 'no error',
    (error) => formatError(asError(error)),
  );

describe('each client', () => {
  const env = { A: 'b' };
  const entry = { ...server, env };
  const usual = { mcpServers: { thumbwright: entry } };
  const local = { type: 'local', command: ['/bin/node', '/tw/main.js'], environment: env };

  it.each([
    ['claude-code', '.mcp.json', usual],
    ['claude-desktop', 'home/.config/Claude/claude_desktop_config.json', usual],
    ['cursor', '.cursor/mcp.json', usual],
    ['gemini', '.gemini/settings.json', usual],
    ['vscode', '.vscode/mcp.json', { servers: { thumbwright: { type: 'stdio', ...entry } } }],
    ['codex', 'home/.codex/config.toml', { mcp_servers: { thumbwright: entry } }],
    ['opencode', 'opencode.json', { mcp: { thumbwright: local } }],
  ])('%s prints what it would write to %s', async (client, file, expected) => {
    const path = join(root, file);
    const shown = await init(client, { write: false, server: entry });
    expect(shown).toMatchObject({ path, written: false, text: expect.stringContaining(path) });
    expect(fs.readdirSync(root)).toEqual([]);

    expect(await init(client, { server: entry })).toMatchObject({ path, written: true });
    const text = fs.readFileSync(path, 'utf8');
    expect(client === 'codex' ? parseToml(text) : JSON.parse(text)).toEqual(expected);
    expect(shown.text).toContain(text.trimEnd());
  });

  it.each([undefined, 'claude', 'constructor'])('lists the names for %s', async (client) => {
    expect(await failure(init(client))).toMatch(/^BAD_ARGUMENT: .*claude-code, .*opencode/);
  });

  it('honours CODEX_HOME and opencode.jsonc', async () => {
    expect(await fileOf('codex', { env: { CODEX_HOME: root } })).toBe(join(root, 'config.toml'));
    const commented = put(join(root, 'opencode.jsonc'), '{}');
    expect(await fileOf('opencode')).toBe(commented);
  });

  it('follows a file written for OpenCode 2', async () => {
    const { mcp } = JSON.parse(await merged('opencode', '{"mcp": {"servers": {}}}'));
    expect(Object.keys(mcp)).toEqual(['servers']);
    expect(mcp.servers.thumbwright.type).toBe('local');
  });

  it('finds Claude Desktop on macOS and in both Windows layouts', async () => {
    const within = (folder: string) => join(root, folder, 'Claude/claude_desktop_config.json');
    expect(await fileOf('claude-desktop', { platform: 'darwin' })).toBe(
      within('home/Library/Application Support'),
    );
    const env = { APPDATA: join(root, 'roaming'), LOCALAPPDATA: join(root, 'local') };
    const onWindows = () => fileOf('claude-desktop', { platform: 'win32', env });
    const packaged = within('local/Packages/Claude_abc/LocalCache/Roaming');
    expect(await onWindows()).toBe(within('roaming'));
    fs.mkdirSync(dirname(packaged), { recursive: true });
    expect(await onWindows()).toBe(packaged);
    // A new private file would hide the servers in this one.
    put(within('roaming'), '{}');
    expect(await onWindows()).toBe(within('roaming'));
    put(packaged, '{}');
    expect(await onWindows()).toBe(packaged);
  });
});

describe('merging JSON', () => {
  it('keeps comments, neighbours, tabs, CRLF and the BOM', async () => {
    const file = (...lines: string[]) =>
      ['\ufeff// mine', '{', '\t"mcpServers": {', ...lines, '\t},', '\t"a": 1.0', '}'].join('\r\n');
    expect(await merged('cursor', file('\t\t"z": {"command":"z"} // about z'))).toBe(
      file(
        '\t\t"z": {"command":"z"}, // about z',
        '\t\t"thumbwright": {',
        '\t\t\t"command": "/bin/node",',
        '\t\t\t"args": [',
        '\t\t\t\t"/tw/main.js"',
        '\t\t\t]',
        '\t\t}',
      ),
    );
  });

  it('keeps the keys, variables and comments of an existing entry', async () => {
    const file = (command: string, args: string, env: string) => `{"mcpServers": {"thumbwright": {
      "timeout": 5,
      "command": "${command}", // why
      "args": [
      ${args}
      ],
      "env": {"KEY": "secret"${env}},
    }}}`;
    const before = file('npx', '"old" // note', '');
    expect(await merged('gemini', before, { server: { ...server, env: { A: 'b' } } })).toBe(
      file('/bin/node', '      // note\n            "/tw/main.js"', ', "A": "b"'),
    );
  });

  it.each([
    '',
    '\n',
    '// nothing yet',
    '{}',
    '{ /* c */ }',
    '{ // c\n}',
    '{"a":1,}',
    '{"a":1 //,\n}',
  ])('adds to %j', async (before) => {
    expect(parseJsonc(await merged('cursor', before))).toEqual({
      ...parseJsonc(before),
      mcpServers: { thumbwright: server },
    });
  });

  it('only ever inserts text into a file without our entry', async () => {
    const others = fc.dictionary(fc.stringMatching(/^[a-z]{1,6}$/), fc.jsonValue({ maxDepth: 2 }));
    const indent = fc.constantFrom('', '  ', '    ', '\t');
    await fc.assert(
      fc.asyncProperty(others, others, indent, async (top, mcpServers, unit) => {
        const before = JSON.stringify({ mcpServers, ...top }, null, unit);
        const after = await merged('cursor', before);
        const expected = JSON.parse(before);
        expected.mcpServers.thumbwright = server;
        expect(JSON.parse(after)).toEqual(expected);
        let kept = 0;
        for (const unit of after.split('')) if (unit === before[kept]) kept++;
        expect(kept).toBe(before.length);
      }),
      { numRuns: 50 },
    );
  });
});

describe('merging TOML', () => {
  it('appends to the file, and is not misled by a header in a string', async () => {
    const before = '# mine\r\nnote = """\r\n[mcp_servers.thumbwright]\r\ncommand = "x" """ # end';
    expect(await merged('codex', before)).toBe(
      `${before}\r\n\r\n[mcp_servers.thumbwright]\r\ncommand = "/bin/node"\r\nargs = [ "/tw/main.js" ]\r\n`,
    );
  });

  it('edits an existing entry in place', async () => {
    const file = (command: string, args: string, env: string) => `[mcp_servers."thumbwright"] # ours
  command   = ${command} # why
  args = [${args}]
  tool_timeout_sec = 60.0

[mcp_servers.thumbwright.env]
KEY = "secret" # mine${env}

# about other
[mcp_servers.other]
command = 'npx'
`;
    const before = file("'npx'", '\n "]", # note\n', '');
    expect(await merged('codex', before, { server: { ...server, env: { A: 'b' } } })).toBe(
      file('"/bin/node"', '\n  # note\n  "/tw/main.js" ', '\nA = "b"'),
    );
  });

  it.each([
    '[mcp_servers]',
    'mcp_servers = {}',
    'mcp_servers = { other = { command = "x" } }',
    'mcp_servers.other.command = "x"\n[tui]',
    'mcp_servers.thumbwright.command = "x"',
    '[mcp_servers]\nthumbwright = { command = "x", env = { KEY = "k" }, enabled = true }',
    '[mcp_servers]\nthumbwright.env.KEY = "k"',
    '[mcp_servers.thumbwright.env]\nKEY = "k"',
    '[ mcp_servers . thumbwright ]',
    "at = 1979-05-27 07:32:00Z\nn = 1\n[[hooks]]\nx = [{ a = '''it's''''' }, [1, 2]]\n[projects.'C:\\a.b']",
  ])('merges any arguments into %j', async (before) => {
    const text = fc.string({ unit: 'binary', maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(text, fc.array(text, { maxLength: 3 }), async (command, args) => {
        const env = { A: command, 'b.c': 'C:\\$&' };
        const after = await merged('codex', before, { server: { command, args, env } });
        const old = parseToml(before) as { mcp_servers?: { thumbwright?: { env?: object } } };
        const entry = old.mcp_servers?.thumbwright;
        const thumbwright = { ...entry, command, args, env: { ...entry?.env, ...env } };
        expect(parseToml(after)).toEqual({
          ...old,
          mcp_servers: { ...old.mcp_servers, thumbwright },
        });
      }),
      { numRuns: 8 },
    );
  });
});

describe('the file', () => {
  it.each([
    ['cursor', '{\n"key": "secret"\n"b": 2}', 'not valid JSON at line 3'],
    ['cursor', '[]', 'does not hold a JSON object'],
    ['cursor', '{"mcpServers": []}', 'mcpServers that is not an object'],
    ['cursor', '{"mcpServers": {"thumbwright": "x"}}', 'mcpServers.thumbwright that is not'],
    ['cursor', '{"mcpServers": {}, "mcpServers": {"a": {}}}', 'cannot be edited safely'],
    ['gemini', '{"mcpServers": {"thumbwright": {"httpUrl": "secret"}}}', 'remote server'],
    ['cursor', Buffer.from('{"a": "é"}', 'latin1'), 'not saved as UTF-8'],
    ['cursor', Buffer.from('{}', 'utf16le'), 'not saved as UTF-8'],
    ['codex', 'a = 1\nkey = secret', 'not valid TOML at line 2'],
    ['codex', '[[mcp_servers]]', 'mcp_servers that is not an object'],
  ])('of %s is left alone when it holds %j', async (client, content, cause) => {
    const file = put(await fileOf(client), content);
    const message = await failure(init(client));
    expect(message).toContain(`BAD_CONFIG: ${file} `);
    expect(message).toContain(cause);
    expect(message).not.toContain('secret');
    expect(fs.readFileSync(file)).toEqual(Buffer.from(content));
  });

  it('is reported when it is a folder', async () => {
    fs.mkdirSync(join(root, '.mcp.json'));
    expect(await failure(init('claude-code'))).toMatch(/^STORAGE_FAILED: .*\.mcp\.json/);
  });

  it.skipIf(!posix)('is left alone when read-only', async () => {
    const file = put(join(root, '.mcp.json'), '{}');
    fs.chmodSync(file, 0o444);
    expect(await failure(init('claude-code'))).toMatch(/^STORAGE_FAILED/);
    expect(fs.readFileSync(file, 'utf8')).toBe('{}');
  });

  it.skipIf(!posix)('is replaced whole, through a link, with its mode', async () => {
    const real = put(join(root, 'dotfiles/mcp.json'), '{}');
    fs.chmodSync(real, 0o660);
    fs.symlinkSync('dotfiles/mcp.json', join(root, '.mcp.json'));
    const openedBefore = fs.openSync(real, 'r');
    await init('claude-code');
    expect(fs.readFileSync(openedBefore, 'utf8')).toBe('{}');
    fs.closeSync(openedBefore);
    expect(fs.readlinkSync(join(root, '.mcp.json'))).toBe('dotfiles/mcp.json');
    expect(fs.readFileSync(real, 'utf8')).toContain('thumbwright');
    expect(fs.statSync(real).mode & 0o777).toBe(0o660);
    expect(fs.readdirSync(dirname(real))).toEqual(['mcp.json']);
  });

  it.skipIf(!posix)('is created at the end of a dangling link', async () => {
    fs.symlinkSync('dotfiles/mcp.json', join(root, '.mcp.json'));
    await init('claude-code');
    expect(fs.readFileSync(join(root, 'dotfiles/mcp.json'), 'utf8')).toContain('thumbwright');
  });
});
