// Shows how time and memory grow with the size of a tree and of a ledger. See docs/limits.md.
// Usage: pnpm scaling
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ledger } from '@thumbwright/ledger';
import {
  diffElements,
  findElements,
  parseDump,
  readTree,
  renderElements,
} from '@thumbwright/ui-tree';

const RUNS = 15;
const folder = mkdtempSync(join(tmpdir(), 'thumbwright-scaling-'));

function heapMb(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 1e6;
}

/** The median time, and the memory that one result keeps. */
async function measure(work: () => unknown): Promise<{ ms: number; mb: number }> {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  const before = heapMb();
  const kept = [];
  for (let run = 0; run < RUNS; run++) kept.push(await work());
  const mb = (heapMb() - before) / kept.length;
  return { ms: times.toSorted((a, b) => a - b)[RUNS >> 1] ?? NaN, mb };
}

async function report(
  name: string,
  sizes: number[],
  workFor: (size: number) => () => unknown,
): Promise<void> {
  console.log(`\n${name}\n    size       ms       MB   µs each`);
  await measure(workFor(sizes[0] ?? 0));
  for (const size of sizes) {
    const { ms, mb } = await measure(workFor(size));
    const cells = [size, ms.toFixed(1), mb.toFixed(2), ((ms * 1000) / size).toFixed(1)];
    console.log(cells.map((cell) => String(cell).padStart(8)).join(' '));
  }
}

const node = (kind: string, box: number[], more = '', inside = ''): string =>
  `<node class="android.widget.${kind}" package="app" ${more} bounds="[${box.slice(0, 2).join()}][${box.slice(2).join()}]">${inside}</node>`;

/** A scrolling grid whose cells all show: each is a control that holds two texts, a picture and a button. */
function dumpOf(nodes: number): string {
  const cells = nodes / 5;
  const columns = Math.ceil(Math.sqrt(cells));
  const grid = Array.from({ length: cells }, (_, at) => {
    const [x, y] = [(at % columns) * 200, Math.floor(at / columns) * 100];
    const parts = [
      node('TextView', [x, y, x + 100, y + 50], `text="Item ${at}"`),
      node('TextView', [x, y + 50, x + 100, y + 100], `text="${at % 7} left"`),
      node('ImageView', [x + 100, y, x + 150, y + 100]),
      node('Button', [x + 150, y, x + 200, y + 100], 'text="Buy" clickable="true"'),
    ];
    return node('LinearLayout', [x, y, x + 200, y + 100], 'clickable="true"', parts.join(''));
  });
  const whole = [0, 0, columns * 200, columns * 100];
  return `<hierarchy>${node('GridView', whole, 'scrollable="true"', grid.join(''))}</hierarchy>`;
}

await report('A dump: parse, list, find, diff and render', [500, 1000, 2500, 5000], (nodes) => {
  const dump = dumpOf(nodes);
  const earlier = readTree(parseDump(dump)).elements;
  return () => {
    const tree = readTree(parseDump(dump));
    const found = findElements(tree, { kind: 'text', value: 'Item 7' });
    if (found.length !== 1) throw new Error(`${found.length} elements were found`);
    return [tree, diffElements(earlier, tree.elements), renderElements(tree.elements)];
  };
});

/** Where control number `at` lies, of `count` that overlap on a display of 1080x2400. */
const CROWDS: Record<string, (at: number, count: number) => number[]> = {
  'map pins': (at) => {
    const [x, y] = [(at * 7919) % 960, (at * 104_729) % 2280];
    return [x, y, x + 120, y + 120];
  },
  'fanned cards': (at, count) => {
    const [x, y] = [Math.floor((at * 680) / count), Math.floor((at * 1800) / count)];
    return [x, y, x + 400, y + 600];
  },
  'one pile': () => [100, 600, 980, 1800],
};

for (const [name, boxOf] of Object.entries(CROWDS)) {
  await report(`Overlapping controls: ${name}`, [500, 1000, 2500, 5000], (count) => {
    const controls = Array.from({ length: count }, (_, at) =>
      node('Button', boxOf(at, count), `text="Pin ${at}" clickable="true"`),
    );
    const dump = `<hierarchy>${node('FrameLayout', [0, 0, 1080, 2400], '', controls.join(''))}</hierarchy>`;
    return () => {
      const tree = readTree(parseDump(dump));
      if (tree.elements.length !== count) throw new Error(`${tree.elements.length} were listed`);
      return [tree, renderElements(tree.elements)];
    };
  });
}

await report('A ledger: open and report', [10_000, 25_000, 50_000, 100_000], (rows) => {
  const path = join(folder, `${rows}.jsonl`);
  const timestamp = new Date().toISOString();
  const lines = Array.from({ length: rows }, (_, at) => {
    const own = at % 2 ? { type: 'settle', costUsd: 1e-6 } : { type: 'reserve', heldUsd: 1e-6 };
    const call = { id: `call-${at >> 1}`, provider: 'p', model: 'm', question: 'Is it open?' };
    return `${JSON.stringify({ v: 1, timestamp, ...own, ...call })}\n`;
  });
  writeFileSync(path, lines.join(''));
  return async () => {
    const ledger = new Ledger({ path });
    const { calls } = await ledger.report();
    if (calls !== rows / 2) throw new Error(`${calls} calls were counted`);
    return ledger;
  };
});
rmSync(folder, { recursive: true });
