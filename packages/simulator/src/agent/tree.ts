import { createHash } from 'node:crypto';
import type { ListedWindow } from '../system/accessibility.ts';
import type { Display } from '../system/display.ts';
import type { Phone } from '../system/phone.ts';
import type { Window } from '../system/window.ts';
import { heightOf, intersect, isEmpty, widthOf, type Rect } from '../ui/rect.ts';
import type { LayoutNode } from '../ui/view.ts';
import { nodeAttributes, shownChildren, type DumpOptions } from '../ui/xml.ts';
import { RequestError } from './request.ts';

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

interface Walk extends DumpOptions {
  keeps: (node: LayoutNode) => boolean;
  /** How far the window's scrolling view has scrolled, in dp. */
  scroll: number;
}

function scrollActions({ scrollRange }: LayoutNode, scroll: number): string {
  const [ahead, behind] = [scroll < scrollRange, scrollRange > 0 && scroll > 0];
  const offered = [ahead && 'forward', behind && 'backward', behind && 'up', ahead && 'down'];
  return offered.filter(Boolean).join(' ');
}

function nodeOf(placed: LayoutNode, walk: Walk, index = 0, order = 0): Node {
  const { field, text, hint, share } = placed.view;
  return {
    attributes: {
      ...nodeAttributes(placed, walk, index, order),
      'showing-hint': field?.value === '' && Boolean(hint) && text === hint,
      range: share === undefined ? '' : `0 100 ${Math.round(share * 100)}`,
      'scroll-actions': scrollActions(placed, walk.scroll),
    },
    children: shownChildren(placed, false)
      .filter(([, child]) => walk.keeps(child))
      .map(([at, child]) => nodeOf(child, walk, at, at + 1)),
  };
}

function treeOf(root: LayoutNode, listed: ListedWindow, display: Display, keyboard?: Rect): Node {
  const { owner, task } = listed.window;
  const isUnderKeyboard = ({ visible }: LayoutNode): boolean =>
    keyboard !== undefined && visible.top >= keyboard.top && !isEmpty(intersect(visible, keyboard));
  return nodeOf(root, {
    // The agent gives hints and drawing order on every version, as dumps do from 35.
    api: 35,
    packageName: owner.packageName,
    screen: display.bounds,
    compressed: false,
    focusedField: task?.current.field,
    keeps: (node) => listed.isVisibleToUser(node) || isUnderKeyboard(node),
    scroll: task?.current.scroll ?? 0,
  });
}

/** The agent walks neither the keyboard nor a bar. */
function isSkipped({ type, activity, frame }: Window, { size }: Display): boolean {
  const thickest = 0.1 * Math.max(size.width, size.height);
  const lying = widthOf(frame) >= 0.9 * size.width && heightOf(frame) <= thickest;
  const upright = heightOf(frame) >= 0.9 * size.height && widthOf(frame) <= thickest;
  const isBar =
    (lying && (frame.top <= 0 || frame.bottom >= size.height)) ||
    (upright && (frame.left <= 0 || frame.right >= size.width));
  return type === 'INPUT_METHOD' || (!activity && isBar);
}

/** A number that stays the same for as long as a window exists. */
function idOf({ title, type, activity }: Window, display: Display): number {
  const name = JSON.stringify([display.id, title, type, activity?.taskId, activity?.id]);
  return createHash('sha256').update(name).digest().readUIntBE(0, 3);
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
export async function encodeWindows(
  phone: Phone,
  withTrees: boolean,
  signal: AbortSignal,
): Promise<Buffer> {
  const recorded = phone.playback?.current.roots;
  const strings = new Map<string, number>();
  const windows: object[] = [];
  for (const display of phone.displays) {
    const all = phone.accessibility.windows(display);
    const keyboard = all.find(({ window }) => window.type === 'INPUT_METHOD')?.window.frame;
    for (const [index, listed] of all.entries()) {
      const { window } = listed;
      const skipped = !listed.focused && isSkipped(window, display);
      const nodes: number[] = [];
      // Even a read without trees asks for the root, which names the window's package.
      const asks = !skipped && (withTrees || phone.faults.frozenApp === window.owner.packageName);
      if (asks) {
        const root = await phone.accessibility.queryRoot(window, signal);
        if (!root) throw new RequestError('DUMP_FAILED', 'an app on the screen does not answer');
        const roots = (window.activity && recorded) || [treeOf(root, listed, display, keyboard)];
        if (withTrees) for (const each of roots) write(each, nodes, strings);
      }
      windows.push({
        id: idOf(window, display),
        display: display.id,
        kind: window.type === 'INPUT_METHOD' ? 'keyboard' : window.activity ? 'app' : 'system',
        layer: all.length - 1 - index,
        focused: listed.focused && display === phone.focusedDisplay,
        app: skipped ? '' : window.owner.packageName,
        bounds: corners(window.frame),
        region: [corners(window.frame)],
        nodes,
      });
    }
  }
  return Buffer.from(JSON.stringify({ windows, strings: [...strings.keys()] }));
}
