// Measures the default OCR engine on screenshots whose texts are known from their dumps.
// Usage: node scripts/screens/ocr.ts FOLDER
import { load } from '../../packages/ocr/bench/frames.ts';
import { FOUND, score, total, type Score } from '../../packages/ocr/bench/score.ts';
import { textsInDump } from '../../packages/ocr/bench/truth.ts';
import { Ocr } from '../../packages/ocr/src/index.ts';
import { screensIn } from './folder.ts';

const KINDS = {
  'Texts of 3 to 40 ASCII characters': /^(?=.*[a-z\d])[ -~]{3,40}$/i,
  'Lone digits': /^\d$/,
};

const screens = screensIn(process.argv[2]);
const ocr = new Ocr({ engine: 'tesseract' });
const kinds = Object.entries(KINDS).map(([name, form]) => ({ name, form, scores: [] as Score[] }));
for (const { name, dump, picture } of screens) {
  const screen = { name, image: picture, wanted: textsInDump(dump), others: [] };
  const { lines } = await ocr.read((await load(screen)).frame);
  for (const { form, scores } of kinds) {
    const wanted = screen.wanted.filter(({ text }) => form.test(text));
    const result = score({ ...screen, wanted }, lines);
    scores.push(result);
    for (const { text } of result.missed) console.log(`${name}: missed ${text}`);
  }
}
await ocr.close();

console.log(`${screens.length} screens. ${FOUND}`);
for (const { name, scores } of kinds) {
  const { wanted, missed } = total(scores);
  console.log(`${name}: ${wanted - missed.length} of ${wanted}`);
}
