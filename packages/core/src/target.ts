import { ThumbwrightError } from './errors.ts';
import type { Point, Rect } from './geometry.ts';
import { quote } from './text.ts';

/** A search of the tree. */
export type Query = { kind: 'text' | 'contains' | 'id' | 'xpath'; value: string };

export type Selector =
  Query | { kind: 'ref'; value: string } | { kind: 'css' | 'image' | 'describe'; value: string };

/** Device pixels, a share (0 to 1) of the display, or pixels of a screenshot. */
export type Space = { unit: 'px' } | { unit: 'share' } | { unit: 'frame'; frame: string };

export interface ElementTarget {
  kind: 'element';
  /** Each is sought within the match of the one before. */
  path: Selector[];
  /** A share (0 to 1) of the element's bounds. */
  at?: Point;
}

export type Target = {
  /** As it was written. */
  text: string;
  display?: number;
  /** Set when the last step was read as a form, but could as well be a label ("e4", "#general"). */
  lookalike?: string;
} & (
  | ElementTarget
  | { kind: 'point'; space: Space; point: Point }
  | { kind: 'region'; space: Space; region: Rect }
);

const MAX_LENGTH = 4000;
const NUMBER = String.raw`\s*(-?\d+(?:\.\d+)?)\s*`;
const PIXELS = new RegExp(`^(px|f\\d+):${NUMBER},${NUMBER}(?:\\.\\.${NUMBER},${NUMBER})?$`);
const SHARES = new RegExp(`^()${NUMBER}%\\s*,${NUMBER}%(?:\\s*\\.\\.${NUMBER}%\\s*,${NUMBER}%)?$`);
const AT_SHARE = new RegExp(`^(.+)@${NUMBER}%\\s*,${NUMBER}%$`, 's');
const PREFIXED = /^(text|contains|id|xpath|css|image|describe|ref)=(.*)$/s;
const SEPARATOR = ' >> ';

export function parseTarget(text: string): Target {
  if (text.length > MAX_LENGTH) {
    throw badTarget(text, `is over ${MAX_LENGTH} characters`, 'Use contains= with a part of it.');
  }
  const steps = splitSteps(text.trimStart());
  const onDisplay = /^display=(\d+)$/.exec(steps[0] ?? '');
  if (onDisplay) steps.shift();
  const last = steps.pop();
  if (!last) throw badTarget(text, 'names nothing', 'Give a ref, a label or a point.');
  const base = { text, display: onDisplay ? Number(onDisplay[1]) : undefined };

  const place = parsePlace(last);
  if (place) {
    if (steps.length === 0) return { ...base, ...place };
    throw badTarget(text, 'puts a point inside an element', 'Write it as e5@70%,50%.');
  }
  const share = last.startsWith('text=') ? null : AT_SHARE.exec(last);
  const name = share?.[1] ?? last;
  return {
    ...base,
    kind: 'element',
    path: [...steps, name].map((step) => parseSelector(step, text)),
    at: share ? { x: Number(share[2]) / 100, y: Number(share[3]) / 100 } : undefined,
    lookalike: /^(e\d+$|#.)/.test(name) ? name : undefined,
  };
}

/** `text=` is literal to the end of the string, so it is never split. */
function splitSteps(text: string): string[] {
  if (text.startsWith('text=')) return [text];
  const at = text.indexOf(SEPARATOR);
  if (at < 0) return [text.trim()];
  return [text.slice(0, at).trim(), ...splitSteps(text.slice(at + SEPARATOR.length).trimStart())];
}

type Place =
  { kind: 'point'; space: Space; point: Point } | { kind: 'region'; space: Space; region: Rect };

function parsePlace(step: string): Place | undefined {
  const match = PIXELS.exec(step) ?? SHARES.exec(step);
  if (!match) {
    if (!/^(px|f\d+):\s*-?\d/.test(step)) return undefined;
    throw badTarget(
      step,
      'is not a point',
      'Write px:540,1200 or f3:210,400, or text= for a label.',
    );
  }
  const prefix = match[1];
  const space: Space = !prefix
    ? { unit: 'share' }
    : prefix === 'px'
      ? { unit: 'px' }
      : { unit: 'frame', frame: prefix };
  const read = (group: number): number => Number(match[group]) / (prefix ? 1 : 100);
  if (match[4] === undefined) return { kind: 'point', space, point: { x: read(2), y: read(3) } };
  const region = { left: read(2), top: read(3), right: read(4), bottom: read(5) };
  if (region.right > region.left && region.bottom > region.top) {
    return { kind: 'region', space, region };
  }
  throw badTarget(step, 'is an empty region', 'Give the top left corner, then the bottom right.');
}

function parseSelector(step: string, whole: string): Selector {
  const prefixed = PREFIXED.exec(step);
  const selector: Selector = prefixed
    ? { kind: prefixed[1] as Selector['kind'], value: prefixed[2] ?? '' }
    : /^e\d+$/.test(step)
      ? { kind: 'ref', value: step }
      : /^#./.test(step)
        ? { kind: 'id', value: step.slice(1) }
        : { kind: 'text', value: step };
  if (selector.value.trim() === '') {
    throw badTarget(whole, 'has an empty part', 'Give a ref, a label or a point.');
  }
  return selector;
}

function badTarget(text: string, fault: string, hint: string): ThumbwrightError {
  return new ThumbwrightError('BAD_TARGET', `the target ${quote(text, 80)} ${fault}`, hint);
}

/** For each tool whose target can be healed, the argument that holds it. */
export const TARGET_ARGUMENT: Record<string, string> = {
  tap: 'target',
  type_text: 'target',
  touch: 'target',
  swipe: 'from',
};
