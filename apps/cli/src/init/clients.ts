import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isTable, type Table } from './merge.ts';
import { codexNames, geminiReferences } from './passed-variables.ts';

export interface Server {
  command: string;
  args: string[];
  env?: Record<string, string>;
  /** The names of the variables that it reads. */
  reads?: string[];
}

export interface Machine {
  cwd: string;
  env: NodeJS.ProcessEnv;
  platform: NodeJS.Platform;
}

export interface Client {
  title: string;
  file(machine: Machine): string;
  /** The project's folder of skills, if the client has them. */
  skills?: string;
  /** The keys that lead to the table of servers, given what the file holds now. */
  servers(document: Table): string[];
  /** `old` is the entry that the file has now, or an empty one. */
  entry(server: Server, old: Table): Table;
  /** What its user should know about the server's variables. */
  note?: string;
}

function plainEntry({ command, args, env }: Server): Table {
  return { command, args, ...variables('env', env) };
}

/** A client that lists its servers under `mcpServers`, as most do. */
function usualClient(title: string, file: Client['file'], skills?: string): Client {
  return { title, file, skills, servers: () => ['mcpServers'], entry: plainEntry };
}

export const CLIENTS: Record<string, Client> = {
  'claude-code': usualClient(
    'Claude Code',
    ({ cwd }) => resolve(cwd, '.mcp.json'),
    '.claude/skills',
  ),
  'claude-desktop': {
    ...usualClient('Claude Desktop', claudeDesktopFile),
    // It passes on a few, such as HOME and PATH, says modelcontextprotocol.io/docs/tools/debugging.
    note: "Claude Desktop does not pass your shell's variables on. Put ANDROID_HOME, keys and proxies in ~/.thumbwright/.env.",
  },
  cursor: usualClient('Cursor', ({ cwd }) => resolve(cwd, '.cursor', 'mcp.json'), '.cursor/skills'),
  vscode: {
    title: 'VS Code',
    skills: '.github/skills',
    file: ({ cwd }) => resolve(cwd, '.vscode', 'mcp.json'),
    servers: () => ['servers'],
    entry: (server) => ({ type: 'stdio', ...plainEntry(server) }),
  },
  gemini: {
    ...usualClient(
      'Gemini CLI',
      ({ cwd }) => resolve(cwd, '.gemini', 'settings.json'),
      '.gemini/skills',
    ),
    entry: (server, old) =>
      plainEntry({ ...server, env: { ...geminiReferences(server.reads, old), ...server.env } }),
  },
  codex: {
    title: 'Codex',
    skills: '.agents/skills',
    file: (machine) =>
      resolve(machine.cwd, machine.env.CODEX_HOME || join(home(machine), '.codex'), 'config.toml'),
    servers: () => ['mcp_servers'],
    entry: (server, old) => ({ ...plainEntry(server), ...codexNames(server.reads, old) }),
  },
  opencode: {
    title: 'OpenCode',
    skills: '.opencode/skills',
    file({ cwd }) {
      const commented = resolve(cwd, 'opencode.jsonc');
      return existsSync(commented) ? commented : resolve(cwd, 'opencode.json');
    },
    // Both major versions read `mcp`. Version 2 prefers `mcp.servers`, if that is not a server.
    servers: ({ mcp }) =>
      isTable(mcp) && isTable(mcp.servers) && typeof mcp.servers.type !== 'string'
        ? ['mcp', 'servers']
        : ['mcp'],
    entry: ({ command, args, env }) => ({
      type: 'local',
      command: [command, ...args],
      ...variables('environment', env),
    }),
  },
};

function variables(key: string, env: Record<string, string> = {}): Table {
  return Object.keys(env).length > 0 ? { [key]: env } : {};
}

function home({ env, platform }: Machine): string {
  return (platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

function claudeDesktopFile(machine: Machine): string {
  const { env, platform } = machine;
  const within = (...folders: string[]): string =>
    join(...folders, 'Claude', 'claude_desktop_config.json');
  if (platform === 'darwin') return within(home(machine), 'Library', 'Application Support');
  if (platform !== 'win32') return within(env.XDG_CONFIG_HOME || join(home(machine), '.config'));

  // Windows gives the MSIX build a private copy of APPDATA. A file there hides the documented one.
  const packages = join(env.LOCALAPPDATA || join(home(machine), 'AppData', 'Local'), 'Packages');
  const packaged = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => within(packages, name, 'LocalCache', 'Roaming'));
  const documented = within(env.APPDATA || join(home(machine), 'AppData', 'Roaming'));
  return [...packaged, documented].find((file) => existsSync(file)) ?? packaged[0] ?? documented;
}
