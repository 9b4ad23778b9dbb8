import { parseTarget, type Element, type Query } from '@thumbwright/core';
import {
  findElements,
  parseDump,
  readTree,
  renderElements,
  type ElementTree,
  type TreeOptions,
} from '@thumbwright/ui-tree';

type Attributes = Record<string, string | number | boolean>;
type Box = [left: number, top: number, right: number, bottom: number];

export const SCREEN: Box = [0, 0, 1000, 2000];
export const clickable = { clickable: true, focusable: true };

const escape = (text: string) => text.replace(/[&<>"\n\r\t]/g, (c) => `&#${c.charCodeAt(0)};`);
const boundsOf = ([left, top, right, bottom]: Box) => `[${left},${top}][${right},${bottom}]`;
const write = (attributes: Attributes) =>
  Object.entries(attributes)
    .map(([name, value]) => `${name}="${escape(String(value))}"`)
    .join(' ');

/** A class name without a dot is taken from android.widget. */
export function node(name: string, box: Box, attributes: Attributes = {}, ...children: string[]) {
  const full =
    name === 'View' ? 'android.view.View' : name.includes('.') ? name : `android.widget.${name}`;
  return `<node ${write({ class: full, bounds: boundsOf(box), ...attributes })}>${children.join('')}</node>`;
}

export const text = (words: string, box: Box, more: Attributes = {}) =>
  node('TextView', box, { text: words, ...more });

export const button = (words: string, box: Box, more: Attributes = {}) =>
  node('Button', box, { text: words, ...clickable, ...more });

export const dump = (...nodes: string[]) =>
  `<?xml version='1.0' encoding='UTF-8' ?><hierarchy rotation="0">${node('FrameLayout', SCREEN, {}, ...nodes)}</hierarchy>`;

export function window(
  type: string,
  layer: number,
  box: Box,
  more: Attributes,
  ...nodes: string[]
) {
  const attributes = write({
    id: layer,
    layer,
    type: `TYPE_${type}`,
    bounds: boundsOf(box),
    ...more,
  });
  return `<window ${attributes}><hierarchy rotation="0">${node('FrameLayout', box, {}, ...nodes)}</hierarchy></window>`;
}

export const displays = (...windows: string[]) =>
  `<displays>${windows.map((xml, id) => `<display id="${id}">${xml}</display>`).join('')}</displays>`;

export const read = (xml: string, options?: TreeOptions) => readTree(parseDump(xml), options);
export const screen = (...nodes: string[]) => read(dump(...nodes));

/** Rendered lines without their refs. */
export const linesOf = ({ elements }: Pick<ElementTree, 'elements'>) =>
  renderElements(elements).map((line) => line.replace(/^\S+ /, ''));

export const labelled = (tree: ElementTree, label: string) =>
  tree.elements.find((element) => element.label === label)!;

/** The matches of a target's last step, each step within the first match of the one before. */
export function find(tree: ElementTree, target: string): Element[] {
  const parsed = parseTarget(target);
  if (parsed.kind !== 'element') throw new Error(`${target} names no element`);
  let found: Element[] | undefined;
  for (const step of parsed.path) {
    if (found?.length === 0) throw new Error(`${target} has no scope`);
    found = findElements(tree, step as Query, found?.[0]);
  }
  return found ?? [];
}
