import type { Role } from '@thumbwright/core';
import { isOption, isTab } from './choices.ts';
import { canBeChecked } from './controls.ts';
import type { MergedView } from './merge.ts';
import { shortId } from './text.ts';
import { isContainer, type View } from './views.ts';
import { isToggle } from './widgets.ts';

export function roleOf(item: MergedView): Role {
  const { view, members } = item;
  const { widget } = view;
  if (widget === 'wheel' || view.picks) return 'picker';
  if (isDropdown(item)) return 'dropdown';
  if (widget === 'field' || widget === 'slider' || widget === 'progress' || widget === 'web') {
    return widget;
  }
  if (isContainer(view)) return view.node.scrollable ? 'list' : 'group';
  if (!item.control || isStaticWebText(view)) return widget === 'image' ? 'image' : 'text';

  if (view.isCell || isFieldIcon(view)) return 'button';
  if (isOption(view)) return 'option';

  // Compose puts the role on an empty child of the node that takes the tap.
  const widgets = [view, ...members].map((source) => source.widget);
  const toggle = widgets.find(isToggle);
  if (toggle) return toggle;
  if (checkedOf(item) !== undefined) {
    // Compose has a class for every toggle but the switch.
    return view.node.className === 'android.view.View' ? 'switch' : 'checkbox';
  }
  if (isTab(view)) return 'tab';
  return item.backdrop && !view.hasLabel ? 'group' : 'button';
}

/**
 * Compose's exposed dropdown menu is a field that holds an empty Spinner. It takes typed text too
 * if it keeps the focus under a keyboard or under its open list.
 */
function isDropdown({ view, members, control }: MergedView): boolean {
  const takesKeys = view.layer.covers.some(({ kind }) => kind !== 'bar');
  if (view.widget === 'field' && view.node.focused && takesKeys) return false;
  return (
    control && !isContainer(view) && [view, ...members].some(({ widget }) => widget === 'dropdown')
  );
}

/** The icons of Material's text field are checkable, even one that clears it or opens its menu. */
function isFieldIcon({ node }: View): boolean {
  return /^text_input_(end|start|error)_icon$/.test(shortId(node.id));
}

/** Some makers' switches are `checked` without being `checkable`. */
export function checkedOf({ view, members, control }: MergedView): boolean | undefined {
  const toggles = control ? [view, ...members].filter(canBeChecked) : [];
  return toggles.length > 0 ? toggles.some(({ node }) => node.checked) : undefined;
}

/** Older web views call every run of text clickable, and give it as a description. */
function isStaticWebText({ inWeb, node, widget, hasLabel, children }: View): boolean {
  const plain = (widget === 'other' || widget === 'image') && !node.focusable && !node.checkable;
  return inWeb && plain && hasLabel && node.text === '' && children.length === 0;
}
