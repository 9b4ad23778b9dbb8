import { descendantCounter, isContainer, takesTouches, type View } from './views.ts';
import { isCollection } from './widgets.ts';

const REPEATED_SHARE = 0.6;

/** For each view that lies in a list, the nearest row around it. */
export function findRows(views: readonly View[]): Map<View, View> {
  const rows = new Map<View, View>();
  const content = descendantCounter(views, (view) => view.hasLabel || takesTouches(view));
  const fields = descendantCounter(views, (view) => view.widget === 'field');

  for (const view of views) {
    const inherited = view.parent && rows.get(view.parent);
    if (inherited && !rows.has(view)) rows.set(view, inherited);
    if (!isContainer(view) || view.widget === 'web') continue;
    if (isCollection(view.widget)) {
      for (const row of view.children) rows.set(row, row);
    } else if (view.node.scrollable) {
      const children = contentOf(view).filter(
        (child) => child.hasLabel || takesTouches(child) || content(child) > 0,
      );
      const data = children.filter((child) => child.widget !== 'field' && fields(child) === 0);
      // Lazy lists in Compose are plain views, and two rows may be all that fit.
      const least = Math.max(view.widget === 'scroller' ? 3 : 2, REPEATED_SHARE * children.length);
      if (largestSameLayoutCount(data) >= least) for (const row of children) rows.set(row, row);
    }
  }
  return rows;
}

/** A ScrollView has one child, which holds the content. */
function contentOf(view: View): View[] {
  const [only, second] = view.children;
  return only && !second && !isContainer(only) ? contentOf(only) : view.children;
}

function largestSameLayoutCount(views: readonly View[]): number {
  const counts = new Map<string, number>();
  for (const shape of views.map(layoutKeyOf)) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  return [...counts.values()].reduce((a, b) => Math.max(a, b), 0);
}

/** A key shared by views made from one layout. It omits ids, as test tags often number rows. */
export function layoutKeyOf({ node }: View): string {
  const inner = new Set(node.children.map((child) => child.className));
  return [node.className, node.clickable, ...[...inner].sort()].join(' ');
}
