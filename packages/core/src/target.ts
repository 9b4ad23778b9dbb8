import { messageOf, ThumbwrightError } from './errors.ts';
import type { Point, Rect } from './geometry.ts';
import { compileJavaRegex } from './java-regex.ts';
import { parseJson } from './json.ts';
import { whyNoNodeSelector } from './node-selector.ts';
import { quote } from './text.ts';

/** A search of the tree. */
export type Query = {
  kind: 'text' | 'contains' | 'regex' | 'id' | 'xpath' | 'maestro';
  value: string;
};

export type Side = 'below' | 'above' | 'left-of' | 'right-of';

export type Selector = (
  | Query
  | { kind: 'ref'; value: string }
  | { kind: 'css' | 'icon' | 'image' | 'describe'; value: string }
  /** Ends a path that was written to end in a side. Its value is words to call it by. */
  | { kind: 'nearest'; value: string }
) & {
  /** The next selector is sought on this side of the matches, and not within them. */
  side?: Side;
};

/** Device pixels, a share (0 to 1) of the display, or pixels of a screenshot. */
export type CoordinateSpace = { unit: 'px' } | { unit: 'share' } | { unit: 'frame'; frame: string };

export interface ElementTarget {
  kind: 'element';
  /** The selectors between `>>`. Each is sought within the matches of the one before. */
  path: Selector[];
  /** A share (0 to 1) of the element's bounds. */
  at?: Point;
}

export type Target = {
  /** The target as it was written. */
  text: string;
  display?: number;
  /** The last segment, if it was parsed as a ref or id but could be a label ("e4", "#general"). */
  lookalike?: string;
} & (ElementTarget | Coordinates);

type Coordinates =
  | { kind: 'point'; space: CoordinateSpace; point: Point }
  | { kind: 'region'; space: CoordinateSpace; region: Rect };

const MAX_LENGTH = 4000;
const NUMBER = String.raw`\s*(-?\d+(?:\.\d+)?)\s*`;
const PIXELS = new RegExp(`^(px|f\\d+):${NUMBER},${NUMBER}(?:\\.\\.${NUMBER},${NUMBER})?$`);
const SHARES = new RegExp(`^()${NUMBER}%\\s*,${NUMBER}%(?:\\s*\\.\\.${NUMBER}%\\s*,${NUMBER}%)?$`);
const AT_SHARE = new RegExp(`^(.+)@${NUMBER}%\\s*,${NUMBER}%$`, 's');
const PREFIXED = /^(text|contains|regex|id|xpath|css|icon|image|describe|ref|maestro)=(.*)$/s;
const SIDE = /^(below|above|left-of|right-of)=\s*/;
const SEPARATOR = ' >> ';

/** Parses every target form in docs/screens.md. `TargetFinder` in @thumbwright/device matches them. */
export function parseTarget(text: string): Target {
  if (text.length > MAX_LENGTH) {
    throw badTarget(text, `is over ${MAX_LENGTH} characters`, 'Use contains= with a part of it.');
  }
  const segments = splitSegments(text.trimStart());
  const onDisplay = /^display=(\d+)$/.exec(segments[0] ?? '');
  if (onDisplay) segments.shift();
  const last = segments.pop();
  if (!last) throw badTarget(text, 'names nothing', 'Give a ref, a label or a point.');
  const base = { text, display: onDisplay ? Number(onDisplay[1]) : undefined };

  const coordinates = parseCoordinates(last);
  if (coordinates) {
    if (segments.length === 0) return { ...base, ...coordinates };
    throw badTarget(text, 'puts a point inside an element', 'Write it as e5@70%,50%.');
  }
  const share = withoutSide(last).startsWith('text=') ? null : AT_SHARE.exec(last);
  const name = share?.[1] ?? last;
  const path = [...segments, name].map((segment) => parseStep(segment, text));
  const { side, value } = path.at(-1) ?? {};
  if (side) path.push({ kind: 'nearest', value: `${side} ${value}` });
  return {
    ...base,
    kind: 'element',
    path,
    at: share ? { x: Number(share[2]) / 100, y: Number(share[3]) / 100 } : undefined,
    lookalike: /^(e\d+$|#.)/.test(name) ? name : undefined,
  };
}

const withoutSide = (segment: string): string => segment.replace(SIDE, '');

/** `text=` and `maestro=` are literal to the end of the string, so they are never split. */
function splitSegments(text: string): string[] {
  if (withoutSide(text).startsWith('text=')) return [text];
  if (withoutSide(text).startsWith('maestro=')) return [text.trimEnd()];
  const at = text.indexOf(SEPARATOR);
  if (at < 0) return [text.trim()];
  return [
    text.slice(0, at).trim(),
    ...splitSegments(text.slice(at + SEPARATOR.length).trimStart()),
  ];
}

function parseCoordinates(segment: string): Coordinates | undefined {
  const match = PIXELS.exec(segment) ?? SHARES.exec(segment);
  if (!match) {
    if (!/^(px|f\d+):\s*-?\d/.test(segment)) return undefined;
    throw badTarget(
      segment,
      'is not a point',
      'Write px:540,1200 or f3:210,400, or text= for a label.',
    );
  }
  const prefix = match[1];
  const space: CoordinateSpace = !prefix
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
  throw badTarget(
    segment,
    'is an empty region',
    'Give the top left corner, then the bottom right.',
  );
}

function parseStep(segment: string, whole: string): Selector {
  const side = SIDE.exec(segment)?.[1] as Side | undefined;
  if (!side) return parseSelector(segment, whole);
  const anchor = withoutSide(segment);
  if (SIDE.test(anchor) || parseCoordinates(anchor)) {
    const hint = 'Write it as below=Billing >> Edit, and join two sides with >>.';
    throw badTarget(whole, `needs an element after ${side}=`, hint);
  }
  return { ...parseSelector(anchor, whole), side };
}

function parseSelector(segment: string, whole: string): Selector {
  const prefixed = PREFIXED.exec(segment);
  const selector: Selector = prefixed
    ? { kind: prefixed[1] as Selector['kind'], value: prefixed[2] ?? '' }
    : /^e\d+$/.test(segment)
      ? { kind: 'ref', value: segment }
      : /^#./.test(segment)
        ? { kind: 'id', value: segment.slice(1) }
        : { kind: 'text', value: segment };
  if (selector.value.trim() === '') {
    throw badTarget(whole, 'has an empty part', 'Give a ref, a label or a point.');
  }
  const fault = selector.kind === 'maestro' && whyNoNodeSelector(parseJson(selector.value));
  if (fault) throw badTarget(whole, fault, 'Write it as maestro={"text":"OK","index":0}.');
  if (selector.kind === 'regex') checkRegex(selector.value, whole);
  return selector;
}

function checkRegex(pattern: string, whole: string): void {
  try {
    compileJavaRegex(pattern);
  } catch (error) {
    const fault = `is not a valid regular expression: ${quote(messageOf(error), 80)}`;
    throw badTarget(whole, fault, 'Put a backslash before a sign that is meant as itself.');
  }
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
