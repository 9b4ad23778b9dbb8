// What a slider or a rating bar holds, and where its track and thumb are.
import { sameRect, type Rect } from '@thumbwright/core';
import { heightOf, widthOf } from './rects.ts';
import { SEPARATOR } from './text.ts';
import type { View } from './views.ts';

export interface Slider {
  /** The whole track, scrolled out of sight or not. For a thumb with no known track, the thumb. */
  track: Rect;
  /** Given when the thumb has to be dragged, since a tap on the track might move another one. */
  thumb?: Rect;
  /** The thumbs next below and above this one, which it cannot pass. */
  lower?: Thumb;
  upper?: Thumb;
  /** In the slider's own units, which are stars for a rating. A plain dump has no range. */
  range?: { min: number; max: number };
  value?: number;
  /** How many stars a rating has. */
  stars?: number;
  /** The stars were counted by the bar's shape, and part of its height may be scrolled away. */
  isCut?: boolean;
}

interface Thumb {
  bounds: Rect;
  value?: number;
}

const NUMBER = /-?\d+(?:[.,]\d+)?/g;
const THUMB_DESCRIPTION = /^(.*), (.+)$/s;
const USUAL_STARS = 5;

export const isRating = ({ node }: View): boolean => node.className.endsWith('RatingBar');

/**
 * Material's slider holds a node for each thumb, described as "Value, 40". See
 * BaseSlider.AccessibilityHelper.onPopulateNodeForVirtualView:
 * https://github.com/material-components/material-components-android/blob/1.12.0/lib/java/com/google/android/material/slider/BaseSlider.java
 */
export function thumbsOf(view: View): View[] {
  return view.widget === 'slider' ? view.children.filter(({ widget }) => widget === 'slider') : [];
}

/** The name and the value in the description of a thumb of Material's slider. */
export function describedThumb(view: View): { name: string; value: string } | undefined {
  if (view.parent?.widget !== 'slider') return undefined;
  const [, name, value] = THUMB_DESCRIPTION.exec(view.node.description) ?? [];
  return name === undefined || value === undefined ? undefined : { name, value };
}

/** The view that holds a slider's value: its only thumb, or else itself. */
function holderOf(view: View): View {
  const [only, second] = thumbsOf(view);
  return only && !second ? only : view;
}

export function sliderOf(view: View): Slider {
  const holder = holderOf(view);
  const { bounds } = view.node;
  const outer = view.parent?.widget === 'slider' ? view.parent : undefined;
  const isThumb = outer !== undefined || (!isRating(view) && isThumbSized(bounds));
  const thumbs = outer ? thumbsOf(outer) : [];
  const [lower, upper] = [-1, 1].map((side) => thumbs[thumbs.indexOf(view) + side]);
  const where = {
    track: outer?.node.bounds ?? bounds,
    ...(isThumb && { thumb: bounds }),
    ...(lower && { lower: thumbOf(lower) }),
    ...(upper && { upper: thumbOf(upper) }),
  };
  const [min, max, value] = ['min', 'max', 'value'].map((name) =>
    Number(holder.node.attributes[`range-${name}`]),
  ) as [number, number, number];
  if (!(max > min)) {
    if (isRating(view)) return { ...where, stars: starsByShape(view), isCut: isAtScrollEdge(view) };
    const shown = shownNumberOf(holder);
    return { ...where, ...(shown !== undefined && { value: shown }) };
  }
  if (!isRating(view)) return { ...where, range: { min, max }, value: tidy(value) };
  const stars = starsOf(view, max);
  return { ...where, stars, range: { min: 0, max: stars }, value: tidy((value / max) * stars) };
}

function isAtScrollEdge({ rect, scroller }: View): boolean {
  if (!scroller?.node.scrollable) return false;
  return rect.top <= scroller.rect.top || rect.bottom >= scroller.rect.bottom;
}

function shownNumberOf(view: View): number | undefined {
  const shown = numbersIn(describedThumb(view)?.value ?? view.node.text);
  return shown.length === 1 ? shown[0] : undefined;
}

function thumbOf(view: View): Thumb {
  const own = view.node.attributes['range-value'];
  return { bounds: view.node.bounds, value: own ? tidy(Number(own)) : shownNumberOf(view) };
}

/** Compose gives each thumb of a range slider as a slider, and no track. */
function isThumbSized(bounds: Rect): boolean {
  return (
    Math.max(widthOf(bounds), heightOf(bounds)) < 2.5 * Math.min(widthOf(bounds), heightOf(bounds))
  );
}

/** Such as "40%", "7 · 70%", or "3.5 of 5" for a rating. Undefined when the tree does not say. */
export function sliderValueOf(view: View): string | undefined {
  const { range, value, stars, thumb, track } = sliderOf(view);
  const holder = holderOf(view);
  if (!range || value === undefined)
    return describedThumb(holder)?.value ?? (view.node.text || undefined);
  // The range of one of Compose's two thumbs ends at the other, so a share would mislead.
  if (thumb && sameRect(thumb, track)) return String(Number(value.toPrecision(4)));
  if (stars !== undefined) return `${value} of ${stars}`;
  const { min, max } = range;
  const percent = `${Math.round((100 * (value - min)) / (max - min))}%`;
  if (min === 0 && (max === 100 || max === 1)) return percent;
  // A page or an app may word the value itself. Android's own wording is the percentage.
  const worded =
    describedThumb(holder)?.value ?? (view.node.text.endsWith('%') ? '' : view.node.text);
  return (worded || String(Number(value.toPrecision(4)))) + SEPARATOR + percent;
}

function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((digits) => Number(digits.replace(',', '.')));
}

/** A range comes as 32-bit floats. */
const tidy = (value: number): number => Number(value.toPrecision(7));

/**
 * A rating's range counts steps, not stars. Newer versions of Android describe it as "3 stars out
 * of 5". See RatingBar.onInitializeAccessibilityNodeInfoInternal:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/widget/RatingBar.java
 */
function starsOf(view: View, steps: number): number {
  const state = view.node.attributes['state-description'] ?? '';
  const described = state.includes('%') ? [] : numbersIn(state);
  if (described.length > 0) return Math.round(Math.max(...described));
  return [starsByShape(view), USUAL_STARS].find((stars) => steps % stars === 0) ?? steps;
}

/** A rating bar is as wide as its stars, and Holo's are a little taller than they are wide. */
function starsByShape({ node: { bounds } }: View): number {
  return Math.max(1, Math.ceil(widthOf(bounds) / heightOf(bounds) - 0.15));
}
