import { readdirSync, readFileSync } from 'node:fs';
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

/** Each text attribute in a uiautomator dump, with its node's bounds. */
export function textsInDump(path: string): Label[] {
  const labels: Label[] = [];
  new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    htmlEntities: true,
    trimValues: false,
    updateTag: (tag, _path, attributes: Record<string, string> | undefined) => {
      const corners = attributes?.bounds?.match(/-?\d+/g)?.map(Number) ?? [];
      const [left = 0, top = 0, right = 0, bottom = 0] = corners;
      const text = attributes?.text;
      if (text?.trim() && right > left && bottom > top)
        labels.push({ text, bounds: { left, top, right, bottom } });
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

export function corpusScreens(corpus: string): Screen[] {
  return pairsIn(join(corpus, 'screens')).filter(({ name }) => !UNUSABLE.includes(name));
}
