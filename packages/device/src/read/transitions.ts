// Tells from two trees whether a transition may be under way, which neither shows by itself.
import type { UiNode, UiWindow } from '@thumbwright/core';

/** A counter and its total are two new texts. More than that may be another screen. */
const FEW_TEXTS = 2;

function nodesOf(windows: readonly UiWindow[]): UiNode[] {
  const nodes = windows.flatMap(({ roots }) => roots);
  for (const { children } of nodes) nodes.push(...children);
  return nodes;
}

/** How many of `after` have no counterpart in `before`. */
function countNew(before: string[], after: string[]): number {
  const left = new Map<string, number>();
  for (const key of before) left.set(key, (left.get(key) ?? 0) + 1);
  return after.filter((key) => {
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count <= 0;
  }).length;
}

/**
 * Whether some views may change without an accessibility event. Compose sends none unless a service
 * such as TalkBack is on. Its host's class may be obfuscated or be a dialog's, so its nodes count
 * too: no plain `View` of the framework has children.
 */
export function hasSilentViews(windows: readonly UiWindow[]): boolean {
  return nodesOf(windows).some(
    ({ className, children }) =>
      className.endsWith('.ComposeView') ||
      (className === 'android.view.View' && children.length > 0),
  );
}

/** Whether views have come in. They may be fading in over others that are about to go. */
export function hasNewViews(before: readonly UiWindow[], after: readonly UiWindow[]): boolean {
  const [old, now] = [nodesOf(before), nodesOf(after)];
  const kinds = (nodes: UiNode[]): string[] => nodes.map(({ className, id }) => className + id);
  const texts = (nodes: UiNode[]): string[] =>
    nodes.map(({ text, description }) => text + description).filter(Boolean);
  return countNew(kinds(old), kinds(now)) > 0 || countNew(texts(old), texts(now)) > FEW_TEXTS;
}

/** The field or dropdown that has the focus. */
export function focusedInput(windows: readonly UiWindow[]): UiNode | undefined {
  return nodesOf(windows).find(
    ({ focused, className }) =>
      focused && /(EditText|AutoCompleteTextView|Spinner)$/.test(className),
  );
}

/** Whether every view is still there, and where it was. */
export function sameLayout(before: readonly UiWindow[], after: readonly UiWindow[]): boolean {
  const places = (windows: readonly UiWindow[]): string =>
    nodesOf(windows)
      .map(({ bounds: { left, top, right, bottom } }) => [left, top, right, bottom])
      .join();
  return places(before) === places(after);
}
