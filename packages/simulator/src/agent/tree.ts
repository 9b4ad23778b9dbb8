import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import { focusedAmong } from '../system/window-manager.ts';
import { accessibleAmong, accessibleRoot, type Window } from '../system/window.ts';
import type { Rect } from '../ui/rect.ts';
import type { LayoutNode } from '../ui/view.ts';
import { nodeAttributes, shownChildren, type DumpOptions } from '../ui/xml.ts';

/** A node's flags, in the order of their bits. */
const FLAGS = `checkable checked clickable long-clickable enabled focusable focused scrollable
  password selected showing-hint`.split(/\s+/);
const TEXTS = `class package resource-id text content-desc hint range state-description labeled-by
  links scroll-actions error`.split(/\s+/);

interface Node {
  attributes: Record<string, string | number | boolean | undefined>;
  children: Node[];
}

export const corners = (box: Rect): number[] => [box.left, box.top, box.right, box.bottom];

function nodeOf(placed: LayoutNode, options: DumpOptions, index = 0, order = 0): Node {
  const { field, text, hint, share } = placed.view;
  return {
    attributes: {
      ...nodeAttributes(placed, options, index, order),
      'showing-hint': field?.value === '' && Boolean(hint) && text === hint,
      range: share === undefined ? '' : `0 100 ${Math.round(share * 100)}`,
    },
    children: shownChildren(placed, false).map(([at, child]) => nodeOf(child, options, at, at + 1)),
  };
}

function rootOf(window: Window, display: Display): Node {
  return nodeOf(accessibleRoot(window), {
    // The agent gives hints and drawing order on every version, as dumps do from 35.
    api: 35,
    packageName: window.owner.packageName,
    screen: display.bounds,
    compressed: false,
    focusedField: window.task?.current.field,
  });
}

function write({ attributes, children }: Node, into: number[], strings: Map<string, number>): void {
  const isSet = (name: string): boolean =>
    String(attributes[name] ?? name === 'enabled') === 'true';
  into.push(
    children.length,
    FLAGS.reduce((bits, name, bit) => (isSet(name) ? bits | (1 << bit) : bits), 0),
    Number(attributes.index) || 0,
    Number(attributes['drawing-order']) || 0,
  );
  for (const name of TEXTS) {
    const text = String(attributes[name] ?? '');
    if (!strings.has(text)) strings.set(text, strings.size);
    into.push(strings.get(text) ?? 0);
  }
  const edges = String(attributes.bounds).match(/-?\d+/g) ?? [];
  into.push(...[0, 1, 2, 3].map((edge) => Number(edges[edge] ?? 0)));
  for (const child of children) write(child, into, strings);
}

/** The body of the reply to a read. */
export function encodeWindows(phone: Phone, withTrees: boolean): Buffer {
  const recorded = phone.playback?.current.roots;
  const strings = new Map<string, number>();
  const windows = phone.displays.flatMap((display) => {
    const visible = phone.windows.visible(display);
    const listed = accessibleAmong(visible);
    return listed.map((window, index) => {
      const nodes: number[] = [];
      const roots = (): Node[] => (window.activity && recorded) || [rootOf(window, display)];
      if (withTrees) for (const root of roots()) write(root, nodes, strings);
      return {
        display: display.id,
        kind: window.type === 'INPUT_METHOD' ? 'keyboard' : window.activity ? 'app' : 'system',
        layer: listed.length - 1 - index,
        focused: window === focusedAmong(visible) && display === phone.focusedDisplay,
        app: window.owner.packageName,
        bounds: corners(window.frame),
        region: [corners(window.frame)],
        nodes,
      };
    });
  });
  return Buffer.from(JSON.stringify({ windows, strings: [...strings.keys()] }));
}
