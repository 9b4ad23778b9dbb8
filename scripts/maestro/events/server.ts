// The built MCP server with its default backend, which runs flows on simulated devices.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { startSimulator, type SimulatedDevice } from '@thumbwright/simulator';
import type { CaseResult } from '@thumbwright/suite';

const MAIN = fileURLToPath(new URL('../../../apps/mcp-stdio/dist/main.js', import.meta.url));

export interface Ran {
  text: string;
  /** Undefined if the flow was refused. */
  result?: CaseResult;
}

export interface FlowServer {
  run(device: SimulatedDevice, args: Record<string, unknown>): Promise<Ran>;
  close(): Promise<void>;
}

interface Reply {
  text: string;
  data?: { job?: string; cases?: CaseResult[] };
  cases?: CaseResult[];
}

/** `root` holds the flows, and takes the server's own files. The data of `apps` may be cleared. */
export async function startServer(root: string, name: string, apps: string[]): Promise<FlowServer> {
  const simulator = await startSimulator({ devices: [] });
  const testApps = apps.flatMap((app) => ['--test-app', app]);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ['--', MAIN, '--profiles', 'suite', '--host-root', root, '--structured', ...testApps],
    env: {
      THUMBWRIGHT_OFFLINE: '1',
      THUMBWRIGHT_HOME: join(root, name),
      ADB_SERVER_SOCKET: `tcp:127.0.0.1:${simulator.port}`,
      // A port that is held here, so that a developer's own Metro is never asked.
      RCT_METRO_PORT: String(simulator.port),
    },
    stderr: 'ignore',
  });
  const client = new Client({ name: 'maestro-events', version: '1' });
  await client.connect(transport);

  async function call(tool: string, args: Record<string, unknown>): Promise<Ran> {
    const request = { name: tool, arguments: args };
    const answer = await client.callTool(request, undefined, { timeout: 300_000 });
    const { text, data, cases = data?.cases } = answer.structuredContent as Reply;
    return data?.job ? call('wait_for', { job: data.job }) : { text, result: cases?.[0] };
  }
  return {
    async run(device, args) {
      simulator.plug(device);
      try {
        return await call('run_suite', { ...args, device: device.serial, screenshots: 'none' });
      } finally {
        simulator.unplug(device.serial);
      }
    },
    async close() {
      await client.close();
      await simulator.close();
    },
  };
}
