import type { Point, Rect, Size } from './geometry.ts';
import type { DomFailure, DomNode } from './web.ts';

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
  /** Present on a web view whose DOM was read, and on the nodes from that DOM. */
  dom?: DomNode;
  domFailure?: DomFailure;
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
  | 'icon'
  | 'list'
  | 'web'
  | 'canvas'
  | 'group';

/** One line of text, as it was read from pixels. */
export interface DrawnLine {
  text: string;
  bounds: Rect;
}

/** A small copy of a control's pixels, by which it is known again. */
export interface Appearance {
  columns: number;
  /** The lightness of each cell, row by row, in base64. */
  cells: string;
  /** The mean red, green and blue of its middle. */
  colour: [number, number, number];
}

/** A control that was found in pixels, as it is followed from frame to frame. */
export interface DrawnControl {
  /** The same for as long as it is known to be the same control. */
  track: string;
  appearance: Appearance;
  /** From 0 to 1. */
  confidence: number;
  shape?: string;
  colour?: string;
  /** The common symbol that it shows, such as `close`. */
  mark?: string;
  /** It is only a piece of text that could not be read. */
  textOnly?: boolean;
  /** The version of the template that gave the element its name. */
  templateVersion?: string;
  /** The reading before the one that found it showed it too, so it did not appear. */
  foundLate?: boolean;
}

/** What the pixels show of an element that was found in them. */
export interface Drawn {
  /** Its lines of text, the main one first. */
  lines: DrawnLine[];
  /** Absent for a text that lies in no control. */
  control?: DrawnControl;
  /** It holds text that could not be read. */
  unread?: boolean;
  /** For one with no label: its shape, colour and place, in our words and not the screen's. */
  description?: string;
  /** In a match of a text target: where those words are. */
  matched?: Rect;
}

/** Something that a person could read or operate. Plain data. */
export interface Element {
  ref: string;
  role: Role;
  /** Its texts, joined with ` · `. Empty when it has none. */
  label: string;
  /** Each text, description and hint that went into it, title first. A target may name any. */
  parts: string[];
  /** Those of its texts that held icon-font glyphs, as they were. `label` and `parts` have none. */
  glyphTexts?: string[];
  /** The label was read from the pixels of a field that the tree does not name. */
  drawnLabel?: boolean;
  /** The label is a text beside or above it, which the app does not tie to it. */
  nearbyLabel?: boolean;
  /** What a field, picker, slider or dropdown holds. */
  value?: string;
  /** In a match of `maestro=`: that node's own text, or else its hint or description. A password is masked. */
  nodeText?: string;
  /** The whole resource id, or empty. */
  id: string;
  display: number;
  /** Of what a reading finds in pixels, `ocr` has a label and `pixels` has none. */
  source: 'tree' | 'ocr' | 'pixels' | 'template' | 'vision';
  /** Present where the source is `ocr` or `pixels`. */
  drawn?: Drawn;
  /** The name of the saved template that it shows. */
  name?: string;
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

/** What an `icon=` target calls the element: its saved name, or else its mark. */
export const iconOf = ({ name, drawn }: Pick<Element, 'name' | 'drawn'>): string | undefined =>
  name ?? drawn?.control?.mark;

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
