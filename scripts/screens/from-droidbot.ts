// Turns DroidBot's recorded states into dumps and screenshots. See docs/figures.md.
// Usage: node scripts/screens/from-droidbot.ts FROM TO
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { DOMImplementation, XMLSerializer, type Element as Tag } from '@xmldom/xmldom';
import sharp from 'sharp';

/** So that one long recording does not outweigh the others. */
const MAX_PER_RECORDING = 16;
const ATTRIBUTES = {
  text: 'text',
  'resource-id': 'resource_id',
  class: 'class',
  package: 'package',
  'content-desc': 'content_description',
  checkable: 'checkable',
  checked: 'checked',
  clickable: 'clickable',
  enabled: 'enabled',
  focusable: 'focusable',
  focused: 'focused',
  scrollable: 'scrollable',
  'long-clickable': 'long_clickable',
  password: 'is_password',
  selected: 'selected',
} as const;

type View = Record<(typeof ATTRIBUTES)[keyof typeof ATTRIBUTES], string | boolean | null> & {
  visible: boolean;
  children: number[];
  bounds: [[number, number], [number, number]];
};

interface State {
  views: View[];
  state_str_content_free: string;
}

/** As uiautomator does, this leaves out the views that are not visible. */
function dumpOf(views: View[]): string {
  const document = new DOMImplementation().createDocument(null, '');
  const add = (parent: Tag, view: View | undefined, index: number): void => {
    if (!view?.visible) return;
    const tag = document.createElement('node');
    tag.setAttribute('index', String(index));
    for (const [name, key] of Object.entries(ATTRIBUTES)) {
      tag.setAttribute(name, String(view[key] ?? ''));
    }
    tag.setAttribute('bounds', view.bounds.map((corner) => `[${corner.join()}]`).join(''));
    parent.appendChild(tag);
    view.children.forEach((child, at) => add(tag, views[child], at));
  };
  const hierarchy = document.createElement('hierarchy');
  hierarchy.setAttribute('rotation', '0');
  add(hierarchy, views[0], 0);
  return `<?xml version="1.0" encoding="UTF-8"?>${new XMLSerializer().serializeToString(hierarchy)}`;
}

const [from, to] = process.argv.slice(2);
if (!from || !to) throw new Error('Usage: node scripts/screens/from-droidbot.ts FROM TO');
mkdirSync(to, { recursive: true });

const structures = new Set<string>();
const counts = new Map<string, number>();
for (const file of readdirSync(from, { recursive: true, encoding: 'utf8' }).sort()) {
  const [, tag] = /^state_(.*)\.json$/.exec(basename(file)) ?? [];
  const folder = join(from, dirname(file));
  const picture = ['png', 'jpg']
    .map((type) => join(folder, `screen_${tag}.${type}`))
    .find(existsSync);
  const count = counts.get(folder) ?? 0;
  if (!tag || !picture || count === MAX_PER_RECORDING) continue;
  const state = JSON.parse(readFileSync(join(from, file), 'utf8')) as State;
  if (!state.views[0]?.visible || structures.has(state.state_str_content_free)) continue;
  structures.add(state.state_str_content_free);
  counts.set(folder, count + 1);
  // Led by the count, so that neighbours in the folder come from different recordings.
  const name = join(to, `${String(count).padStart(2, '0')}-${tag}`);
  writeFileSync(`${name}.xml`, dumpOf(state.views));
  await sharp(picture).png().toFile(`${name}.png`);
}
console.log(`${structures.size} screens from ${counts.size} recordings`);
