import { areaOf, decodeText, type Rect, type UiNode, type UiWindow } from '@thumbwright/core';
import { enclose, NOWHERE } from './rects.ts';
import { dumpFailed, readDocument, type Tag } from './xml.ts';

const BOUNDS = /^\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]$/;
const KINDS = new Map<string | undefined, UiWindow['kind']>([
  ['TYPE_APPLICATION', 'app'],
  ['TYPE_INPUT_METHOD', 'keyboard'],
]);

/** Reads the output of `uiautomator dump`, with or without `--windows`, or an Appium page source. */
export function parseDump(input: string | Uint8Array): UiWindow[] {
  const root = readDocument(decodeText(input));
  if (root.name === 'displays') return childrenNamed(root, 'display').flatMap(readDisplay);
  const roots = root.children.map(readNode);
  return [{ kind: 'app', layer: 0, focused: true, bounds: extentOf(roots), roots }];
}

function readDisplay(display: Tag): UiWindow[] {
  // A child window is written twice: inside its parent, and in the display's own list.
  const byId = new Map(windowTags(display).map((tag) => [tag.attributes.id ?? tag, tag]));
  const tags = [...byId.values()];
  // Only one display has the input focus at a time.
  const focus = tags.some((tag) => tag.attributes.focused === 'true') ? 'focused' : 'active';
  return tags.map((tag) => {
    const roots = childrenNamed(tag, 'hierarchy').flatMap((tree) => tree.children.map(readNode));
    const { type, layer, bounds } = tag.attributes;
    return {
      display: integerOf(display.attributes.id),
      kind: KINDS.get(type) ?? 'system',
      layer: integerOf(layer) ?? 0,
      focused: tag.attributes[focus] === 'true',
      bounds: bounds === undefined ? extentOf(roots) : readBounds(bounds),
      roots,
    };
  });
}

function windowTags(parent: Tag): Tag[] {
  return childrenNamed(parent, 'window').flatMap((tag) => [tag, ...windowTags(tag)]);
}

function readNode({ name, attributes, children }: Tag): UiNode {
  return {
    className: attributes.class ?? (name === 'node' ? '' : name),
    packageName: attributes.package ?? '',
    id: attributes['resource-id'] ?? '',
    text: attributes.text ?? '',
    description: attributes['content-desc'] ?? '',
    hint: attributes.hint ?? '',
    bounds: attributes.bounds ? readBounds(attributes.bounds) : { ...NOWHERE },
    drawingOrder: integerOf(attributes['drawing-order']),
    checkable: attributes.checkable === 'true',
    checked: attributes.checked === 'true',
    clickable: attributes.clickable === 'true',
    longClickable: attributes['long-clickable'] === 'true',
    enabled: attributes.enabled !== 'false',
    focusable: attributes.focusable === 'true',
    focused: attributes.focused === 'true',
    scrollable: attributes.scrollable === 'true',
    password: attributes.password === 'true',
    selected: attributes.selected === 'true',
    attributes,
    children: children.map(readNode),
  };
}

/** Inverted bounds stay as they are: they mean that the view is scrolled out of sight. */
function readBounds(text: string): Rect {
  const match = BOUNDS.exec(text.replaceAll(' ', ''));
  if (!match) throw dumpFailed('has bounds that are not a rectangle');
  const [left = 0, top = 0, right = 0, bottom = 0] = match.slice(1).map(Number);
  return { left, top, right, bottom };
}

function extentOf(nodes: UiNode[]): Rect {
  const rects = nodes.map((node) => (areaOf(node.bounds) ? node.bounds : extentOf(node.children)));
  return rects.reduce(enclose, { ...NOWHERE });
}

function childrenNamed(tag: Tag, name: string): Tag[] {
  return tag.children.filter((child) => child.name === name);
}

function integerOf(text: string | undefined): number | undefined {
  return text !== undefined && /^-?\d+$/.test(text) ? Number(text) : undefined;
}
