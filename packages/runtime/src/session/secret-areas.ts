// Where a screen may show a secret. Suites, flows and the screens of a trace paint these over.
import { rectOf, type Element, type Rect } from '@thumbwright/core';
import type { Screen } from '@thumbwright/device';
import { namesSecret } from '@thumbwright/policy';

/** How far the pop-up of a key in the top row reaches above the keyboard. */
const KEY_POPUP_DP = 80;
const BASE_DENSITY = 160;

export interface KnownSecrets {
  /** Something secret has been typed or given, so any part of a screen may repeat it. */
  any: boolean;
  within(texts: unknown): boolean;
  /** Fields that took a secret, by `fieldKey`. "Show password" makes such a field an ordinary one. */
  fields?: readonly string[];
}

export const fieldKey = ({ id, label }: Pick<Element, 'id' | 'label'>): string => id || label;

/** Whether a field is named for a secret, as "API token" or `#pin` is. */
export const isNamedSecret = ({ id, label }: Pick<Element, 'id' | 'label'>): boolean =>
  namesSecret(`${label} ${id.split('/').at(-1)}`);

export function secretAreasOn(
  { display, window, elements }: Omit<Screen, 'notes'>,
  secrets: KnownSecrets,
): Rect[] {
  const isSecretField = (element: Element): boolean =>
    element.role === 'field' &&
    (isNamedSecret(element) || secrets.fields?.includes(fieldKey(element)) === true);
  // A password field shows its last character for a moment.
  const areas = elements
    .filter(
      (each) =>
        each.password ||
        isSecretField(each) ||
        secrets.within([each.label, each.value, each.parts]),
    )
    .map(({ bounds }) => bounds);
  if (areas.length === 0 && !secrets.any) return areas;
  // The keyboard shows the last key in a pop-up, and what was typed among its suggestions.
  const popup =
    areas.length === 0 ? 0 : Math.round((KEY_POPUP_DP * display.density) / BASE_DENSITY);
  const keyboards = window.covers
    .filter(({ kind }) => kind === 'keyboard')
    .map(({ bounds }) => ({ ...rectOf(display), top: bounds.top - popup, bottom: bounds.bottom }));
  return [...areas, ...keyboards, ...(secrets.any ? areasBehindDialog({ display, window }) : [])];
}

/** All of the display but the dialog in front. What lies behind a dialog is visible, and in no tree. */
function areasBehindDialog({ display, window }: Pick<Screen, 'display' | 'window'>): Rect[] {
  const whole = rectOf(display);
  if (!window.dialog) return [];
  if (!window.bounds) return [whole];
  const { left, top, right, bottom } = window.bounds;
  return [
    { ...whole, bottom: top },
    { ...whole, top: bottom },
    { ...whole, right: left },
    { ...whole, left: right },
  ];
}
