import type { Point, Size } from './geometry.ts';
import type { Element } from './screen.ts';

/** What a target stood for, in terms that outlast refs, screenshots and the resolution. */
export interface ReplayLocator {
  display: number;
  element?: Pick<Element, 'role' | 'label' | 'id'>;
  /** Each named it, and nothing else, on that screen. Best first. */
  targets: string[];
  /** When no target named it alone. `nth` counts from 1. */
  among?: { target: string; nth: number; matches: number };
  /** Where it was touched, as a share of the display, whose size was `size`. */
  share?: Point;
  size?: Size;
}

/** One target of a call, and how to find the same thing in another run. */
export interface ResolvedTarget extends ReplayLocator {
  /** As it was written. */
  target: string;
  /** It was touched, waited for, or waited for to go. */
  use: 'touch' | 'seen' | 'gone';
}
