// Prints accuracy and timing for each engine. See README.md for the command.
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { Ocr, type OcrOptions } from '../src/index.ts';
import { load, type Variant } from './frames.ts';
import { FOUND, NOISE, score, total, type Score } from './score.ts';
import { timeReads } from './timing.ts';
import { corpusScreens, labelledScreens, pairsIn, type Screen } from './truth.ts';

interface Sample {
  name: string;
  screens: Screen[];
  variant?: Variant;
  /** False where not all the drawn text is known, so that noise cannot be told. */
  noise?: boolean;
}

const { values: flags } = parseArgs({
  options: {
    engine: { type: 'string' },
    models: { type: 'string' },
    'cache-dir': { type: 'string' },
    pairs: { type: 'string' },
    only: { type: 'string' },
    verbose: { type: 'boolean' },
  },
});
const print = (line = ''): boolean => process.stdout.write(`${line}\n`);
const share = (part: number, whole: number): string =>
  `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)`;

const corpus = process.env.CORPUS_DIR;
if (!corpus) throw new Error('Set CORPUS_DIR to the folder that holds screens/ and games/.');
const screens = corpusScreens(corpus);
const games = labelledScreens(corpus, /^games/, 'latin');
const samples: Sample[] = [
  { name: 'twenty screens', screens },
  { name: 'inverted', screens, variant: { invert: true } },
  { name: 'at 67%', screens, variant: { scale: 2 / 3 } },
  { name: 'at 133%', screens, variant: { scale: 4 / 3 } },
  { name: 'web pages', screens: labelledScreens(corpus, /webview-(no|search)/, 'latin') },
  { name: 'games, Latin text', screens: games },
  { name: 'Chinese text', screens: labelledScreens(corpus, /aircv|airtest|-zh$/, 'chinese') },
  ...(flags.pairs ? [{ name: 'other pairs', screens: pairsIn(flags.pairs), noise: false }] : []),
];

async function measure(options: OcrOptions, sample: Sample): Promise<string> {
  const ocr = new Ocr(options);
  const scores: Score[] = [];
  for (const screen of sample.screens) {
    const { frame, truth } = await load(screen, sample.variant);
    const result = score(truth, (await ocr.read(frame)).lines);
    scores.push(result);
    if (!flags.verbose) continue;
    for (const { text } of result.missed) print(`  ${screen.name}: missed ${text}`);
    for (const { text } of sample.noise === false ? [] : result.noise)
      print(`  ${screen.name}: noise ${text}`);
  }
  await ocr.close();
  const { wanted, missed, listed, noise } = total(scores);
  const found = `found ${share(wanted - missed.length, wanted)}`.padEnd(24);
  return sample.noise === false ? found : `${found}noise ${share(noise.length, listed)}`;
}

const chosen = (name: string): boolean => new RegExp(flags.only ?? '').test(name);
print(`${FOUND}\n${NOISE}`);
print(
  `Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`,
);
for (const engine of ['tesseract', 'paddle'] as const) {
  // PaddleOCR only when it is asked for, since it may download its models.
  if (flags.engine ? flags.engine !== engine : engine === 'paddle' && !flags.models) continue;
  const options = { engine, models: flags.models, cacheDir: flags['cache-dir'] };
  print(`\n${engine}`);
  for (const sample of samples.filter(({ name }) => chosen(name))) {
    print(`${sample.name.padEnd(20)}${await measure(options, sample)}`);
  }
  for (const [name, timed] of Object.entries({ 'time, screens': screens, 'time, games': games })) {
    if (chosen(name))
      print([`${name} (median a frame)`, ...(await timeReads(options, timed))].join('\n  '));
  }
}
