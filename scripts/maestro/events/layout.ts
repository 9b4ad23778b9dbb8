// The screen that a test describes, which behaves as that of Maestro's fake driver does.
import { named, type Lambda, type Members } from './kotlin.ts';

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface LayoutElement extends Members {
  id?: string;
  text?: string;
  bounds?: Bounds;
  clickable: boolean;
  enabled: boolean;
  selected: boolean;
  checked: boolean;
  focused: boolean;
  color: number;
  onClick?: Lambda;
  mutatingText?: Lambda;
  children: LayoutElement[];
}

function boundsOf(left: number, top: number, right: number, bottom: number): Bounds & Members {
  const translate = named('x y', (x: number = 0, y: number = 0) =>
    boundsOf(left + x, top + y, right + x, bottom + y),
  );
  return { left, top, right, bottom, translate };
}

/** The names that the tests' layouts use. */
export const LAYOUT_NAMES: Members = {
  Bounds: Object.assign(named('left top right bottom', boundsOf), {
    ofSize: named('width height', (width: number, height: number) => boundsOf(0, 0, width, height)),
  }),
  Color: { RED: 0xff0000 },
  CharArray: (length: number) => '\0'.repeat(length),
  String,
};

export function buildElement(builder: Lambda): LayoutElement {
  const children: LayoutElement[] = [];
  const built: LayoutElement = {
    // A builder can assign only to a key that exists.
    id: undefined,
    text: undefined,
    bounds: undefined,
    onClick: undefined,
    mutatingText: undefined,
    clickable: false,
    enabled: true,
    selected: false,
    checked: false,
    focused: false,
    color: 0,
    children,
    element: (inner: Lambda) => children[children.push(buildElement(inner)) - 1],
  };
  builder(undefined, built);
  return built;
}

export const allOf = (element: LayoutElement): LayoutElement[] => [
  element,
  ...element.children.flatMap(allOf),
];

/** The first element under the point takes the click, children before their parent. */
export function click(element: LayoutElement, x: number, y: number): boolean {
  if (element.children.some((child) => click(child, x, y))) return true;
  const box = element.bounds;
  if (!box || x < box.left || x > box.right || y < box.top || y > box.bottom) return false;
  element.onClick?.(element);
  return true;
}

const SCROLL_PX = 300;

/** A swipe moves every element by the same distance, however long it is. */
export function scroll(root: LayoutElement, fingerX: number, fingerY: number): void {
  const sideways = Math.abs(fingerX) > Math.abs(fingerY);
  const x = sideways ? -Math.sign(fingerX) * SCROLL_PX : 0;
  const y = sideways ? 0 : Math.sign(fingerY) * SCROLL_PX;
  for (const element of allOf(root)) {
    const box = element.bounds;
    element.bounds = box && boundsOf(box.left + x, box.top + y, box.right + x, box.bottom + y);
  }
}

/** Gives each changing text its next value. */
export function advanceTexts(root: LayoutElement): void {
  for (const element of allOf(root)) {
    if (element.mutatingText) element.text = String(element.mutatingText());
  }
}
