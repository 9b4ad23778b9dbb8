// One process of spend-cap.test.ts: asks its questions under the cap, five at a time.
import { ledgerFromEnv } from '../packages/ledger/dist/index.js';
import { visionFromEnv } from '../packages/vision/dist/index.js';

const [name, count, home] = process.argv.slice(2);
const vision = visionFromEnv(process.env);
const ledger = ledgerFromEnv(process.env, home);
const image = { data: new Uint8Array(8), mimeType: 'image/png', width: 540, height: 1200 };
const tally = { answered: 0, refused: 0 };
let asked = 0;

async function askUntilDone() {
  while (asked < Number(count)) {
    const question = `${name}-${asked++}`;
    try {
      const estimateUsd = vision.estimateUsd(image, question);
      const call = { estimateUsd, provider: vision.name, model: vision.model, question };
      const reservation = await ledger.reserve(call);
      const { text, costUsd } = await vision.ask(image, question);
      await reservation.settle({ costUsd, answer: text });
      tally.answered++;
    } catch (error) {
      if (error.code !== 'SPEND_CAP') throw error;
      tally.refused++;
    }
  }
}

// All start on one word from the test, so that they really compete.
process.send('ready');
await new Promise((resolve) => process.once('message', resolve));
await Promise.all(Array.from({ length: 5 }, askUntilDone));
process.send(tally, () => process.disconnect());
