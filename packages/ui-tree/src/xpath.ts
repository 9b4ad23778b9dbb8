import { createRequire } from 'node:module';
import type * as Xmldom from '@xmldom/xmldom';
import type { View } from './views.ts';
import { selectNodes, type TimeBudget } from './xpath-engine.ts';

const load = createRequire(import.meta.url);

/** One expression on one screen. A scoped target runs it for each scope, within one time limit. */
interface Search {
  expression: string;
  document: Xmldom.Document;
  tags: Map<View | undefined, Xmldom.Node>;
  viewsByTag: Map<Xmldom.Node | null, View>;
  results: Map<View | undefined, View[]>;
  budget: TimeBudget;
}

const lastSearches = new WeakMap<readonly View[], Search>();

/** The views that an expression selects. A relative one starts from `context`. */
export function selectViews(views: readonly View[], expression: string, context?: View): View[] {
  const last = lastSearches.get(views);
  const search = last?.expression === expression ? last : startSearch(views, expression);
  lastSearches.set(views, search);
  const isAbsolute = /^[\s(]*\//.test(expression) && !expression.includes('|');
  const start = isAbsolute ? undefined : context;
  const origin = search.tags.get(start) ?? search.document;
  const found =
    search.results.get(start) ??
    selectNodes(expression, origin, search.budget).flatMap((node) => {
      const tag = node.nodeType === node.ATTRIBUTE_NODE ? (node as Xmldom.Attr).ownerElement : node;
      return search.viewsByTag.get(tag) ?? [];
    });
  search.results.set(start, found);
  return found;
}

function startSearch(views: readonly View[], expression: string): Search {
  const { DOMImplementation } = load('@xmldom/xmldom') as typeof Xmldom;
  const document = new DOMImplementation().createDocument(null, '');
  const root = document.appendChild(document.createElement('hierarchy'));

  // uiautomator calls every tag `node`, and Appium names it after its class. The expression decides.
  const unquoted = expression.replace(/"[^"]*"|'[^']*'/g, '');
  const plainTags = /(?<![\w.@-])node(?![\w.-]|\s*\()/.test(unquoted);
  const everyAttribute = /(@|attribute\s*::)\s*(\*|node\s*\()/.test(unquoted);
  const tags = new Map<View | undefined, Xmldom.Node>();
  const viewsByTag = new Map<Xmldom.Node | null, View>();
  for (const view of views) {
    const { className, attributes } = view.node;
    const tag = document.createElement(plainTags ? 'node' : tagName(className));
    for (const [name, value] of Object.entries({ class: className, ...attributes })) {
      const needed = everyAttribute || unquoted.includes(name);
      if (needed && /^[a-z][\w-]*$/i.test(name)) tag.setAttribute(name, value);
    }
    (tags.get(view.parent) ?? root).appendChild(tag);
    tags.set(view, tag);
    viewsByTag.set(tag, view);
    // xmldom walks the siblings to compare two nodes, so sorting a long list takes seconds.
    const compare = tag.compareDocumentPosition.bind(tag);
    tag.compareDocumentPosition = (other) => {
      const index = viewsByTag.get(other)?.index;
      if (index === undefined) return compare(other);
      return index < view.index ? tag.DOCUMENT_POSITION_PRECEDING : tag.DOCUMENT_POSITION_FOLLOWING;
    };
  }
  return { expression, document, tags, viewsByTag, results: new Map(), budget: { spentMs: 0 } };
}

/** As Appium does, an inner class's `$` becomes a dot. */
function tagName(className: string): string {
  const name = className.replace(/[^\w.-]+/g, '.');
  return /^[a-z_]/i.test(name) ? name : 'android.view.View';
}
