// One client of a load run: it leases a device, uses it, gives it back or dies, and starts again.
import { setTimeout as pause } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { SeededRandom } from '../seeded-random.ts';
import type { LoadDevice } from './devices.ts';

export interface Run {
  url: string;
  phones: Map<string, LoadDevice>;
  endsAt: number;
  /** Of each call on a device. Waiting in the queue is not among them. */
  times: number[];
  count: (what: string) => void;
}

type Call = [tool: string, args: Record<string, unknown>];

const THINK_MS = 400;
const KILLED_ONE_IN = 8;

function movesAt(target: string): Call[][] {
  return [
    [['observe', {}]],
    [['tap', { target }]],
    [['tap', { target, reply: 'none' }]],
    [['screenshot', { size: 256 }]],
    [
      ['touch', { action: 'down', target }],
      ['touch', { action: 'up' }],
    ],
  ];
}

async function session(run: Run, random: SeededRandom): Promise<void> {
  const client = new Client({ name: 'load', version: '1' });
  const transport = new StreamableHTTPClientTransport(new URL(`${run.url}/mcp`));
  await client.connect(transport);

  async function call([name, args]: Call): Promise<string | undefined> {
    const started = performance.now();
    const { content, isError } = (await client.callTool({
      name,
      arguments: args,
    })) as CallToolResult;
    const text = content[0]?.type === 'text' ? content[0].text : '';
    if (!name.endsWith('_session')) run.times.push(performance.now() - started);
    if (isError) run.count(`answered ${text.split(':')[0]}`);
    return isError ? undefined : text;
  }

  const [, id = ''] = /^leased (\S+);/.exec((await call(['start_session', {}])) ?? '') ?? [];
  const target = run.phones.get(id)?.leased();
  if (target) {
    run.count('leases');
    for (let left = 5 + random.below(20); left > 0 && performance.now() < run.endsAt; left--) {
      for (const each of random.pick(movesAt(target))) await call(each);
      await pause(random.below(2 * THINK_MS));
    }
    if (random.oneIn(KILLED_ONE_IN)) {
      // All that a rig sees of a killed process: its connections drop, with a finger down and a call running.
      await call(['touch', { action: 'down', target }]);
      call(['wait_for', { target: 'Never', timeout_ms: 2000 }]).catch(() => undefined);
      await pause(random.below(100));
      run.count('clients killed');
      return client.close();
    }
    if (random.oneIn(2)) await call(['end_session', {}]);
  }
  await transport.terminateSession();
  await client.close();
}

export async function runClient(run: Run, random: SeededRandom): Promise<void> {
  while (performance.now() < run.endsAt) await session(run, random);
}
