// A tree lists views that a later one has painted over. Only the pixels say which are drawn.
import { areaOf, intersect, widen, type Rect } from '@thumbwright/core';
import { heightOf, onOneLine, shareIn, thicknessOf } from './rects.ts';
import { foldCase, isBlank, normalize } from './text.ts';
import { containsView, takesTouches, type View } from './views.ts';

/** What a screenshot of the same moment shows. */
export interface Pixels {
  /** How much is drawn in an area, outside `ignore`. `much` is lettering or an icon. */
  inkIn(area: Rect, ignore: Rect[]): 'none' | 'some' | 'much';
  /** What OCR read, if it was run, and where it looked. */
  text?: { area: Rect; lines: readonly Line[] };
}

interface Line {
  text: string;
  bounds: Rect;
}

/** Views whose presence can be checked in the pixels, out of those that lie in one area. */
export interface PixelEvidence {
  /** Views with ink where no other could have put it, or whose text OCR read. */
  drawn: View[];
  missing: View[];
  /** Texts that OCR read, and those that it should have read and did not, whatever their ink. */
  read: View[];
  unread: View[];
  /** Texts that share their place with a text of the other layer. One of each pair is hidden. */
  overlapping: View[];
  total: number;
}

/** A view with no text that exceeds this share of the screen is a background or a scrim. */
const MAX_ICON_SHARE = 0.1;
/** A text view above this share of the screen is nearly all margin, as a watermark is. */
const MAX_TEXT_SHARE = 0.25;
/** This many views are enough to judge a layer by, and the limit bounds the work. */
const MAX_CHECKED = 24;
const MAX_MASKS = 64;
/** A view that is clipped to fewer pixels than this has no room for a letter. */
const MIN_LETTER = 12;
const MIN_SIMILARITY = 0.55;

export const hasText = ({ visible, node }: View): boolean => visible && !isBlank(node.text);

/** The views that paint something of their own: texts, pictures, icons and bare controls. */
export function paintedViews(views: readonly View[], screen: Rect): View[] {
  return views.filter((view) => {
    if (!view.visible || view.widget === 'web') return view.visible && view.children.length === 0;
    if (hasText(view)) return !view.children.some(hasText);
    if (view.children.length > 0) return false;
    if (view.widget === 'image' || view.widget === 'surface') return true;
    const marked = view.hasLabel || takesTouches(view) || view.widget !== 'other';
    return marked && areaOf(view.rect) < MAX_ICON_SHARE * areaOf(screen);
  });
}

export interface Overlap {
  /** Every painted view of the window. */
  painted: readonly View[];
  /** The subtree whose views are checked, and the one that it competes with. */
  own: View;
  rival: View;
  area: Rect;
  screen: Rect;
}

/** Checks `candidates`, which lie in `own`, against the pixels of the area. */
export function checkPixels(
  candidates: View[],
  overlap: Overlap,
  pixels: Pixels | undefined,
): PixelEvidence {
  const { painted, own, rival, area, screen } = overlap;
  const checkable = candidates.filter(
    (view) => hasText(view) || areaOf(view.rect) < MAX_ICON_SHARE * areaOf(screen),
  );
  const step = Math.ceil(checkable.length / MAX_CHECKED);
  const checked = checkable.filter((_, at) => at % step === 0);
  const result: PixelEvidence = {
    drawn: [],
    missing: [],
    read: [],
    unread: [],
    overlapping: [],
    total: checked.length,
  };
  for (const view of checked) {
    const box = intersect(view.rect, area) ?? view.rect;
    const others = painted
      .filter((other) => intersect(other.rect, box) && !containsView(own, other))
      .slice(0, MAX_MASKS);
    const rivalTexts = others.filter(
      (other) =>
        containsView(rival, other) &&
        hasText(other) &&
        areaOf(other.rect) < MAX_TEXT_SHARE * areaOf(screen) &&
        overlaps(box, other.rect),
    );
    const ink = pixels && byInk(view, box, others, pixels);
    const text = ink === 'missing' ? undefined : pixels?.text;
    const words =
      text && shareIn(view.rect, text.area) > 0.5
        ? byText(view, rivalTexts, text.lines)
        : undefined;
    if (words === 'drawn') result.read.push(view);
    if (words === 'unread' && shareIn(view.rect, box) > 0.9) result.unread.push(view);
    const state = words === 'unread' ? ink : (words ?? ink);
    if (state) result[state].push(view);
    else if (hasText(view) && rivalTexts.length > 0) result.overlapping.push(view);
  }
  return result;
}

const overlaps = (a: Rect, b: Rect): boolean => Math.max(shareIn(a, b), shareIn(b, a)) > 0.3;

type Visibility = 'drawn' | 'missing' | undefined;

/** Ink counts for a view only where no other could have put it. An empty picture is common. */
function byInk(view: View, box: Rect, others: View[], pixels: Pixels): Visibility {
  const masks = others.map(({ rect }) => rect);
  const unmasked = pixels.inkIn(box, masks);
  if (unmasked !== 'none') return unmasked === 'much' ? 'drawn' : undefined;
  // An icon button has only a description, and so has every Flutter control.
  const drawsSomething = hasText(view) || (view.hasLabel && takesTouches(view));
  // The part of a text's box that lies in the area may be only its margin.
  const isConclusive =
    drawsSomething && shareIn(view.rect, box) > 0.9 && thicknessOf(box) >= MIN_LETTER;
  if (!isConclusive) return undefined;
  // A swatch of one colour has ink only at its outline.
  const reach = hasText(view) ? box : widen(box, Math.ceil(heightOf(box) / 8));
  const isBare = (hasText(view) && masks.length === 0) || pixels.inkIn(reach, []) === 'none';
  return isBare ? 'missing' : undefined;
}

function byText(view: View, rivals: View[], lines: readonly Line[]): Visibility | 'unread' {
  const own = lettersOf(view.node.text);
  const theirs = rivals.map(({ node }) => lettersOf(node.text));
  const read = lines
    .filter(({ bounds }) => onOneLine(bounds, view.rect) && intersect(bounds, view.rect))
    .map(({ text }) => lettersOf(text))
    .map((line) => ({
      own: similarity(line, own),
      theirs: Math.max(0, ...theirs.map((text) => similarity(line, text))),
    }));
  if (read.some((score) => score.own >= MIN_SIMILARITY && score.own > score.theirs)) return 'drawn';
  if (
    !hasText(view) ||
    read.some((score) => score.own >= MIN_SIMILARITY && score.own === score.theirs)
  ) {
    return undefined;
  }
  if (read.some((score) => score.theirs >= MIN_SIMILARITY)) return 'missing';
  // Every engine reads the Latin alphabet.
  return /^[a-z\d]{4,}$/.test(own) ? 'unread' : undefined;
}

/** From 0 to 1: how much of a line that OCR read is a text, or the text is of the line. */
function similarity(line: string, text: string): number {
  const [short, long] = line.length < text.length ? [line, text] : [text, line];
  if (short.length < 3) return Number(short !== '' && short === long);
  let shared = 0;
  for (let at = 0; at + 3 <= short.length; at++) {
    if (long.includes(short.slice(at, at + 3))) shared++;
  }
  // Of two texts that both hold the line, the one that is nearer its length wins.
  return (shared / (short.length - 2)) * (0.9 + (0.1 * short.length) / long.length);
}

/** A text without what OCR tends to lose or confuse. */
function lettersOf(text: string): string {
  return foldCase(normalize(text))
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/[il]/g, '1')
    .replaceAll('o', '0');
}
