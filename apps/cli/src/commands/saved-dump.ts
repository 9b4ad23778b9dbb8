import { readFile } from 'node:fs/promises';
import {
  badArgument,
  messageOf,
  parseTarget,
  quote,
  ThumbwrightError,
  type Element,
  type Selector,
  type UiWindow,
} from '@thumbwright/core';
import {
  elementJson,
  findElements,
  parseDump,
  PathWalk,
  readTree,
  renderElements,
  type ElementTree,
} from '@thumbwright/ui-tree';
import { print } from '../command.ts';
import { readScreenshot, writeMarked } from '../picture-files.ts';

export async function readDumpFile(path: string): Promise<UiWindow[]> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw badArgument(messageOf(error), 'Give --from the XML file of a dump.');
  });
  return parseDump(bytes);
}

export interface SavedOptions {
  /** The arguments of the `observe` tool. */
  args: Record<string, unknown>;
  /** Where to write the marked picture. */
  out?: string;
  /** The picture that goes with a dump. */
  screenshot?: string;
  json?: boolean;
}

/** `observe` on a dump, with no device. */
export async function observeDump(
  windows: UiWindow[],
  { args, out, screenshot, json }: SavedOptions,
): Promise<number> {
  if ((out === undefined) !== (screenshot === undefined)) {
    throw badArgument('a dump is marked on its screenshot', 'Give both --screenshot and --out.');
  }
  if (out !== undefined && args.all_displays) {
    throw badArgument(
      'a screenshot shows one display',
      'Give --display in place of --all-displays.',
    );
  }
  const ids = args.all_displays
    ? new Set(windows.map(({ display = 0 }) => display))
    : [Number(args.display ?? 0)];
  const elements = [...ids]
    .map((display) => readTree(windows, { display }))
    .flatMap((tree) => (typeof args.find === 'string' ? find(tree, args.find) : tree.elements))
    .filter(({ tappable }) => tappable || !args.tappable);
  if (out !== undefined && screenshot !== undefined) {
    const [shown] = ids;
    const root = windows.find(({ display = shown }) => display === shown);
    await writeMarked(out, await readScreenshot(screenshot, root), elements.map(elementJson));
  }
  if (json || args.format === 'json')
    print(JSON.stringify({ elements: elements.map(elementJson) }));
  else
    print(
      renderElements(elements, { bounds: args.bounds === true, maxChars: Infinity }).join('\n') ||
        'no elements',
    );
  return 0;
}

function find(tree: ElementTree, text: string): Element[] {
  const target = parseTarget(text);
  const unfit = (): never => {
    throw new ThumbwrightError(
      'BAD_TARGET',
      `${quote(text, 80)} needs a device`,
      'Use a label, a ref, #id or xpath=.',
    );
  };
  const walk = new PathWalk(tree);
  const match = (selector: Selector): Element[] => {
    const { kind, value } = selector;
    if (kind === 'nearest') return tree.elements;
    if (kind === 'ref') return tree.elements.filter(({ ref }) => ref === value);
    if (kind === 'css' || kind === 'icon' || kind === 'image' || kind === 'describe')
      return unfit();
    const { scopes = [undefined], admits } = walk.limitsFor(selector);
    return scopes.flatMap((within) => findElements(tree, { kind, value }, within, admits));
  };
  for (const selector of target.kind === 'element' ? target.path : unfit())
    walk.step(selector, [...new Set(match(selector))]);
  return walk.scopes ?? [];
}
