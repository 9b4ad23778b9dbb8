import type { Element } from '@thumbwright/core';
import { wordingOf } from './labels.ts';
import type { Item } from './merge.ts';
import { checkedOf, roleOf } from './roles.ts';

/** An element, with the views that it came from. */
export interface Entry extends Item {
  element: Element;
  /** The row whose title names this otherwise unlabelled control. */
  lender?: Entry;
}

/** The ref, point and anchor depend on the other elements, and are filled in later. */
export function entryOf(item: Item, display: number, inList: boolean): Entry {
  const { view, members, control } = item;
  const { node } = view;
  const wording = wordingOf(item);
  const checked = checkedOf(item);
  const innerId = wording.label ? '' : members.find((member) => member.node.id)?.node.id;
  const element: Element = {
    ref: '',
    role: roleOf(item),
    ...wording,
    id: node.id || (innerId ?? ''),
    display,
    source: 'tree',
    bounds: { ...view.rect },
    tappable: control,
    ...(checked !== undefined && { checked }),
    // An app selects a plain text to make it scroll as a marquee.
    selected: control && node.selected,
    focused: node.focused,
    disabled: !node.enabled,
    password: node.password,
    scrollable: node.scrollable,
    inList,
    anchor: '',
  };
  return { ...item, element };
}
