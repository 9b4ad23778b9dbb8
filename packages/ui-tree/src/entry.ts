import type { Element } from '@thumbwright/core';
import { wordingOf } from './labels.ts';
import type { Item } from './merge.ts';
import { checkedOf, roleOf } from './roles.ts';
import { isContainer, type View } from './views.ts';

/** An element, with the views that it came from. */
export interface Entry extends Item {
  element: Element;
  /** The text beside an unlabelled control that became its label. */
  title?: View;
}

/** The ref, point and anchor depend on the other elements, and are filled in later. */
export function entryOf(item: Item, display: number, inList: boolean): Entry {
  const { view, members, control, onFocusedCard = false } = item;
  const { node } = view;
  const wording = wordingOf(item);
  const checked = checkedOf(item);
  const innerId = wording.label ? '' : members.find((member) => member.node.id)?.node.id;
  const isBackground =
    isContainer(view) || (!control && (view.children.length > 0 || !view.speaks));
  const role = roleOf(item);
  const element: Element = {
    ref: '',
    role: role === 'text' && onFocusedCard && !view.speaks ? 'group' : role,
    ...wording,
    id: node.id || (innerId ?? ''),
    display,
    source: 'tree',
    bounds: { ...view.rect },
    tappable: control,
    ...(checked !== undefined && { checked }),
    // An app selects a plain text to make it scroll as a marquee.
    selected: control && node.selected,
    // A page or list holds the focus when nothing else does, which tells a reader nothing.
    focused:
      onFocusedCard || (!isBackground && [view, ...members].some(({ node: own }) => own.focused)),
    disabled: !node.enabled,
    password: node.password,
    scrollable: node.scrollable,
    inList,
    anchor: '',
  };
  return { ...item, element };
}
