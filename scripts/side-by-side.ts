// Runs Thumbwright and mobile-mcp on plain adb, through one real adb server to the simulator.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { SimulatedDevice } from '@thumbwright/simulator';
import { freePort, QUIET_ADB } from './private-adb.ts';

export const OURS = 'apps/mcp-stdio/dist/main.js';
export const run = promisify(execFile);

const home = mkdtempSync(join(tmpdir(), 'thumbwright-compare-'));
export const env = {
  ...QUIET_ADB,
  PATH: process.env.PATH ?? '',
  HOME: home,
  ANDROID_ADB_SERVER_PORT: String(await freePort()),
  THUMBWRIGHT_HOME: home,
  THUMBWRIGHT_BACKEND: 'adb',
  MOBILEMCP_LEGACY_ROBOT: '1',
  MOBILEMCP_DISABLE_TELEMETRY: '1',
};

/** Gives `work` the phone's serial, and cleans up after it. */
export async function withPhone(
  phone: SimulatedDevice,
  work: (device: string) => Promise<void>,
): Promise<void> {
  try {
    const device = `127.0.0.1:${await phone.listen()}`;
    await run('adb', ['connect', device], { env });
    await run('adb', ['wait-for-device'], { env });
    await work(device);
  } finally {
    await run('adb', ['kill-server'], { env });
    await phone.close();
    rmSync(home, { recursive: true, force: true });
  }
}

export async function startServer(script: string): Promise<{ client: Client; pid: number | null }> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [script],
    env,
    stderr: 'ignore',
  });
  const client = new Client({ name: 'compare', version: '1' });
  await client.connect(transport);
  return { client, pid: transport.pid };
}

/** The reply as text. An image is the word "image". */
export async function ask(
  client: Client,
  name: string,
  args: Record<string, unknown>,
): Promise<string> {
  const { content } = (await client.callTool({ name, arguments: args })) as CallToolResult;
  return content.map((part) => (part.type === 'text' ? part.text : part.type)).join('\n');
}
