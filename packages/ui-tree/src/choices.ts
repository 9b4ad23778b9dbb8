// Tabs and the options of a dropdown, which have no class of their own in the tree.
import { onOneLine } from './rects.ts';
import { shortId } from './text.ts';
import type { View } from './views.ts';

/**
 * Material and Compose say "tab" only in a role description, which no dump has. Both take
 * `clickable` away from the selected tab. See TabLayout.TabView.onInitializeAccessibilityNodeInfo:
 * https://github.com/material-components/material-components-android/blob/1.12.0/lib/java/com/google/android/material/tabs/TabLayout.java
 */
export function isTab(view: View): boolean {
  const { parent, widget, node, rect } = view;
  if (widget === 'tab' || parent?.node.className.endsWith('TabWidget')) return true;
  if (!parent || widget !== 'other' || view.inWeb || !node.focusable) return false;
  return selectedTabsIn(parent).some(
    (tab) => tab.node.className === node.className && onOneLine(tab.rect, rect),
  );
}

const selectedTabs = new WeakMap<View, View[]>();

/** The answer is kept, since every child of a long row asks. */
function selectedTabsIn(parent: View): View[] {
  const known = selectedTabs.get(parent);
  if (known) return known;
  const selected = parent.children.filter(
    ({ node }) => node.selected && node.focusable && !node.clickable,
  );
  const hasMate = ({ rect, node }: View): boolean =>
    parent.children.some(
      (other) =>
        other.node.clickable &&
        other.node.className === node.className &&
        onOneLine(other.rect, rect),
    );
  const tabs = selected.length === 1 ? selected.filter(hasMate) : [];
  selectedTabs.set(parent, tabs);
  return tabs;
}

/**
 * A Spinner opens a ListView in a popup of its own, or in a dialog with no buttons. Its rows are
 * often CheckedTextViews, though only one can be chosen. See Spinner.DropdownPopup and DialogPopup:
 * https://android.googlesource.com/platform/frameworks/base/+/android-15.0.0_r36/core/java/android/widget/Spinner.java
 */
export function isOption(row: View): boolean {
  const list = row.parent;
  if (list?.widget !== 'adapter' || list.inWeb || isMenuItem(row)) return false;
  const inDialog = shortId(list.node.id) === 'select_dialog_listview';
  // A list of several choices needs a button to close it.
  if (inDialog) return row.node.checkable && !hasDialogButton(list);
  for (let inner = list; inner.parent; inner = inner.parent) {
    if (inner.parent.children.length > 1 || inner.parent.node.id !== '') return false;
  }
  const { bounds } = list.layer.window;
  return list.node.id === '' && (bounds.top > 0 || bounds.left > 0);
}

function isMenuItem({ children }: View): boolean {
  return children.some(({ node }) => /^(content|title)$/.test(shortId(node.id)));
}

function hasDialogButton(list: View): boolean {
  const hasButton = (view: View): boolean =>
    view !== list && (view.widget === 'button' || view.children.some(hasButton));
  let root = list;
  while (root.parent) root = root.parent;
  return hasButton(root);
}
