// What the code in browser/ sends back. All of it is in CSS pixels of the top window.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Kind =
  | 'box'
  | 'scroller'
  | 'surface'
  | 'image'
  | 'button'
  | 'field'
  | 'checkbox'
  | 'radio'
  | 'switch'
  | 'slider'
  | 'progress'
  | 'dropdown'
  | 'tab';

export interface PageNode {
  kind: Kind;
  box: Box;
  /** Stays with a DOM element for as long as its document lives. */
  key?: number;
  id?: string;
  /** Its text, or the value of a field. */
  text?: string;
  name?: string;
  hint?: string;
  clickable?: boolean;
  checked?: boolean;
  selected?: boolean;
  focused?: boolean;
  disabled?: boolean;
  password?: boolean;
  /** A click anywhere on it would reach something else. */
  covered?: boolean;
  children?: PageNode[];
}

export interface Viewport {
  /** Device pixels. */
  width: number;
  height: number;
  /** Device pixels to a CSS pixel, pinch zoom included. */
  scale: number;
  /** The corner of the visual viewport, which a pinch moves. */
  left: number;
  top: number;
}

export interface Reading {
  url: string;
  viewport: Viewport;
  /** The modal dialog if one is open, or else the page. */
  root?: PageNode;
  modal: boolean;
  /** Whether the page is loading, or in an animation that will end. */
  busy: boolean;
  /** Whether more was visible than a reading may hold. */
  cut: boolean;
}

/** The options of a `<select>`, which a browser draws outside the page. */
export interface Choices {
  key: number;
  options: { text: string; index: number; selected: boolean; disabled: boolean }[];
}
