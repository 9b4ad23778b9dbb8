// mobile-mcp on plain adb, behind a real MCP client, on a framework device's own adb server.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { QUIET_ADB } from '../../private-adb.ts';
import type { Args } from '../server.ts';
import type { TestDevice } from '../test-device.ts';
import { PAUSE_MS } from '../user.ts';

/** mobile-mcp reports most failures in an ordinary reply. */
const FAILURE = /Please fix the issue and try again\.$|^Step \d+ \(\w+\) failed: /m;

/** mobile-mcp never waits, so without this its batches would tap screens that have not yet come. */
const PAUSING_ADB = `#!/bin/sh
adb "$@" || exit
case "$4" in input | monkey) sleep ${PAUSE_MS / 1000} ;; esac
`;

export interface RivalServer {
  serial: string;
  call(tool: string, args: Args): Promise<{ text: string; png?: Buffer; failed: boolean }>;
  close(): Promise<void>;
}

export async function startRival(script: string, device: TestDevice): Promise<RivalServer> {
  const { serial } = device;
  const port = /^tcp:127\.0\.0\.1:(\d+)$/.exec(device.env.ADB_SERVER_SOCKET ?? '')?.[1];
  if (!port) throw new Error('mobile-mcp is run only on a framework device');
  const home = mkdtempSync(join(tmpdir(), 'thumbwright-rival-'));
  mkdirSync(join(home, 'platform-tools'));
  writeFileSync(join(home, 'platform-tools', 'adb'), PAUSING_ADB, { mode: 0o755 });
  const env = {
    ...QUIET_ADB,
    ...device.env,
    ANDROID_ADB_SERVER_PORT: port,
    PATH: process.env.PATH ?? '',
    HOME: home,
    ANDROID_HOME: home,
    MOBILEMCP_LEGACY_ROBOT: '1',
    MOBILEMCP_DISABLE_TELEMETRY: '1',
  };
  const client = new Client({ name: 'jobs', version: '1' });

  const call: RivalServer['call'] = async (name, args) => {
    const { content, isError } = (await client.callTool({
      name,
      arguments: args,
    })) as CallToolResult;
    const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    const image = content.find((part) => part.type === 'image');
    const png = image && Buffer.from(image.data, 'base64');
    return { text, png, failed: isError === true || FAILURE.test(text) };
  };
  async function close(): Promise<void> {
    await client.close();
    rmSync(home, { recursive: true, force: true });
  }

  try {
    // If adb did not list the device, mobile-mcp would go on to look for it elsewhere.
    await promisify(execFile)('adb', ['-s', serial, 'shell', 'true'], { env, timeout: 20_000 });
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [script],
        env,
        stderr: 'ignore',
      }),
    );
    // Its first call looks the device up, which no job should pay for.
    const { text, failed } = await call('mobile_get_screen_size', { device: serial });
    if (failed) throw new Error(`mobile-mcp did not start: ${text}`);
    return { serial, call, close };
  } catch (error) {
    await close();
    throw error;
  }
}
