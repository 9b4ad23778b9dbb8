import { setTimeout as pause } from 'node:timers/promises';
import { ThumbwrightError } from '@thumbwright/core';
import { connectStdio, type ToolClient } from '@thumbwright/mcp/client';
import { serverCommand } from '../command.ts';
import { startMeter } from './meter.ts';

const WARM_UP = 5;
const STARTS = 5;
/** Lets a frame that the last call left on its way arrive, so that the next is timed alone. */
const GAP_MS = 60;

export interface BenchOptions {
  backend: string;
  /** The adb server. */
  address: { host: string; port: number };
  flags: string[];
  env: Record<string, string>;
  runs: number;
  /** A place that is safe to tap. Without one, taps are left out. */
  target?: string;
}

export interface Row {
  backend: string;
  step: string;
  median_ms: number;
  p95_ms: number;
  /** The median time that was not spent waiting for the device. */
  host_ms?: number;
  trips?: number;
}

type Step = [name: string, tool: string, args: Record<string, unknown>];

function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return Math.round(10 * (sorted[Math.ceil(share * sorted.length) - 1] ?? 0)) / 10;
}

const median = (values: number[]): number => percentile(values, 0.5);

function open({ backend, flags, env, address: { host, port } }: BenchOptions): Promise<ToolClient> {
  const own = ['--backend', backend, '--profile', 'stream', '--structured'];
  const server = serverCommand([...flags, ...own]);
  return connectStdio({ ...server, env: { ...env, ADB_SERVER_SOCKET: `tcp:${host}:${port}` } });
}

async function timed(client: ToolClient, [, tool, args]: Step): Promise<number> {
  const start = performance.now();
  const { text, isError } = await client.call(tool, args);
  if (isError)
    throw new ThumbwrightError('COMMAND_FAILED', `${tool} failed`, 'See below.', {
      details: [text],
    });
  return performance.now() - start;
}

/** `around` wraps each timed call. */
async function runSteps<T>(
  bench: BenchOptions,
  steps: Step[],
  around: (call: () => Promise<number>) => Promise<T>,
): Promise<T[][]> {
  const client = await open(bench);
  try {
    if (bench.backend === 'scrcpy') await timed(client, ['', 'start_stream', {}]);
    const { backend, text } = await client.call('observe', {});
    if (backend !== bench.backend) {
      const why = text.split('\n').find((line) => line.startsWith('note: ')) ?? text.slice(0, 200);
      throw new ThumbwrightError('UNSUPPORTED', `it is not in use (${why})`, 'See doctor.');
    }
    const samples: T[][] = [];
    for (const step of steps) {
      const own: T[] = [];
      for (let run = -WARM_UP; run < bench.runs; run++) {
        await pause(GAP_MS);
        const sample = await around(() => timed(client, step));
        if (run >= 0) own.push(sample);
      }
      samples.push(own);
    }
    return samples;
  } finally {
    await client.close();
  }
}

/** Times the real server through a real MCP client: once directly, and once through the meter. */
export async function measure(bench: BenchOptions): Promise<Row[]> {
  const { backend, target } = bench;
  const taps: Step[] = [
    ['tap', 'tap', { target, reply: 'none' }],
    ['tap with verdict', 'tap', { target }],
  ];
  const steps: Step[] = [
    ['observe', 'observe', {}],
    ...(target ? taps : []),
    ['screenshot', 'screenshot', {}],
  ];
  const times = await runSteps(bench, steps, (call) => call());

  const meter = await startMeter(bench.address);
  const throughMeter = { ...bench, address: { host: '127.0.0.1', port: meter.port } };
  const metered = await runSteps(throughMeter, steps, async (call) => {
    meter.take();
    const ms = await call();
    return { ms, ...meter.take() };
  }).finally(() => meter.close());

  const starts: number[] = [];
  for (let run = 0; run < Math.min(STARTS, bench.runs); run++) {
    const start = performance.now();
    const client = await open(bench);
    await client.listTools();
    starts.push(performance.now() - start);
    await client.close();
  }
  const row = (step: string, values: number[]): Row => ({
    backend,
    step,
    median_ms: median(values),
    p95_ms: percentile(values, 0.95),
  });
  const rows = steps.map(([name], at) => {
    const traffic = metered[at] ?? [];
    const host_ms = median(traffic.map(({ ms, deviceMs }) => Math.max(0, ms - deviceMs)));
    const trips = median(traffic.map((call) => call.trips));
    return { ...row(name, times[at] ?? []), host_ms, trips };
  });
  return [...rows, row('start-up', starts)];
}
