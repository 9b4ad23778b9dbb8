// Measures the size of a reply, and the texts that it shows, beside mobile-mcp. See docs/figures.md.
// Usage: node scripts/screens/tokens.ts FOLDER <mobile-mcp's lib/index.js>
import { readFileSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { textsOf, visibleTagsIn } from '../../test/dump-truth.ts';
import { OURS, withSides, type SideOptions } from '../compare/side.ts';
import { screensIn } from './folder.ts';

const [folder, rival] = process.argv.slice(2);
const screens = screensIn(folder);
if (!rival) throw new Error('Give the path of lib/index.js in @mobilenext/mobile-mcp.');

const shared = { latency: 'none', screens: folder } as const;
const both: SideOptions[] = [
  { ...shared, args: [OURS], backend: 'adb' },
  { ...shared, args: [rival] },
];
await withSides(both, async (opened) => {
  const sides = opened.map((server) => ({
    server,
    name: server.options.backend ? 'Thumbwright' : 'mobile-mcp',
    tool: server.options.backend ? 'observe' : 'mobile_list_elements_on_screen',
    tokens: 0,
    shown: 0,
  }));
  let total = 0;
  for (const { name, dump } of screens) {
    const texts = visibleTagsIn(readFileSync(dump)).flatMap(textsOf);
    total += texts.length;
    for (const side of sides) {
      side.server.phone.show(name);
      const { text: reply } = await side.server.ask(side.tool);
      const isShown = (text: string): boolean =>
        [text, JSON.stringify(text).slice(1, -1)].some((form) => reply.includes(form.slice(0, 60)));
      const missed = texts.filter((text) => !isShown(text));
      side.tokens += countTokens(reply);
      side.shown += texts.length - missed.length;
      if (missed.length > 0) console.log(`${side.name}, ${name}: ${JSON.stringify(missed)}`);
    }
  }
  for (const { name, tokens, shown } of sides) {
    console.log(
      `${name}: ${tokens} tokens on ${screens.length} screens; ${shown} of ${total} texts`,
    );
  }
});
