// Finds where Android draws marks that show at a touch and fade by themselves.
import { intersect, sizeOf, widen, type Element, type Rect } from '@thumbwright/core';
import type { DisplayState } from './display-state.ts';

/** A scroll bar is drawn inside its view's padding, which is often 16 dp. */
const SCROLL_BAR_DP = 24;
/** A window within this distance of the focused field may be its cursor's handle. */
const NEAR_FIELD_DP = 8;
/** The cursor's handle is a window of its own, which is no larger than this. */
const HANDLE_DP = 56;

/** The scroll bars of lists, and the handle under the focused field's cursor. */
export function passingMarks(
  { display, window }: DisplayState,
  elements: readonly Element[],
): Rect[] {
  const dp = display.density / 160;
  const bar = Math.round(SCROLL_BAR_DP * dp);
  const scrollBars = elements
    .filter(({ role, scrollable }) => scrollable && role === 'list')
    .flatMap(({ bounds }) => [
      { ...bounds, right: bounds.left + bar },
      { ...bounds, left: bounds.right - bar },
      { ...bounds, top: bounds.bottom - bar },
    ]);
  const field = elements.find(({ role, focused }) => role === 'field' && focused);
  const isHandle = (bounds: Rect): boolean => {
    const { width, height } = sizeOf(bounds);
    const isAtField =
      field !== undefined &&
      intersect(widen(field.bounds, Math.round(NEAR_FIELD_DP * dp)), bounds) !== undefined;
    return isAtField && Math.max(width, height) <= HANDLE_DP * dp;
  };
  const popups = window.covers.filter(({ kind }) => kind === 'window').map(({ bounds }) => bounds);
  return [...scrollBars, ...popups.filter(isHandle)];
}
