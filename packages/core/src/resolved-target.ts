import type { Point, Size } from './geometry.ts';
import type { PlainSelector } from './plain-selector.ts';
import type { Element, Frame } from './screen.ts';

/** What a target resolved to, in terms that outlast refs, screenshots and the screen size. */
export interface ReplayLocator {
  display: number;
  element?: Pick<Element, 'role' | 'label' | 'id'>;
  /** Targets that each matched only this element on that screen, best first. */
  targets: string[];
  /** The fallback when no target matched it alone. `nth` counts from 1. */
  among?: { target: string; nth: number; matches: number };
  /** The pixels of a control that has no label, if no other on that screen looked like it. */
  picture?: Frame;
  /** Where it was touched, as a share of the display, whose size was `size`. */
  share?: Point;
  size?: Size;
}

/** What a flow needs besides, to say the same in Maestro's terms. Older traces have none of it. */
export interface FlowLocator {
  /** It was tried on that screen, and meant the same there as the target did. */
  selector?: PlainSelector;
  /** The element was found in pixels. */
  drawn?: boolean;
  /** The element was a field with nothing in it. */
  empty?: boolean;
  /** For a field that held a text: where a tap puts the cursor after it, in percent of its width. */
  textEnd?: { selector: PlainSelector; percent: number };
  /** For the `use` "swipe": the line that the finger took. */
  swipe?: SwipeRecord;
}

/** One swipe of a call. Its ends are shares of the display. */
export interface SwipeRecord {
  from: Point;
  to: Point;
  /** The screen had only native views, so no game timed the finger. */
  native?: boolean;
  /** The selector of the list that was swiped, if one picks it alone. */
  list?: PlainSelector;
  /** A swipe from the middle of the display would have moved the same list, and nothing else. */
  fromMiddle?: boolean;
}

/** One target of a call, and how to find the same thing in another run. */
export interface ResolvedTarget extends ReplayLocator, FlowLocator {
  /** The target as it was written. */
  target: string;
  /** For a wait: that target with `image=` for each saved name, since an export takes along only pictures. */
  pictured?: string;
  /** Whether the call touched the target, waited for it to appear or to go, or swiped with none. */
  use: 'touch' | 'seen' | 'gone' | 'swipe';
}
