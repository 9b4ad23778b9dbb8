import type { Point, Rect, Size } from './rect.ts';

/** The part of a view that makes it editable. The cursor and the focus are kept by the system. */
export interface Field {
  /** The field's name, which is unique on its screen. */
  name: string;
  value: string;
  onChange(value: string): void;
  onEnter?: () => void;
  maxLength?: number;
  /** Rewrites the value after each edit, as a mask does. */
  format?: (value: string) => string;
  /** Gives the focus to the next field once it is full, as the box of a code does. */
  advances?: boolean;
}

/** Content that a view lays out and operates by itself, as a WebView does. Lengths are pixels from its corner. */
export interface Embedded {
  touch(event: Point & { action: 'down' | 'move' | 'up' | 'cancel'; pointer: number }): void;
  /** A key that went down while the window had the focus, with the text that it types. */
  key(name: string, text: string | undefined, meta: number): void;
  /** Text that came in one piece, as a paste does. */
  insert(text: string): void;
  /** What it tells accessibility, and draws. */
  nodes(size: Size): VirtualNode[];
}

export interface VirtualNode {
  view: View;
  box: Rect;
  children?: VirtualNode[];
}

/**
 * One view. Screens build these afresh from their state whenever the system needs them. Lengths are
 * in dp and colours are 0xRRGGBB.
 */
export interface View {
  className: string;
  id?: string;
  text?: string;
  description?: string;
  hint?: string;
  checked?: boolean;
  selected?: boolean;
  disabled?: boolean;
  password?: boolean;
  field?: Field;
  /** Takes the D-pad's focus without being clickable. Its screen keeps track of who has it. */
  focused?: boolean;
  /** Where a slider stands, from 0 to 1. Dumps do not show it. */
  share?: number;

  embedded?: Embedded;
  children?: View[];
  /** Default: column. In a stack, later children lie on top. */
  flow?: 'column' | 'row' | 'stack';
  /** Default: all there is, or in a row an equal share of what is left. */
  width?: number;
  /** Default: that of the content. `rest` takes what its column or stack has left. */
  height?: number | 'rest';
  padding?: number;
  gap?: number;
  /** Empty space above the view, in a column. */
  marginTop?: number;
  /** Sits in the middle of its stack. */
  centred?: boolean;
  /** The view scrolls vertically. At most one view on a screen may. */
  scrolls?: boolean;

  background?: number;
  /** From 0 to 1, for the view and all that it holds. Default: 1. */
  opacity?: number;
  radius?: number;
  color?: number;
  hintColor?: number;
  textSize?: number;
  bold?: boolean;
  align?: 'left' | 'centre' | 'right';
  /** Painted in place of `text`, and absent from the accessibility tree. */
  drawnText?: string;
  /** A custom view, which cannot tell accessibility where each character of `text` is. */
  paintsOwnText?: boolean;
  /** Rounded boxes painted over the background, given the view's size in dp. */
  art?: (width: number, height: number) => Patch[];

  onClick?: () => void;
  onLongClick?: () => void;
  onDoubleTap?: () => void;
  /** Follows the finger across the view, from 0 to 1. */
  onSlide?: (share: number) => void;
  /** Follows a finger that was first held still, with the dp it has travelled down. */
  onDrag?: (distance: number) => void;
}

export interface Patch extends Point, Size {
  radius: number;
  color: number;
}

/** A view with its place on the display, in pixels. */
export interface LayoutNode {
  view: View;
  box: Rect;
  /** The part of `box` that its ancestors leave visible. */
  visible: Rect;
  children: LayoutNode[];
  /** How many dp the content can scroll. */
  scrollRange: number;
}

export function flatten(node: LayoutNode): LayoutNode[] {
  return [node, ...node.children.flatMap(flatten)];
}

export function isClickable(view: View): boolean {
  return view.onClick !== undefined || view.field !== undefined;
}

/** The view's own words, or else the first that it contains. */
export function labelOf(node: LayoutNode): string {
  const labels = flatten(node).map(({ view }) => view.text || view.description || view.hint);
  return labels.find(Boolean) ?? '';
}
