import type { Point, Rect, Size } from './geometry.ts';

/** Width and height are in the one space that input, bounds and frames share: after rotation. */
export interface Display extends Size {
  /** The logical id, which is what a `display` argument means. */
  id: number;
  /** The compositor's id, which capture needs. A decimal string, as it can exceed 2^53. */
  physicalId?: string;
  name: string;
  /** The rotation, in quarter turns. */
  rotation: number;
  /** Dots per inch, after any override. */
  density: number;
  on: boolean;
  virtual: boolean;
}

/** One image of a display, as unpadded RGBA rows. */
export interface Frame extends Size {
  data: Uint8Array;
}

/** Checksums of a display's pixels, one for each band of `rows` rows from the top. */
export interface RowDigest extends Size {
  rows: number;
  hashes: string[];
  /** The RGBA rows of the bands that were asked for, by the band's number. */
  pixels: ReadonlyMap<number, Uint8Array>;
}

/** A window that takes the touches in its area, and so hides what lies under it. */
export interface Cover {
  kind: 'keyboard' | 'bar' | 'window';
  bounds: Rect;
}

/** What the window manager says about one display. */
export interface WindowState {
  display: number;
  /** The package that owns the focused window. */
  app?: string;
  /** The activity in front, shortened to `.Name` when it lies in the app's package. */
  activity?: string;
  /** Keys go to this display. */
  focused: boolean;
  /** The focused window is a dialog or a menu. */
  dialog: boolean;
  /** Where that dialog lies. */
  bounds?: Rect;
  keyboard: boolean;
  /** A visible window forbids capture. */
  secure: boolean;
  locked: boolean;
  /** What lies over the focused window. */
  covers: Cover[];
  /** Every visible app window, when several lie side by side. */
  panes?: Rect[];
}

/** One view, as the accessibility tree gives it. Absent strings are empty. */
export interface UiNode {
  className: string;
  packageName: string;
  id: string;
  text: string;
  description: string;
  hint: string;
  bounds: Rect;
  /** Among siblings, a higher number is painted later. Dumps before Android 15 leave it out. */
  drawingOrder?: number;
  checkable: boolean;
  checked: boolean;
  clickable: boolean;
  longClickable: boolean;
  enabled: boolean;
  focusable: boolean;
  focused: boolean;
  scrollable: boolean;
  password: boolean;
  selected: boolean;
  /** Every attribute under its source's own name, for XPath. */
  attributes: Readonly<Record<string, string>>;
  children: UiNode[];
}

export interface UiWindow {
  /** Absent when the dump does not say. */
  display?: number;
  kind: 'app' | 'keyboard' | 'system';
  /** A window with a higher layer lies on top. */
  layer: number;
  focused: boolean;
  bounds: Rect;
  roots: UiNode[];
}

export type Role =
  | 'button'
  | 'text'
  | 'field'
  | 'switch'
  | 'checkbox'
  | 'radio'
  | 'slider'
  | 'progress'
  | 'dropdown'
  | 'option'
  | 'picker'
  | 'link'
  | 'tab'
  | 'image'
  | 'list'
  | 'web'
  | 'canvas'
  | 'group';

/** Something that a person could read or operate. Plain data. */
export interface Element {
  ref: string;
  role: Role;
  /** Its texts, joined with ` · `. Empty when it has none. */
  label: string;
  /** Each text, description and hint that went into it, title first. A target may name any. */
  parts: string[];
  /** The label was read from the pixels of a field that the tree does not name. */
  drawnLabel?: boolean;
  /** The label is a text beside or above it, which the app does not tie to it. */
  nearbyLabel?: boolean;
  /** What a field, picker, slider or dropdown holds. */
  value?: string;
  /** The whole resource id, or empty. */
  id: string;
  display: number;
  source: 'tree' | 'ocr' | 'template' | 'vision';
  /** The bounds of its visible part. */
  bounds: Rect;
  /** Where a tap reaches it. Absent when it is wholly covered. */
  point?: Point;
  /** What covers it, when there is no point. */
  coveredBy?: Cover['kind'] | 'element';
  /** What covers it is opaque, so a person cannot see it either. A scrim is not. */
  outOfSight?: boolean;
  /** For a scrollable element: its largest part that nothing covers. */
  swipeArea?: Rect;
  tappable: boolean;
  /** Absent when it cannot be checked. */
  checked?: boolean;
  selected: boolean;
  focused: boolean;
  disabled: boolean;
  password: boolean;
  scrollable: boolean;
  /** It lies in a row of a list, whose views are reused for other data. */
  inList: boolean;
  /** The nearest text that is not its own, which tells one row's "Delete" from the next one's. */
  anchor: string;
}

/** Whether typing into the element means choosing its value. */
export const isSettable = ({ role }: Pick<Element, 'role'>): boolean =>
  role === 'picker' || role === 'slider' || role === 'dropdown';

/** The states that a wait or an assertion can ask for, each with its test. */
export const ELEMENT_STATES = {
  visible: (element) => !element.outOfSight,
  enabled: (element) => !element.disabled,
  disabled: (element) => element.disabled === true,
  checked: (element) => element.checked === true,
  unchecked: (element) => element.checked === false,
  selected: (element) => element.selected === true,
  focused: (element) => element.focused === true,
} satisfies Record<string, (element: Partial<Element>) => boolean>;
