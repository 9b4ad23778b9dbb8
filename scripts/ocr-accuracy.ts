// Measures the default OCR engine on screenshots whose texts are known from their UI trees.
//
//   node scripts/ocr-accuracy.ts FOLDER [--per-folder 5] [--verbose]
//
// FOLDER is searched for DroidBot's `state_X.json` with `screen_X.jpg` or `.png`, and for
// uiautomator's `X.xml` with `X.png`. Screens are taken at even steps from each folder of them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { load } from '../packages/ocr/bench/frames.ts';
import { FOUND, score, total, type Score } from '../packages/ocr/bench/score.ts';
import { textsInDump, type Label } from '../packages/ocr/bench/truth.ts';
import { Ocr } from '../packages/ocr/src/index.ts';

interface Pair {
  tree: string;
  image: string;
}

interface DroidBotView {
  text: string | null;
  visible: boolean;
  bounds: [[number, number], [number, number]];
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'per-folder': { type: 'string', default: '5' }, verbose: { type: 'boolean' } },
});
const [root] = positionals;
const perFolder = Number(flags['per-folder']);
if (!root || !Number.isInteger(perFolder) || perFolder < 1) {
  throw new Error('Usage: node scripts/ocr-accuracy.ts FOLDER [--per-folder 5] [--verbose]');
}
const print = (line: string): boolean => process.stdout.write(`${line}\n`);

function pairOf(tree: string): Pair[] {
  const stem = /\.xml$|state_[^/\\]*\.json$/.test(tree)
    ? tree.replace(/state_([^/\\]*)\.json$/, 'screen_$1').replace(/\.xml$/, '')
    : undefined;
  const image = stem && [`${stem}.png`, `${stem}.jpg`].find((path) => existsSync(path));
  return image ? [{ tree, image }] : [];
}

function sample(pairs: Pair[]): Pair[] {
  return [...new Set(pairs.map(({ tree }) => dirname(tree)))].flatMap((folder) => {
    const own = pairs.filter(({ tree }) => dirname(tree) === folder);
    const count = Math.min(perFolder, own.length);
    return Array.from({ length: count }).flatMap(
      (_, at) => own[Math.floor(((at + 0.5) * own.length) / count)] ?? [],
    );
  });
}

function textsIn(tree: string): Label[] {
  if (tree.endsWith('.xml')) return textsInDump(tree);
  const { views } = JSON.parse(readFileSync(tree, 'utf8')) as { views: DroidBotView[] };
  return views.flatMap(({ text, visible, bounds: [[left, top], [right, bottom]] }) =>
    text && visible && right > left && bottom > top
      ? [{ text, bounds: { left, top, right, bottom } }]
      : [],
  );
}

const KINDS = {
  'Texts of 3 to 40 ASCII characters': /^(?=.*[a-z\d])[ -~]{3,40}$/i,
  'Lone digits': /^\d$/,
};

const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
const pairs = sample(files.flatMap((file) => pairOf(join(root, file))));
if (pairs.length === 0) throw new Error(`${root} holds no tree with a screenshot beside it.`);

const ocr = new Ocr({ engine: 'tesseract' });
const kinds = Object.entries(KINDS).map(([name, form]) => ({ name, form, scores: [] as Score[] }));
for (const { tree, image } of pairs) {
  const screen = { name: tree, image, wanted: textsIn(tree), others: [] };
  const { lines } = await ocr.read((await load(screen)).frame);
  for (const { form, scores } of kinds) {
    const wanted = screen.wanted.filter(({ text }) => form.test(text));
    const result = score({ ...screen, wanted }, lines);
    scores.push(result);
    if (flags.verbose) for (const { text } of result.missed) print(`${image}: missed ${text}`);
  }
}
await ocr.close();

print(`${pairs.length} screens. ${FOUND}`);
for (const { name, scores } of kinds) {
  const { wanted, missed } = total(scores);
  const found = wanted - missed.length;
  print(`${name}: ${found} of ${wanted} (${((100 * found) / (wanted || 1)).toFixed(1)}%)`);
}
