import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rect } from '@thumbwright/core';
import { XMLParser } from 'fast-xml-parser';

export interface Label {
  text: string;
  bounds: Rect;
}

export interface Screen {
  name: string;
  /** The path of the screenshot. */
  image: string;
  /** The texts to find. */
  wanted: Label[];
  /** Every other text that is known to be drawn. Reading one is neither a find nor noise. */
  others: Label[];
}

/** The tree and the screenshot caught different moments, or the screenshot is black. */
const UNUSABLE = ['chrome-large-page', 'launcher-pixel-mid-animation', 'lockscreen-screen-off-zh'];

/** Seven texts are in a dump and not on its screen: the dock's labels, and two below the fold. */
const NOT_DRAWN: Record<string, (label: Label) => boolean> = {
  'launcher-pixel': ({ bounds }) => bounds.top === 1693,
  'tablet-resolver-sheet': ({ text }) => text === 'Copy to clipboard' || text === 'Messages',
};

/** Each text attribute in a uiautomator dump, with its node's bounds. */
export function textsInDump(path: string): Label[] {
  const labels: Label[] = [];
  new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    htmlEntities: true,
    trimValues: false,
    updateTag: (tag, _path, attributes: Record<string, string> | undefined) => {
      const [text, bounds] = [attributes?.text, toRect(attributes?.bounds ?? '')];
      if (text?.trim() && bounds.right > bounds.left && bounds.bottom > bounds.top)
        labels.push({ text, bounds });
      return tag;
    },
  }).parse(readFileSync(path));
  return labels;
}

/** Every screenshot in a folder that has a dump of the same name. */
export function pairsIn(folder: string): Screen[] {
  const files = readdirSync(folder).sort();
  return files
    .filter((file) => file.endsWith('.png') && files.includes(file.replace(/png$/, 'xml')))
    .map((file) => {
      const name = file.slice(0, -4);
      const texts = textsInDump(join(folder, `${name}.xml`));
      const wanted = texts.filter(({ text }) => /^[ -~]{3,40}$/.test(text));
      return {
        name,
        image: join(folder, file),
        wanted,
        others: texts.filter((label) => !wanted.includes(label)),
      };
    });
}

/** The twenty usable pairs, whose dumps give the 98 texts. */
export function corpusScreens(corpus: string): Screen[] {
  const labels = modelLabels();
  return pairsIn(join(corpus, 'screens'))
    .filter(({ name }) => !UNUSABLE.includes(name))
    .map((screen) => ({
      ...screen,
      wanted: screen.wanted.filter((label) => !NOT_DRAWN[screen.name]?.(label)),
      others: [...screen.others, ...labels.filter(({ file }) => file === `screens/${screen.name}`)],
    }));
}

/** Screenshots whose text is in no dump: games and web pages, by script. */
export function labelledScreens(
  corpus: string,
  files: RegExp,
  script: 'latin' | 'chinese',
): Screen[] {
  const labels = modelLabels().filter(({ file }) => files.test(file));
  return [...new Set(labels.map(({ file }) => file))].map((name) => {
    const own = labels.filter(({ file }) => file === name);
    const wanted = own.filter(
      ({ text, clear }) => clear && /\p{Script=Han}/u.test(text) === (script === 'chinese'),
    );
    const dump = join(corpus, `${name}.xml`);
    const others = [
      ...own.filter((label) => !wanted.includes(label)),
      ...(existsSync(dump) ? textsInDump(dump) : []),
    ];
    return { name, image: join(corpus, `${name}.png`), wanted, others };
  });
}

function modelLabels(): (Label & { file: string; clear: boolean })[] {
  return readFileSync(new URL('labels.tsv', import.meta.url), 'utf8')
    .split('\n')
    .filter((row) => row && !row.startsWith('#'))
    .map((row) => {
      const [file = '', text = '', box = '', unclear] = row.split('\t');
      return { file, text, bounds: toRect(box), clear: !unclear };
    });
}

function toRect(corners: string): Rect {
  const [left = 0, top = 0, right = 0, bottom = 0] = corners.match(/-?\d+/g)?.map(Number) ?? [];
  return { left, top, right, bottom };
}
