import { areaOf, intersect, type Rect } from '@thumbwright/core';
import { cropFrame, findTemplate } from '@thumbwright/imaging';
import { describe, expect, test } from 'vitest';
import { corpusFile, corpusNames, needs } from '#testing';
import { box, corpusFrame, degraded } from './pictures.ts';

const lines = needs.corpus ? corpusFile('games', 'matches.tsv').toString().trim().split('\n') : [];
const rows = lines.slice(1).map((line) => {
  const [template, screen, ...numbers] = line.split('\t');
  return { template: template!, screen: screen!, numbers: numbers.map(Number) };
});

function agreement(found: Rect, [left, top, width, height]: number[], scale: number): number {
  const wanted = box(left! * scale, top! * scale, width! * scale, height! * scale);
  const shared = intersect(found, wanted);
  return shared ? areaOf(shared) / Math.max(areaOf(found), areaOf(wanted)) : 0;
}

describe.skipIf(!needs.corpus)('real screenshots', () => {
  test.each(rows)(
    '$template is found, also rescaled and compressed',
    async ({ template, screen, numbers }) => {
      const original = await corpusFrame('games', screen);
      for (const scale of [1, 0.57]) {
        const frame = scale === 1 ? original : await degraded(original, scale);
        const { matches } = await findTemplate(frame, await corpusFrame('games', template));
        expect(matches).toHaveLength(template.includes('note') ? 4 : 1);
        expect(
          Math.max(...matches.map(({ bounds }) => agreement(bounds, numbers, scale))),
        ).toBeGreaterThan(0.9);
      }
    },
  );

  test('the four whole notes come from the top down, and a screen without notes has none', async () => {
    const note = await corpusFrame('games', 'guitar-girl', 'template-note.png');
    const some = await findTemplate(
      await corpusFrame('games', 'guitar-girl', 'with-notes.png'),
      note,
    );
    expect(some.matches.map(({ bounds }) => Math.round(bounds.top / 10))).toEqual([12, 18, 61, 64]);
    const none = await findTemplate(
      await corpusFrame('games', 'guitar-girl', 'no-notes.png'),
      note,
    );
    expect(none.matches).toEqual([]);
  });

  test('a few letters are found on a page that is full of text', async () => {
    const page = await corpusFrame('screens', 'chrome-webview-no-children.png');
    const letters = cropFrame(page, box(605, 1330, 100, 90));
    const { matches } = await findTemplate(await degraded(page, 0.51), letters);
    expect(matches).toHaveLength(1);
    expect(agreement(matches[0]!.bounds, [605, 1330, 100, 90], 0.51)).toBeGreaterThan(0.9);
  });

  test('no template is found in another game or in an app', async () => {
    const apps = corpusNames('screens', '.png').map((name) => `screens/${name}`);
    const games = new Set(rows.map(({ screen }) => `games/${screen}`));
    const templates = await Promise.all(rows.map(({ template }) => corpusFrame('games', template)));
    const guesses: string[] = [];
    for (const [index, screen] of [...games, ...apps].entries()) {
      const frame = await corpusFrame(screen);
      for (const [row, { template }] of rows.entries()) {
        // Every pairing would take half a minute, so each screen meets one of the templates.
        if ((row + index) % 10 !== 0 || screen.includes(template.split('/')[0]!)) continue;
        const { matches } = await findTemplate(frame, templates[row]!);
        if (matches.length > 0) guesses.push(`${template} in ${screen}`);
      }
    }
    expect(guesses).toEqual([]);
  });
});
