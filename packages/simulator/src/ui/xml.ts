import { intersect, isEmpty, shortString, type Rect } from './rect.ts';
import { isClickable, labelOf, type LayoutNode } from './view.ts';

export const XML_HEADER = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>";

export interface DumpOptions {
  api: number;
  packageName: string;
  /** The area that bounds are clipped to. */
  screen: Rect;
  compressed: boolean;
  focusedField?: string;
  /** With window tracking, a node that other windows hide is left out. */
  isVisibleToUser?: (node: LayoutNode) => boolean;
}

type Attributes = Record<string, string | number | boolean>;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

function attribute(name: string, value: string): string {
  const escaped = value
    .replace(/[&<>]/g, (char) => ENTITIES[char] ?? char)
    .replace(/[\t\n\r\u{10000}-\u{10FFFF}]/gu, (char) => `&#${char.codePointAt(0)};`)
    .replace(/\p{Cc}/gu, '.');
  // Android's serialiser switches to single quotes for a value that holds a double one.
  if (!value.includes('"')) return ` ${name}="${escaped}"`;
  return ` ${name}='${escaped.replaceAll("'", '&apos;')}'`;
}

export function element(tag: string, attributes: Attributes, inner: string): string {
  const list = Object.entries(attributes).map(([name, value]) => attribute(name, String(value)));
  return `<${tag}${list.join('')}${inner ? `>${inner}</${tag}>` : ' />'}`;
}

function isImportant({ view }: LayoutNode): boolean {
  return !view.children || isClickable(view) || Boolean(view.description || view.scrolls);
}

/** The children that a dump shows, each with its index. */
export function shownChildren(node: LayoutNode, compressed: boolean): [number, LayoutNode][] {
  const isShown = (child: LayoutNode): boolean => !isEmpty(child.visible);
  const hoist = (child: LayoutNode): LayoutNode[] =>
    isImportant(child) ? [child] : child.children.flatMap(hoist);
  let children = compressed ? node.children.flatMap(hoist) : node.children;
  // A RecyclerView holds only the rows in sight, so they count from 0 wherever it has scrolled.
  if (node.view.className.endsWith('RecyclerView')) children = children.filter(isShown);
  return [...children.entries()].filter(([, child]) => isShown(child));
}

export function nodeAttributes(
  node: LayoutNode,
  options: DumpOptions,
  index: number,
  order: number,
): Attributes {
  const { view } = node;
  const { id = '' } = view;
  const clickable = isClickable(view);
  return {
    ...(clickable && !view.disabled && !labelOf(node) && { NAF: true }),
    index,
    text: view.text ?? '',
    'resource-id': id === '' || id.includes(':') ? id : `${options.packageName}:id/${id}`,
    class: view.className,
    package: options.packageName,
    'content-desc': view.description ?? '',
    checkable: view.checked !== undefined,
    checked: view.checked ?? false,
    clickable,
    enabled: !view.disabled,
    focusable: clickable || view.focused !== undefined || Boolean(view.onSlide ?? view.scrolls),
    focused: view.field ? view.field.name === options.focusedField : (view.focused ?? false),
    scrollable: node.scrollRange > 0,
    'long-clickable': Boolean(view.onLongClick ?? view.onDrag ?? view.field),
    password: view.password ?? false,
    selected: view.selected ?? false,
    bounds: shortString(intersect(node.visible, options.screen)),
    ...(options.api >= 35 && { 'drawing-order': order, hint: view.hint ?? '' }),
  };
}

export function dumpNode(node: LayoutNode, options: DumpOptions, index = 0, order = 0): string {
  const children = shownChildren(node, options.compressed).filter(
    ([, child]) => options.isVisibleToUser?.(child) ?? true,
  );
  const inner = children.map(([at, child]) => dumpNode(child, options, at, at + 1));
  return element('node', nodeAttributes(node, options, index, order), inner.join(''));
}
