import type { Rect, UiNode } from '@thumbwright/core';

/** Left, top, right, bottom. */
export type WireRect = [number, number, number, number];

/** Where each value lies among a node's numbers. Texts are indexes into a table of strings. */
const AT = {
  children: 0,
  flags: 1,
  index: 2,
  drawingOrder: 3,
  className: 4,
  packageName: 5,
  id: 6,
  text: 7,
  description: 8,
  hint: 9,
  range: 10,
  extras: 11,
  bounds: 16,
};
const NODE_LENGTH = 20;

/** Attributes that no dump has, in their order on the wire. An empty one is left out. */
const EXTRAS = ['state-description', 'labeled-by', 'links', 'scroll-actions', 'error'];

const FLAG = {
  checkable: 1,
  checked: 2,
  clickable: 4,
  longClickable: 8,
  enabled: 16,
  focusable: 32,
  focused: 64,
  scrollable: 128,
  password: 256,
  selected: 512,
  showingHint: 1024,
};

const NONE = {};
const SLIDER = /(SeekBar|RatingBar|Slider)$/;

export function rectFrom([left, top, right, bottom]: WireRect): Rect {
  return { left, top, right, bottom };
}

/** Reads one window's nodes, which come parents first, each followed by its children. */
export function decodeNodes(numbers: readonly number[], strings: readonly string[]): UiNode[] {
  let next = 0;
  const number = (at: number): number => {
    const value = numbers[at];
    if (typeof value !== 'number') throw new Error('a tree ends early');
    return value;
  };
  const string = (at: number): string => {
    const value = strings[number(at)];
    if (typeof value !== 'string') throw new Error('a tree names a string that it lacks');
    return value;
  };

  function readNode(): UiNode {
    const at = next;
    next += NODE_LENGTH;
    const flags = number(at + AT.flags);
    const box = at + AT.bounds;
    const node: UiNode = {
      className: string(at + AT.className),
      packageName: string(at + AT.packageName),
      id: string(at + AT.id),
      text: string(at + AT.text),
      description: string(at + AT.description),
      hint: string(at + AT.hint),
      bounds: rectFrom([number(box), number(box + 1), number(box + 2), number(box + 3)]),
      drawingOrder: number(at + AT.drawingOrder),
      checkable: (flags & FLAG.checkable) !== 0,
      checked: (flags & FLAG.checked) !== 0,
      clickable: (flags & FLAG.clickable) !== 0,
      longClickable: (flags & FLAG.longClickable) !== 0,
      enabled: (flags & FLAG.enabled) !== 0,
      focusable: (flags & FLAG.focusable) !== 0,
      focused: (flags & FLAG.focused) !== 0,
      scrollable: (flags & FLAG.scrollable) !== 0,
      password: (flags & FLAG.password) !== 0,
      selected: (flags & FLAG.selected) !== 0,
      attributes: NONE,
      children: [],
    };
    const attributes = attributesOf(node, number(at + AT.index));
    if (flags & FLAG.showingHint) attributes['showing-hint'] = 'true';
    const range = string(at + AT.range);
    if (range !== '') addRange(node, attributes, range);
    EXTRAS.forEach((name, offset) => {
      const value = string(at + AT.extras + offset);
      if (value !== '') attributes[name] = value;
    });
    node.attributes = attributes;
    for (let left = number(at + AT.children); left > 0; left--) node.children.push(readNode());
    return node;
  }

  const roots: UiNode[] = [];
  while (next < numbers.length) roots.push(readNode());
  return roots;
}

const word = (value: boolean): string => (value ? 'true' : 'false');

/** Attributes are built eagerly: objects of one shape beat getters, and stay plain data. */
function attributesOf(node: UiNode, index: number): Record<string, string> {
  const { left, top, right, bottom } = node.bounds;
  return {
    index: String(index),
    text: node.text,
    'resource-id': node.id,
    class: node.className,
    package: node.packageName,
    'content-desc': node.description,
    checkable: word(node.checkable),
    checked: word(node.checked),
    clickable: word(node.clickable),
    enabled: word(node.enabled),
    focusable: word(node.focusable),
    focused: word(node.focused),
    scrollable: word(node.scrollable),
    'long-clickable': word(node.longClickable),
    password: word(node.password),
    selected: word(node.selected),
    bounds: `[${left},${top}][${right},${bottom}]`,
    'drawing-order': String(node.drawingOrder),
    hint: node.hint,
  };
}

/** A slider with no text of its own reads as a percentage, which is also how a target sets it. */
function addRange(node: UiNode, attributes: Record<string, string>, range: string): void {
  const [min = 0, max = 0, value = 0] = range.split(' ').map(Number);
  attributes['range-min'] = String(min);
  attributes['range-max'] = String(max);
  attributes['range-value'] = String(value);
  const share = (value - min) / (max - min);
  if (node.text === '' && Number.isFinite(share) && SLIDER.test(node.className)) {
    node.text = `${Math.round(share * 100)}%`;
  }
}
