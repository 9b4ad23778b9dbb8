// Times findTemplate on the corpus. Build core first, then:
//   CORPUS_DIR=… pnpm --filter @thumbwright/imaging bench
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { Frame } from '@thumbwright/core';
import sharp from 'sharp';
import { cropFrame, decodeImage, findTemplate } from '../src/index.ts';

const RUNS = 5;

const corpus = process.env.CORPUS_DIR;
if (!corpus) {
  process.stderr.write('Set CORPUS_DIR to the folder that holds games/matches.tsv.\n');
  process.exit(2);
}
const read = (name: string): Buffer => readFileSync(join(corpus, 'games', name));

function print(name: string, ...figures: (string | number | undefined)[]): void {
  process.stdout.write(
    `${name.padEnd(54)}${figures.map((f) => String(f).padStart(11)).join('')}\n`,
  );
}

function median(values: number[]): string | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1]?.toFixed(0);
}

async function time(name: string, screen: Frame, template: Frame): Promise<void> {
  const wall: number[] = [];
  const cpu: number[] = [];
  const delay = monitorEventLoopDelay({ resolution: 1 });
  let found = 0;
  delay.enable();
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now();
    const used = process.cpuUsage();
    found = (await findTemplate(screen, template)).matches.length;
    const { user, system } = process.cpuUsage(used);
    wall.push(performance.now() - started);
    cpu.push((user + system) / 1000);
  }
  delay.disable();
  const stall = (delay.max / 1e6).toFixed(0);
  print(name, `${screen.width}x${screen.height}`, found, median(wall), median(cpu), stall);
}

print(
  `template (median of ${RUNS} runs, longest stall)`,
  'screen',
  'matches',
  'wall ms',
  'CPU ms',
  'stall ms',
);
for (const row of read('matches.tsv').toString().trim().split('\n').slice(1)) {
  const [template = '', screen = ''] = row.split('\t');
  await time(template, await decodeImage(read(screen)), await decodeImage(read(template)));
}

// The slowest kind of search: a tall screen that is busy all over, and a small template.
const town = await decodeImage(
  await sharp(read('airtest/town.png')).resize(1080, 2400).png().toBuffer(),
);
await time(
  'absent: guitar-girl/template-note.png',
  town,
  await decodeImage(read('guitar-girl/template-note.png')),
);
for (const side of [32, 64, 128]) {
  const piece = cropFrame(town, { left: 500, top: 1200, right: 500 + side, bottom: 1200 + side });
  await time(`a ${side} px piece of the screen`, town, piece);
}
