// Times Thumbwright beside mobile-mcp. See docs/figures.md.
// Usage: pnpm compare <mobile-mcp's lib/index.js> [the MCP inspector's executable]
import { setTimeout as pause } from 'node:timers/promises';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { SimulatedDevice } from '@thumbwright/simulator';
import { ask, env, OURS, run, startServer, withPhone } from './side-by-side.ts';

const RUNS = 30;
const STARTS = 9;
const [rival, inspector] = process.argv.slice(2);
if (!rival) throw new Error('Give the path of lib/index.js in @mobilenext/mobile-mcp.');

const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

async function open(
  script: string,
): Promise<{ client: Client; ms: number; tokens: number; pid: number | null }> {
  const start = performance.now();
  const { client, pid } = await startServer(script);
  const { tools } = await client.listTools();
  const ms = performance.now() - start;
  const sent = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  return { client, ms, tokens: countTokens(JSON.stringify(sent)), pid };
}

type Call = [tool: string, args: Record<string, unknown>, proof: RegExp];

/** `proof` has to be in the reply, since a call that failed would be quick. */
async function time(client: Client, [name, args, proof]: Call): Promise<number> {
  await pause(100);
  const start = performance.now();
  const said = await ask(client, name, args);
  const ms = performance.now() - start;
  if (!proof.test(said)) throw new Error(`${name} answered: ${said}`);
  return ms;
}

function report(name: string, own: number, other: number, unit = 'ms'): void {
  console.log(
    `${name.padEnd(26)} ${own.toFixed(1)} / ${other.toFixed(1)} ${unit} = ${(own / other).toFixed(2)}`,
  );
}

const phone = new SimulatedDevice({ displays: 1 });
await withPhone(phone, async (device) => {
  phone.open('controls');

  const starts: [number[], number[]] = [[], []];
  for (let index = 0; index < 2 * STARTS; index++) {
    const { client, ms } = await open(index % 2 ? rival : OURS);
    starts[index % 2]?.push(ms);
    await client.close();
  }
  const [mine, theirs] = [await open(OURS), await open(rival)];
  const residentMb = async (): Promise<string> =>
    (Number((await run('ps', ['-o', 'rss=', '-p', String(mine.pid)])).stdout) / 1024).toFixed(0);
  console.log(`Thumbwright / mobile-mcp, medians, on Node ${process.version}`);
  report('tool list', mine.tokens, theirs.tokens, 'tokens');
  report('start-up to the tool list', median(starts[0]), median(starts[1]));
  const started = await residentMb();
  await time(mine.client, ['observe', {}, /Airplane/]);
  await pause(2000);
  console.log(
    `idle memory                ${started} MB at start, ${await residentMb()} MB after a first observe`,
  );

  const list: Call = ['mobile_list_elements_on_screen', { device }, /Airplane/];
  const pairs: [string, Call, Call, (() => Promise<unknown>)?][] = [
    ['observe', ['observe', {}, /Airplane/], list],
    [
      'observe after a change',
      ['observe', {}, /Airplane/],
      list,
      () => phone.shell('input tap 500 540; screencap > /dev/null'),
    ],
    [
      'point tap',
      ['tap', { target: 'px:500,1150', reply: 'none' }, /^tapped/],
      ['mobile_click_on_screen_at_coordinates', { device, x: 500, y: 1150 }, /^Clicked/],
    ],
    ['screenshot', ['screenshot', {}, /image$/], ['mobile_take_screenshot', { device }, /image/]],
  ];
  for (const [name, own, other, before] of pairs) {
    const times: [number[], number[]] = [[], []];
    for (let index = 0; index < RUNS; index++) {
      await before?.();
      times[0].push(await time(mine.client, own));
      times[1].push(await time(theirs.client, other));
    }
    report(name, median(times[0]), median(times[1]));
  }
  const taps = phone.events.filter(
    (event) => event.type === 'touch' && event.action === 'up' && event.y === 1150,
  );
  console.log(`${taps.length} of ${2 * RUNS} taps reached the simulator`);
  await Promise.all([mine.client.close(), theirs.client.close()]);

  if (inspector) {
    const variables = Object.entries(env).flatMap(([name, value]) => ['-e', `${name}=${value}`]);
    const call = ['--method', 'tools/call', '--tool-name', 'tap', '--tool-arg', 'target=Allow'];
    const { stdout } = await run(
      inspector,
      ['--cli', process.execPath, OURS, ...variables, ...call],
      { env },
    );
    console.log(
      `The inspector pressed "${phone.demo.pressed}": ${/"text": (".{60})/.exec(stdout)?.[1]}…`,
    );
  }
});
