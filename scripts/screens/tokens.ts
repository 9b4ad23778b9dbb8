// Measures the size of a reply, and the texts that it shows, beside mobile-mcp. See docs/figures.md.
// Usage: node scripts/screens/tokens.ts FOLDER <mobile-mcp's lib/index.js>
import { readFileSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { SimulatedDevice } from '@thumbwright/simulator';
import { textsOf, visibleTagsIn } from '../../test/dump-truth.ts';
import { ask, OURS, startServer, withPhone } from '../side-by-side.ts';
import { screensIn } from './folder.ts';

const [folder, rival] = process.argv.slice(2);
const screens = screensIn(folder);
if (!rival) throw new Error('Give the path of lib/index.js in @mobilenext/mobile-mcp.');

const phone = new SimulatedDevice({ displays: 1, screens: folder });
await withPhone(phone, async (device) => {
  const [ours, theirs] = [await startServer(OURS), await startServer(rival)];
  const sides = [
    { name: 'Thumbwright', read: () => ask(ours.client, 'observe', {}) },
    {
      name: 'mobile-mcp',
      read: () => ask(theirs.client, 'mobile_list_elements_on_screen', { device }),
    },
  ].map((side) => ({ ...side, tokens: 0, shown: 0 }));
  let total = 0;
  for (const { name, dump } of screens) {
    phone.show(name);
    const texts = visibleTagsIn(readFileSync(dump)).flatMap(textsOf);
    total += texts.length;
    for (const side of sides) {
      const reply = await side.read();
      const isShown = (text: string): boolean =>
        [text, JSON.stringify(text).slice(1, -1)].some((form) => reply.includes(form.slice(0, 60)));
      const missed = texts.filter((text) => !isShown(text));
      side.tokens += countTokens(reply);
      side.shown += texts.length - missed.length;
      if (missed.length > 0) console.log(`${side.name}, ${name}: ${JSON.stringify(missed)}`);
    }
  }
  await Promise.all([ours.client.close(), theirs.client.close()]);
  for (const { name, tokens, shown } of sides) {
    console.log(
      `${name}: ${tokens} tokens on ${screens.length} screens; ${shown} of ${total} texts`,
    );
  }
});
